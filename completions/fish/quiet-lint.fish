# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_quiet_lint_global_optspecs
    string join \n changed fix list checker= timeout= F/features= all-features no-default-features tags= q/quiet v/verbose C= budget= json h/help V/version
end

function __fish_quiet_lint_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_quiet_lint_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_quiet_lint_using_subcommand
    set -l cmd (__fish_quiet_lint_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l checker -d 'Run only this checker, in place of the project\'s tasks; repeat it for several' -r -f -a "cargo-check\t''
clippy\t''
cargo-fmt\t''
go-build\t''
go-vet\t''
golangci-lint\t''
gofmt\t''
tsc\t''
eslint\t''
biome\t''
prettier\t''
ruff\t''
ruff-format\t''
mypy\t''
pyright\t''
shellcheck\t''"
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l timeout -d 'End the whole run after this long [default: 540]' -r
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s F -l features -d 'Cargo features to turn on' -r
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l tags -d 'Go build tags to turn on' -r
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l changed -d 'Only the files that this branch has changed, committed or not'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l fix -d 'Let the linters and formatters fix what they can, and list the files that changed'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l list -d 'Say what would run, and run nothing'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l all-features -d 'Turn on every cargo feature'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l no-default-features -d 'Turn off cargo\'s default features'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s q -l quiet -d 'Ignored'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s v -l verbose -d 'Ignored'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -l json -d 'Print the answer as JSON'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -s V -l version -d 'Print version'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -a "show" -d 'Print more of the last run: every finding, and the log'
complete -c quiet-lint -n "__fish_quiet_lint_needs_command" -a "check" -d 'Say whether a full pass covers the working tree (exit 0) or not (exit 1)'
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand show" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand show" -l json -d 'Print the answer as JSON'
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand show" -s h -l help -d 'Print help'
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand check" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand check" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand check" -l json -d 'Print the answer as JSON'
complete -c quiet-lint -n "__fish_quiet_lint_using_subcommand check" -s h -l help -d 'Print help'
