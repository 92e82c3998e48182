//! Errors that AWS answers with.

use std::fmt;

use curbs::Error;

use super::catalogue::Operation;

/// Codes that mean "slow down" or "try again", from the SDKs' standard retry mode.
const RETRYABLE_CODES: &[&str] = &[
    "BandwidthLimitExceeded",
    "EC2ThrottledException",
    "InternalError",
    "LimitExceededException",
    "PriorRequestNotComplete",
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "RequestThrottled",
    "RequestThrottledException",
    "RequestTimeout",
    "RequestTimeoutException",
    "SlowDown",
    "ThrottledException",
    "Throttling",
    "ThrottlingException",
    "TooManyRequestsException",
];

#[derive(Debug)]
pub(super) struct ServiceError {
    pub status: u16,
    /// The status, if the response names no code.
    pub code: String,
    pub message: String,
    /// Where S3 says that the bucket is.
    pub region: Option<String>,
}

/// AWS's code for a failed call, such as `AccessDenied`.
pub fn error_code(error: &anyhow::Error) -> Option<&str> {
    error.downcast_ref::<ServiceError>().map(|failure| failure.code.as_str())
}

impl ServiceError {
    pub fn is_retryable(&self) -> bool {
        matches!(self.status, 429 | 500 | 502..=504) || RETRYABLE_CODES.contains(&self.code.as_str())
    }

    pub fn explain(self, operation: &Operation, region: &str) -> anyhow::Error {
        let mut error = Error::no_answer(format!("`{operation}` failed in {region}"));
        error.hint = self.hint(operation);
        anyhow::Error::new(self).context(error)
    }

    fn hint(&self, operation: &Operation) -> Option<String> {
        let code = self.code.as_str();
        Some(match code.trim_end_matches("Exception") {
            "ExpiredToken" | "TokenRefreshRequired" => {
                "the credentials have expired: ask the user to renew them".into()
            }
            "RequestExpired" => "the credentials have expired, or this machine's clock is wrong: tell the user".into(),
            "RequestTimeTooSkewed" => "this machine's clock is wrong: tell the user".into(),
            "AuthFailure"
            | "InvalidAccessKeyId"
            | "InvalidClientTokenId"
            | "InvalidSignature"
            | "InvalidToken"
            | "SignatureDoesNotMatch"
            | "UnrecognizedClient" => {
                "AWS does not accept these credentials in this region: check --profile and --region".into()
            }
            "AccessDenied" | "AuthorizationError" | "UnauthorizedOperation" | "403"
                if !operation.actions.is_empty() =>
            {
                format!("the call needs {}: ask the user for it", operation.actions.join(" and "))
            }
            _ if self.is_retryable() => "AWS is busy or failing: try again in a minute".into(),
            _ => return None,
        })
    }
}

impl fmt::Display for ServiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // After a bad signature AWS quotes the signed request, session token included.
        match self.message.split("The Canonical String").next().unwrap_or_default().trim() {
            "" if self.code == self.status.to_string() => {
                let status = http::StatusCode::from_u16(self.status).ok();
                write!(f, "HTTP {} {}", self.status, status.and_then(|status| status.canonical_reason()).unwrap_or(""))
            }
            "" => f.write_str(&self.code),
            message => write!(f, "{}: {message}", self.code),
        }
    }
}

impl std::error::Error for ServiceError {}
