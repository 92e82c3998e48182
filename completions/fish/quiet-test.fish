# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_quiet_test_global_optspecs
    string join \n k/filter= m/marker= p/package= failed list s/show-output u/update-snapshots coverage runner= x/fail-fast repeat= retry= timeout= F/features= all-features no-default-features lib test= doc release tags= race short q/quiet v/verbose tb= C= budget= json h/help V/version
end

function __fish_quiet_test_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_quiet_test_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_quiet_test_using_subcommand
    set -l cmd (__fish_quiet_test_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c quiet-test -n "__fish_quiet_test_needs_command" -s k -l filter -d 'Only tests whose name contains NAME (for pytest, a -k expression); repeat it for any of several' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s m -l marker -d 'Only pytest\'s tests that match this marker expression' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s p -l package -d 'Only this cargo, Go or npm package, Maven module or Gradle project' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l runner -d 'Use this runner in place of the detected one' -r -f -a "cargo\t''
nextest\t''
pytest\t''
unittest\t''
tox\t''
go\t''
jest\t''
vitest\t''
node\t''
bun\t''
playwright\t''
maven\t''
gradle\t''
npm\t''
make\t''
just\t''
mise\t''
custom\t''"
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l repeat -d 'Run N times, and count how often each test fails' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l retry -d 'Try failed tests up to N more times; one that then passes is flaky' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l timeout -d 'End the whole run after this long [default: 540]' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s F -l features -d 'Cargo features to turn on' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l test -d 'Only this integration test target of cargo' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l tags -d 'Go build tags to turn on' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l tb -d 'Ignored' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l failed -d 'Only the tests that have failed, and not passed since'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l list -d 'Say what would run, and run nothing'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s s -l show-output -d 'Also print what the tests printed, even if they pass'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s u -l update-snapshots -d 'Rewrite the snapshots that differ, and list the files that changed'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l coverage -d 'Measure coverage, and list the uncovered lines of changed files'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s x -l fail-fast -d 'Stop at the first failure'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l all-features -d 'Turn on every cargo feature'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l no-default-features -d 'Turn off cargo\'s default features'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l lib -d 'Only the unit tests of cargo\'s libraries'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l doc -d 'Only cargo\'s doctests'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l release -d 'Build with cargo\'s release profile'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l race -d 'Turn on Go\'s race detector'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l short -d 'Tell Go\'s long tests to skip themselves'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s q -l quiet -d 'Ignored'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s v -l verbose -d 'Ignored'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -l json -d 'Print the answer as JSON'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -s V -l version -d 'Print version'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -a "show" -d 'Print more of the last run: whole failures, what they printed, and the log'
complete -c quiet-test -n "__fish_quiet_test_needs_command" -a "check" -d 'Say whether a full pass covers the working tree (exit 0) or not (exit 1)'
complete -c quiet-test -n "__fish_quiet_test_using_subcommand show" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-test -n "__fish_quiet_test_using_subcommand show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-test -n "__fish_quiet_test_using_subcommand show" -l json -d 'Print the answer as JSON'
complete -c quiet-test -n "__fish_quiet_test_using_subcommand show" -s h -l help -d 'Print help'
complete -c quiet-test -n "__fish_quiet_test_using_subcommand check" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c quiet-test -n "__fish_quiet_test_using_subcommand check" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c quiet-test -n "__fish_quiet_test_using_subcommand check" -l json -d 'Print the answer as JSON'
complete -c quiet-test -n "__fish_quiet_test_using_subcommand check" -s h -l help -d 'Print help'
