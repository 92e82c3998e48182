//! quiet_test
