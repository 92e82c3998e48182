# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_fetch_ci_global_optspecs
    string join \n run= job= pr= branch= commit= R/repo= wait timeout= out= budget= json C= fail-fast h/help V/version
end

function __fish_fetch_ci_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_fetch_ci_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_fetch_ci_using_subcommand
    set -l cmd (__fish_fetch_ci_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l run -l pipeline -d 'A workflow run or a pipeline' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l job -d 'One job' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l pr -l mr -d 'A pull request or merge request' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l branch -d 'A branch\'s pull request, or else its latest runs' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l commit -d 'The runs of a commit' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -s R -l repo -d 'The repository, if it is not the current one' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l timeout -d 'Stop waiting after this long' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l out -d 'Also write bundle.md, bundle.json and the logs to DIR' -r -F
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l wait -d 'Poll until the run has finished'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l json -d 'Print the answer as JSON'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -l fail-fast -d 'Stop waiting as soon as a job or check has failed'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -s V -l version -d 'Print version'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -a "log" -d 'Read a log that the last fetch saved, with no network'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -a "excerpt" -d 'Pick the lines that explain a failure out of any CI system\'s log'
complete -c fetch-ci -n "__fish_fetch_ci_needs_command" -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -l lines -d 'Only these lines: A-B, A- or A' -r
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -l grep -d 'Only lines that match this regular expression' -r
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -l context -d 'Also this many lines around each match' -r
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -l json -d 'Print the answer as JSON'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand log" -s h -l help -d 'Print help'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand excerpt" -l green -d 'The log of the last run that passed; lines that it has too count for less' -r -F
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand excerpt" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand excerpt" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand excerpt" -l json -d 'Print the answer as JSON'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand excerpt" -s h -l help -d 'Print help'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand help; and not __fish_seen_subcommand_from log excerpt help" -f -a "log" -d 'Read a log that the last fetch saved, with no network'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand help; and not __fish_seen_subcommand_from log excerpt help" -f -a "excerpt" -d 'Pick the lines that explain a failure out of any CI system\'s log'
complete -c fetch-ci -n "__fish_fetch_ci_using_subcommand help; and not __fish_seen_subcommand_from log excerpt help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
