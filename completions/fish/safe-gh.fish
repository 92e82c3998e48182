# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_safe_gh_global_optspecs
    string join \n R/repo= C= budget= save= h/help V/version
end

function __fish_safe_gh_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_safe_gh_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_safe_gh_using_subcommand
    set -l cmd (__fish_safe_gh_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c safe-gh -n "__fish_safe_gh_needs_command" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_needs_command" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_needs_command" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_needs_command" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_needs_command" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -s V -l version -d 'Print version'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "feedback" -d 'Say what stands between a branch and its merge, with each unresolved thread'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "reply" -d 'Reply to a review thread, and with --resolve also resolve it'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "resolve" -d 'Resolve review threads'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "pr" -d 'As in gh: view, list, diff, checks, status, create, edit, ready, comment, review'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "issue" -d 'As in gh: view, list, status, comment'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "run" -d 'As in gh: view, list, watch'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "api" -d 'Call the REST or GraphQL API, within a repository in scope'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "repo" -d 'As in gh: view'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "release" -d 'As in gh: view, list'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "search" -d 'As in gh: issues, prs, code, commits, repos'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "auth" -d 'As in gh: status'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "workflow" -d 'As in gh: list, view'
complete -c safe-gh -n "__fish_safe_gh_needs_command" -f -a "label" -d 'As in gh: list'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -l full
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand feedback" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -l resolve
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand reply" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand resolve" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "view" -d 'Show a pull request'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "list" -d 'List pull requests'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "diff" -d 'Show a pull request\'s changes, or those to some paths'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "checks" -d 'Show a pull request\'s checks: exit 1 if one failed, 5 if one is pending'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "status" -d 'Show this branch\'s pull request, and the user\'s others'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "create" -d 'Open a pull request from a pushed branch'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "edit" -d 'Edit one of the user\'s own pull requests'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "ready" -d 'Mark one of the user\'s own pull requests as ready for review'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "comment" -d 'Comment on a pull request'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and not __fish_seen_subcommand_from view list diff checks status create edit ready comment review" -f -a "review" -d 'Leave a review that only comments'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -s c -l comments
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -l app -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s a -l assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s A -l author -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s l -l label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s S -l search -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s s -l state -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s B -l base -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s H -l head -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -s d -l draft
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -s e -l exclude -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l color -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l name-only
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l patch
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l stat
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from diff" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -s i -l interval -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l required
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l watch
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l fail-fast
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from checks" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -s c -l conflict-status
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from status" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s t -l title -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s B -l base -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s H -l head -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s a -l assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s l -l label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s m -l milestone -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s r -l reviewer -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s d -l draft
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -s f -l fill
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l fill-first
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l no-maintainer-edit
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from create" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s t -l title -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s B -l base -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s m -l milestone -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l add-assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l remove-assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l add-label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l remove-label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l add-reviewer -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from edit" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -l undo
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from ready" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l edit-last
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l create-if-none
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from comment" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -s c -l comment
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand pr; and __fish_seen_subcommand_from review" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -f -a "view" -d 'Show an issue'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -f -a "list" -d 'List issues'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -f -a "status" -d 'Show the issues that concern the user'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and not __fish_seen_subcommand_from view list status comment" -f -a "comment" -d 'Comment on an issue'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -s c -l comments
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l app -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s a -l assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s A -l author -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s l -l label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s S -l search -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s s -l state -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l mention -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s m -l milestone -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l type -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from status" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -s b -l body -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -s F -l body-file -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l edit-last
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l create-if-none
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand issue; and __fish_seen_subcommand_from comment" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -f -a "view" -d 'Show a workflow run or its log'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -f -a "list" -d 'List workflow runs'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and not __fish_seen_subcommand_from view list watch" -f -a "watch" -d 'Wait for a run, then show it'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s a -l attempt -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s j -l job -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l log
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l log-failed
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l exit-status
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -s v -l verbose
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s b -l branch -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s c -l commit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -l created -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s e -l event -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s s -l status -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s u -l user -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s w -l workflow -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -s a -l all
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -s i -l interval -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l exit-status
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l compact
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand run; and __fish_seen_subcommand_from watch" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s X -l method -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s f -l raw-field -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s F -l field -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l input -r -F
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s H -l header -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l hostname -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l cache -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l paginate
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l slurp
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -s i -l include
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l silent
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand api" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and not __fish_seen_subcommand_from view" -f -a "view" -d 'Show a repository'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -s b -l branch -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand repo; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -f -a "view" -d 'Show a release'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and not __fish_seen_subcommand_from view list" -f -a "list" -d 'List releases'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -s O -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l exclude-drafts
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l exclude-pre-releases
complete -c safe-gh -n "__fish_safe_gh_using_subcommand release; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -f -a "issues" -d 'Search issues'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -f -a "prs" -d 'Search pull requests'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -f -a "code" -d 'Search code'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -f -a "commits" -d 'Search commits'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and not __fish_seen_subcommand_from issues prs code commits repos" -f -a "repos" -d 'Search an organisation\'s repositories'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l owner -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l sort -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l app -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l author -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l closed -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l commenter -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l comments -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l created -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l involves -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l match -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l mentions -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l milestone -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l state -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l updated -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l archived
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l locked
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l no-assignee
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l no-label
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l no-milestone
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l include-prs
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from issues" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l owner -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l sort -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l app -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l assignee -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l author -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l closed -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l commenter -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l comments -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l created -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l involves -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l label -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l match -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l mentions -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l milestone -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l state -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l updated -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s B -l base -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s H -l head -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l checks -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l merged-at -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l review -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l review-requested -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l reviewed-by -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l archived
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l locked
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l no-assignee
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l no-label
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l no-milestone
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l draft
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l merged
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from prs" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l owner -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l extension -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l filename -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l language -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l match -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l size -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from code" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l owner -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l sort -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l author -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l author-date -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l committer -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l committer-date -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l hash -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l merge
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from commits" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l owner -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l sort -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l language -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l match -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l topic -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l updated -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l archived
complete -c safe-gh -n "__fish_safe_gh_using_subcommand search; and __fish_seen_subcommand_from repos" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and not __fish_seen_subcommand_from status" -f -a "status" -d 'Say who is logged in, and never the token'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -s h -l hostname -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -s a -l active
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand auth; and __fish_seen_subcommand_from status" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -f -a "list" -d 'List workflows'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and not __fish_seen_subcommand_from list view" -f -a "view" -d 'Show a workflow'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -s a -l all
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -s r -l ref -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -s y -l yaml
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -l json
complete -c safe-gh -n "__fish_safe_gh_using_subcommand workflow; and __fish_seen_subcommand_from view" -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and not __fish_seen_subcommand_from list" -f -a "list" -d 'List labels'
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -s S -l search -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l sort -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l order -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -s L -l limit -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l json -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -s q -l jq -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -s R -l repo -d 'Another repository in scope' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit. JSON and `api` have none unless you give one' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l save -d 'Put the whole answer in .curbs/gh/NAME, and print only its path' -r
complete -c safe-gh -n "__fish_safe_gh_using_subcommand label; and __fish_seen_subcommand_from list" -l help -d 'Print help'
