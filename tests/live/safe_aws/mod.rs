//! safe-aws against moto, botocore and the AWS CLI.

mod account;
mod client;
mod moto;
