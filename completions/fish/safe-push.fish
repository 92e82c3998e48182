complete -c safe-push -l force-with-lease -d 'Replace the remote\'s commits, if each has been on this local branch' -r
complete -c safe-push -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -F
complete -c safe-push -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-push -s u -l set-upstream -d 'Record the pushed branch as the upstream'
complete -c safe-push -s n -l dry-run -d 'Make every check, and send nothing'
complete -c safe-push -l force-if-includes -d 'A lease always makes this check'
complete -c safe-push -l no-verify -d 'Only your policy can skip a pre-push hook'
complete -c safe-push -s q -l quiet -d 'The answer is always one line'
complete -c safe-push -l no-follow-tags -d 'Nothing but one branch is ever pushed'
complete -c safe-push -l json -d 'Print the answer as JSON'
complete -c safe-push -s h -l help -d 'Print help (see more with \'--help\')'
complete -c safe-push -s V -l version -d 'Print version'
