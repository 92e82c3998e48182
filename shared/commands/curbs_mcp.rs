//! The row of curbs-mcp.

use super::Row;

pub const ROW: Row = Row {
    name: "curbs-mcp",
    runs_project_code: false,
    // The agent itself starts it. As a shell command it gets no right.
    may_leave_sandbox: false,
    is_built: true,
    purpose: "serve the wrappers as tools",
    advice: None,
    instead_of: ("", ""),
    definition: crate::cli::curbs_mcp::command,
    is_enabled: super::always,
    check_arguments: |_, arguments| super::parse(ROW.definition(), arguments).map(drop),
};
