# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_curbs_global_optspecs
    string join \n h/help V/version
end

function __fish_curbs_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_curbs_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_curbs_using_subcommand
    set -l cmd (__fish_curbs_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c curbs -n "__fish_curbs_needs_command" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_needs_command" -s V -l version -d 'Print version'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "init" -d 'Install the rules, the guard and a skill, keeping your own settings as they are'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "uninstall" -d 'Remove exactly what init added, for you and in this project'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "doctor" -d 'Check that the commands, rules and hooks are in place and will be obeyed'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "rules" -d 'Print an agent\'s allow and deny rules, as a file that it can load'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "explain" -d 'Say whether agents may run a command, by which rule, and which layer stops it'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "audit" -d 'Show what Claude Code and Codex may do here, and rank what to worry about'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "suggest" -d 'Rank the commands that the agents repeated, prompted for or printed most, with their replacements'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "run" -d 'Run a vetted recipe, or list the recipes'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "trust" -d 'Let the recipes in this project\'s .curbs.toml run. For a person, not an agent'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "brief" -d 'Show the wrappers, the working state, and where logs and notes are, in 2,000 bytes'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "note" -d 'Keep one-line facts about the project in AGENT-NOTES.md'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "hook" -d 'Answer an agent\'s hook, given its event on stdin'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "completions" -d 'Print shell completions for every command'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "man" -d 'Write man pages for every command'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "reference" -d 'Print every command\'s help as Markdown'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "policy" -d 'Print the policy in force with each value\'s source, or check a policy file'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "log" -d 'List what the agents did in this project, newest first'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "undo" -d 'Return the project to its state before a step'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "undo-upkeep" -d 'Compact and prune this project\'s snapshots. The hook starts this in the background'
complete -c curbs -n "__fish_curbs_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l agent -d 'The agents to set up [default: those found, or else all]' -r -f -a "claude\t'Claude Code'
codex\t'Codex'"
complete -c curbs -n "__fish_curbs_using_subcommand init" -l scope -d 'Whose settings to change' -r -f -a "user\t'You, in every project'
project\t'Everyone who works on this project'"
complete -c curbs -n "__fish_curbs_using_subcommand init" -l org -d 'Add an organisation to `orgs`: in your policy or, at project scope, in .curbs.toml' -r
complete -c curbs -n "__fish_curbs_using_subcommand init" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand init" -l require-tests -d 'Also keep the agent from finishing with changes that no full test pass covers'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l brief -d 'Also show the agent `curbs brief` when a session starts, and after compaction'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l deny-reads -d 'Also have Codex\'s sandbox deny reads of credentials. There the wrappers then need --mcp'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l dry-run -d 'Show the changes and make none'
complete -c curbs -n "__fish_curbs_using_subcommand init" -s y -l yes -d 'Do not ask; needed when there is no terminal'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l unattended -d 'Let the agent work alone: turn on its sandbox, undo, pushes and pull requests'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-publish -d 'With --unattended, leave out pushes, pull requests and comments'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l require-lint -d 'Also keep the agent from finishing with changes that no full pass of quiet-lint covers'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l mcp -d 'Also serve the wrappers that need the network as MCP tools, and allow those'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l publish -d 'Switch off what --no-publish chose'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-unattended -d 'Switch off --unattended'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-require-tests -d 'Switch off --require-tests'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-brief -d 'Switch off --brief'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-deny-reads -d 'Switch off --deny-reads'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-require-lint -d 'Switch off --require-lint'
complete -c curbs -n "__fish_curbs_using_subcommand init" -l no-mcp -d 'Switch off --mcp'
complete -c curbs -n "__fish_curbs_using_subcommand init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -l scope -d 'Remove it from this scope only' -r -f -a "user\t'You, in every project'
project\t'Everyone who works on this project'"
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -l dry-run -d 'Show the changes and make none'
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -s y -l yes -d 'Do not ask; needed when there is no terminal'
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand uninstall" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c curbs -n "__fish_curbs_using_subcommand doctor" -l agent -d 'The agents to check [default: those that curbs is installed for, or else those found]' -r -f -a "claude\t'Claude Code'
codex\t'Codex'"
complete -c curbs -n "__fish_curbs_using_subcommand doctor" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand doctor" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand doctor" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c curbs -n "__fish_curbs_using_subcommand rules" -l scope -d 'Whose settings the file is for' -r -f -a "user\t'You, in every project'
project\t'Everyone who works on this project'
managed\t'Everyone on this machine, set by an administrator'"
complete -c curbs -n "__fish_curbs_using_subcommand rules" -l deny-reads -d 'Print instead the config.toml lines that deny Codex reads of credentials, and their cost'
complete -c curbs -n "__fish_curbs_using_subcommand rules" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c curbs -n "__fish_curbs_using_subcommand explain" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand explain" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand explain" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l out -d 'Write the full report to DIR/report.md' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l fail-on -d 'Exit 1 if there is a concern of this severity or worse' -r -f -a "high\t''
medium\t''"
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l all -d 'List every concern with all its evidence, not only the ten worst'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l fix -d 'Remove dead and dangerous rules: show the diff, ask, and keep a copy of each file'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -l dry-run -d 'Show the changes and make none'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -s y -l yes -d 'Do not ask; needed when there is no terminal'
complete -c curbs -n "__fish_curbs_using_subcommand audit" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand suggest" -l since -d 'How far back to look: an age such as 12h, 30d or 2w, or a date or time in UTC' -r
complete -c curbs -n "__fish_curbs_using_subcommand suggest" -l top -d 'How many commands to list; 0 is all of them' -r
complete -c curbs -n "__fish_curbs_using_subcommand suggest" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand suggest" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand suggest" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand run" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand run" -l dry-run -d 'Print the argument vector and run nothing'
complete -c curbs -n "__fish_curbs_using_subcommand run" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand run" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand trust" -l revoke -d 'Withdraw trust instead'
complete -c curbs -n "__fish_curbs_using_subcommand trust" -s y -l yes -d 'Do not ask at the terminal'
complete -c curbs -n "__fish_curbs_using_subcommand trust" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand brief" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand brief" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand brief" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand brief" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -f -a "add" -d 'Add a fact, dated today'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -f -a "list" -d 'List the notes with their ids'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -f -a "remove" -d 'Remove a note'
complete -c curbs -n "__fish_curbs_using_subcommand note; and not __fish_seen_subcommand_from add list remove help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from add" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from add" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from add" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from list" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from remove" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from remove" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from remove" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a fact, dated today'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the notes with their ids'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove a note'
complete -c curbs -n "__fish_curbs_using_subcommand note; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and not __fish_seen_subcommand_from pre-tool stop help" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and not __fish_seen_subcommand_from pre-tool stop help" -f -a "pre-tool" -d 'Deny a destructive command or edit before it runs'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and not __fish_seen_subcommand_from pre-tool stop help" -f -a "stop" -d 'Keep the agent from finishing with changes that no full test pass covers'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and not __fish_seen_subcommand_from pre-tool stop help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from pre-tool" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from stop" -l lint -d 'Also ask for a full pass of quiet-lint'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from stop" -l no-tests -d 'Do not ask for a pass of the tests'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from stop" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "pre-tool" -d 'Deny a destructive command or edit before it runs'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "stop" -d 'Keep the agent from finishing with changes that no full test pass covers'
complete -c curbs -n "__fish_curbs_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand completions" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand man" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand reference" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand policy" -l check -d 'Only check this file: as a project\'s if its name ends in .curbs.toml, or else as yours' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand policy" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand policy" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand policy" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand log" -l since -d 'Only steps since an age (10m, 12h, 30d, 2w), date or time' -r
complete -c curbs -n "__fish_curbs_using_subcommand log" -s n -l max-count -d 'The most steps to list; 0 is no limit [default: 50, or 0 with --since]' -r
complete -c curbs -n "__fish_curbs_using_subcommand log" -l from -d 'Use the steps of the project that is or was in FOLDER, such as the one that this clone replaces' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand log" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand log" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand log" -l summary -d 'Count the steps by day'
complete -c curbs -n "__fish_curbs_using_subcommand log" -l all -d 'Also list the calls that changed nothing'
complete -c curbs -n "__fish_curbs_using_subcommand log" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand log" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand undo" -l from -d 'Use the steps of the project that is or was in FOLDER, such as the one that this clone replaces' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand undo" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c curbs -n "__fish_curbs_using_subcommand undo" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c curbs -n "__fish_curbs_using_subcommand undo" -l dry-run -d 'Show the changes and make none'
complete -c curbs -n "__fish_curbs_using_subcommand undo" -s y -l yes -d 'Do not ask; needed when there is no terminal'
complete -c curbs -n "__fish_curbs_using_subcommand undo" -l json -d 'Print the answer as JSON'
complete -c curbs -n "__fish_curbs_using_subcommand undo" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand undo-upkeep" -l catch-up -d 'First take the snapshot for which the hook had no time'
complete -c curbs -n "__fish_curbs_using_subcommand undo-upkeep" -s h -l help -d 'Print help'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "init" -d 'Install the rules, the guard and a skill, keeping your own settings as they are'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "uninstall" -d 'Remove exactly what init added, for you and in this project'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "doctor" -d 'Check that the commands, rules and hooks are in place and will be obeyed'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "rules" -d 'Print an agent\'s allow and deny rules, as a file that it can load'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "explain" -d 'Say whether agents may run a command, by which rule, and which layer stops it'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "audit" -d 'Show what Claude Code and Codex may do here, and rank what to worry about'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "suggest" -d 'Rank the commands that the agents repeated, prompted for or printed most, with their replacements'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "run" -d 'Run a vetted recipe, or list the recipes'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "trust" -d 'Let the recipes in this project\'s .curbs.toml run. For a person, not an agent'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "brief" -d 'Show the wrappers, the working state, and where logs and notes are, in 2,000 bytes'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "note" -d 'Keep one-line facts about the project in AGENT-NOTES.md'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "hook" -d 'Answer an agent\'s hook, given its event on stdin'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "completions" -d 'Print shell completions for every command'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "man" -d 'Write man pages for every command'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "reference" -d 'Print every command\'s help as Markdown'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "policy" -d 'Print the policy in force with each value\'s source, or check a policy file'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "log" -d 'List what the agents did in this project, newest first'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "undo" -d 'Return the project to its state before a step'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "undo-upkeep" -d 'Compact and prune this project\'s snapshots. The hook starts this in the background'
complete -c curbs -n "__fish_curbs_using_subcommand help; and not __fish_seen_subcommand_from init uninstall doctor rules explain audit suggest run trust brief note hook completions man reference policy log undo undo-upkeep help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c curbs -n "__fish_curbs_using_subcommand help; and __fish_seen_subcommand_from note" -f -a "add" -d 'Add a fact, dated today'
complete -c curbs -n "__fish_curbs_using_subcommand help; and __fish_seen_subcommand_from note" -f -a "list" -d 'List the notes with their ids'
complete -c curbs -n "__fish_curbs_using_subcommand help; and __fish_seen_subcommand_from note" -f -a "remove" -d 'Remove a note'
complete -c curbs -n "__fish_curbs_using_subcommand help; and __fish_seen_subcommand_from hook" -f -a "pre-tool" -d 'Deny a destructive command or edit before it runs'
complete -c curbs -n "__fish_curbs_using_subcommand help; and __fish_seen_subcommand_from hook" -f -a "stop" -d 'Keep the agent from finishing with changes that no full test pass covers'
complete -c curbs -n "__fish_curbs_using_subcommand rules; and not __fish_seen_subcommand_from claude codex" -f -a "claude codex"
complete -c curbs -n "__fish_curbs_using_subcommand completions; and not __fish_seen_subcommand_from bash zsh fish" -f -a "bash zsh fish"
complete -c curbs -n "__fish_curbs_using_subcommand completions; and __fish_seen_subcommand_from bash zsh fish; and not __fish_seen_subcommand_from safe-git safe-gh safe-aws quiet-test quiet-lint fetch-ci safe-push curbs curbs-mcp" -f -a "safe-git safe-gh safe-aws quiet-test quiet-lint fetch-ci safe-push curbs curbs-mcp"
