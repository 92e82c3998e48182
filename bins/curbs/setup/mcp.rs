//! What `curbs init --mcp` needs for every agent.

use std::path::Path;

use anyhow::Result;
use curbs::agents::Scope;
use curbs::commands::MCP;
use curbs::policy::guard::ALL_FOLDERS;

use super::installed_as;

/// The name under which the server is registered.
pub const SERVER: &str = "curbs";

/// The table that holds the servers in a TOML file of settings.
pub const TABLE: &str = "mcp_servers";

/// The variables that the served wrappers read, for an agent that passes on only those it is told to.
pub fn variables() -> Vec<&'static str> {
    ALL_FOLDERS.iter().map(|(name, _)| *name).chain(OTHER_VARIABLES.split_whitespace()).collect()
}

const OTHER_VARIABLES: &str = "XDG_CACHE_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS \
    SSH_AUTH_SOCK SSL_CERT_FILE SSL_CERT_DIR \
    HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy \
    GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN GH_HOST GH_REPO GH_CONFIG_DIR \
    GITHUB_API_URL GITHUB_SERVER_URL GITLAB_TOKEN GITLAB_ACCESS_TOKEN GITLAB_HOST CI_API_V4_URL CI_SERVER_URL CI_JOB_TOKEN \
    CI_PROJECT_PATH CI_PROJECT_ID CI_PIPELINE_ID CI_PIPELINE_SOURCE \
    AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY \
    AWS_SESSION_TOKEN AWS_CONFIG_FILE AWS_SHARED_CREDENTIALS_FILE AWS_ROLE_ARN AWS_ROLE_SESSION_NAME \
    AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_CREDENTIALS_FULL_URI AWS_CONTAINER_CREDENTIALS_RELATIVE_URI \
    AWS_CONTAINER_AUTHORIZATION_TOKEN AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE AWS_LOGIN_CACHE_DIRECTORY \
    AWS_ENDPOINT_URL AWS_IGNORE_CONFIGURED_ENDPOINT_URLS AWS_USE_FIPS_ENDPOINT AWS_USE_DUALSTACK_ENDPOINT \
    AWS_SECURITY_TOKEN AWS_ACCOUNT_ID AWS_CREDENTIAL_FILE AWS_DISABLE_HOST_PREFIX_INJECTION \
    AWS_CA_BUNDLE AWS_MAX_ATTEMPTS AWS_EC2_METADATA_DISABLED";

/// How the files of a scope name the server's program.
pub fn program(scope: Scope) -> Result<String> {
    Ok(Path::new(&installed_as(scope)?).with_file_name(MCP.name).display().to_string())
}

/// Whether a registered command is our server, wherever it is installed.
pub fn is_our_program(command: &serde_json::Value) -> bool {
    command.as_str().is_some_and(|command| Path::new(command).ends_with(MCP.name))
}
