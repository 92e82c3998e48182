//! safe_aws

mod client;
