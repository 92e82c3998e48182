# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_safe_git_global_optspecs
    string join \n budget= json C= page= no-pager h/help V/version
end

function __fish_safe_git_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_safe_git_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_safe_git_using_subcommand
    set -l cmd (__fish_safe_git_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c safe-git -n "__fish_safe_git_needs_command" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_needs_command" -s C -d 'Work in DIR, which must be in the project, one of its worktrees or a root' -r -f -a "(__fish_complete_directories)"
complete -c safe-git -n "__fish_safe_git_needs_command" -l page -d 'Show page N of a patch that is over the budget' -r
complete -c safe-git -n "__fish_safe_git_needs_command" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_needs_command" -l no-pager -d 'Accepted; there is never a pager'
complete -c safe-git -n "__fish_safe_git_needs_command" -s h -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_needs_command" -s V -l version -d 'Print version'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "changes" -d 'The branch\'s state and everything uncommitted, with patches'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "review" -d 'A branch\'s commits and patch since it left BASE, by default the main branch'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "why" -d 'The commits that shaped a line, with their messages'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "conflicts" -d 'Each conflict as ours, base and theirs, with each side\'s commits'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "when" -d 'The commits that added or removed a string, and where it is now'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "status" -d 'The branch, any operation in progress, and changed files'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "diff" -d 'Changes between commits, the index and the working tree'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "log" -d 'Commits, one line each'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "show" -d 'A commit with its message and patch, or a file as it was'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "blame" -d 'The commit behind each run of lines'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "grep" -d 'Search tracked files, or a commit'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "branch" -d 'List branches'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "tag" -d 'List tags'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "remote" -d 'List remotes'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "stash" -d 'List stashes'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "worktree" -d 'List worktrees'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "reflog" -d 'Where a ref has been; `show` may be left out'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "shortlog" -d 'Commits by author'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "describe" -d 'Name a commit after the nearest tag'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "cherry" -d 'Commits that upstream does not have yet'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "config" -d 'Read harmless config keys'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "rev-parse" -d 'Resolve revisions, and locate the repository'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "rev-list" -d 'List or count commit ids'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "merge-base" -d 'The common ancestor of commits'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "name-rev" -d 'Name commits after refs'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "symbolic-ref" -d 'The ref that a symbolic ref points at'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "for-each-ref" -d 'List refs in a chosen format'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "show-ref" -d 'List or verify refs'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "ls-files" -d 'List files in the index and the working tree'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "ls-tree" -d 'List the files of a commit'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "cat-file" -d 'An object\'s contents, type or size'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "check-ignore" -d 'Whether paths are ignored, and by which rule'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "check-attr" -d 'The attributes of paths'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "diff-tree" -d 'Compare two commits, or one with its parent'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "diff-index" -d 'Compare a commit with the index or the working tree'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "diff-files" -d 'Compare the index with the working tree'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "count-objects" -d 'The size of the object store'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "ls-remote" -d 'List the refs of a repository within `orgs`'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "fetch" -d 'Move remote-tracking refs and add tags, from a remote within `orgs`'
complete -c safe-git -n "__fish_safe_git_needs_command" -f -a "clone" -d 'Clone a repository within `orgs` into one of `roots`'
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand changes" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l pr -r
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand review" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand why" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand conflicts" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l since -r
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l until -r
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand when" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -s u -l untracked-files -r -f -a "no\t''
normal\t''
all\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l ignored -r -f -a "traditional\t''
matching\t''
no\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l porcelain -r -f -a "v1\t''
v2\t''
1\t''
2\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l renames
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -s b -l branch
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l ahead-behind
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l long
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -s s -l short
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l show-stash
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-ahead-behind
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-branch
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -s z -l null
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand status" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l word-diff -r -f -a "plain\t''
porcelain\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l word-diff-regex -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l color-moved -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ws-error-highlight -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l cached -l staged
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l merge-base
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l base
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ours
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l theirs
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l cc
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l check
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-color-moved
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s L -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l decorate -r -f -a "short\t''
full\t''
auto\t''
no\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l decorate-refs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l decorate-refs-exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l diff-merges -r -f -a "off\t''
none\t''
on\t''
first-parent\t''
1\t''
separate\t''
m\t''
combined\t''
c\t''
dense-combined\t''
cc\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l notes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l expand-tabs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l word-diff -r -f -a "plain\t''
porcelain\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l word-diff-regex -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l color-moved -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ws-error-highlight -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l follow
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-decorate
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l mailmap -l use-mailmap
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-show-signature
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l full-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l root
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l cc
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-diff-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l graph
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l parents
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l children
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l left-right
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l cherry-mark
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l cherry
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l boundary
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s g -l walk-reflogs
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s m
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l source
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-notes
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-mailmap
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-expand-tabs
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l check
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-color-moved
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand log" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s L -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l decorate -r -f -a "short\t''
full\t''
auto\t''
no\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l decorate-refs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l decorate-refs-exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l diff-merges -r -f -a "off\t''
none\t''
on\t''
first-parent\t''
1\t''
separate\t''
m\t''
combined\t''
c\t''
dense-combined\t''
cc\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l notes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l expand-tabs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l word-diff -r -f -a "plain\t''
porcelain\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l word-diff-regex -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l color-moved -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ws-error-highlight -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l follow
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-decorate
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l mailmap -l use-mailmap
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-show-signature
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l full-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l root
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l cc
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-diff-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s m
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l source
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-notes
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-mailmap
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-expand-tabs
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l check
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-color-moved
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand show" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s L -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s M -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s C -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l since -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l ignore-rev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s w
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l root
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s b
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s l
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s s
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s t
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s e -l show-email
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s f -l show-name
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s n -l show-number
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -s p -l porcelain
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l line-porcelain
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l incremental
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand blame" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s e -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s A -l after-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s B -l before-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s C -l context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s m -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l max-depth -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l threads -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l and
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l or
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s i -l ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s w -l word-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s v -l invert-match
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s G -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s n -l line-number
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l column
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s h
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s H
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l full-name
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s o -l only-matching
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s p -l show-function
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l heading
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l break
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s r -l recursive
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-recursive
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s I
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l cached
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l untracked
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l exclude-standard
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-exclude-standard
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s l -l files-with-matches -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s L -l files-without-match
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s c -l count
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s z -l null
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand grep" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l column -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l points-at -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l sort -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -s l -l list
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -s a -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -s r -l remotes
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -s i
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l show-current
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-column
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l omit-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand branch" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -s n -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l column -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l points-at -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l sort -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -s l -l list
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -s i
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-column
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l omit-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand tag" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and not __fish_seen_subcommand_from get-url" -f -a "get-url" -d 'A remote\'s URL, without credentials'
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l push
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand remote; and __fish_seen_subcommand_from get-url" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and not __fish_seen_subcommand_from list show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and not __fish_seen_subcommand_from list show" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and not __fish_seen_subcommand_from list show" -s h -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and not __fish_seen_subcommand_from list show" -f -a "list" -d 'List stashes'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and not __fish_seen_subcommand_from list show" -f -a "show" -d 'The changes in a stash'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from list" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s u -l include-untracked
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l only-untracked
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -s p -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand stash; and __fish_seen_subcommand_from show" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and not __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and not __fish_seen_subcommand_from list" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and not __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and not __fish_seen_subcommand_from list" -f -a "list" -d 'List worktrees'
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l porcelain
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand worktree; and __fish_seen_subcommand_from list" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and not __fish_seen_subcommand_from show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and not __fish_seen_subcommand_from show" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and not __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and not __fish_seen_subcommand_from show" -f -a "show" -d 'Where a ref has been; `show` may be left out'
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s L -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l decorate -r -f -a "short\t''
full\t''
auto\t''
no\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l decorate-refs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l decorate-refs-exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l diff-merges -r -f -a "off\t''
none\t''
on\t''
first-parent\t''
1\t''
separate\t''
m\t''
combined\t''
c\t''
dense-combined\t''
cc\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l follow
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-decorate
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l mailmap -l use-mailmap
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-show-signature
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l full-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l root
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l cc
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-diff-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand reflog; and __fish_seen_subcommand_from show" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l group -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s s -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s n -l numbered
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s e -l email
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand shortlog" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l candidates -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l match -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l dirty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l tags
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l contains
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l always
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l long
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l exact-match
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand describe" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand cherry" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l type -r -f -a "bool\t''
int\t''
bool-or-int\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l default -r
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l get
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l get-all -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l get-regexp -l regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -s l -l list
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l global
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l system
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l local
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l worktree
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l show-origin
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l show-scope
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -s z -l null
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l bool
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l int
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand config" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l short -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l abbrev-ref -r -f -a "strict\t''
loose\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l path-format -r -f -a "absolute\t''
relative\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-object-format -r -f -a "storage\t''
input\t''
output\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l verify
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l symbolic
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l symbolic-full-name
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l revs-only
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l no-revs
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l git-dir
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l git-common-dir
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l absolute-git-dir
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l git-path
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-toplevel
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-cdup
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-superproject-working-tree
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l show-ref-format
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l is-inside-work-tree
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l is-inside-git-dir
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l is-bare-repository
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l is-shallow-repository
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-parse" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s n -l max-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l skip -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l since -l after -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l until -l before -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l since-as-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l author -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l committer -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l grep -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l grep-reflog -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l min-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l max-parents -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l branches -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l tags -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l remotes -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l glob -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l ancestry-path -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-walk -r -f -a "sorted\t''
unsorted\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l date -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l disk-usage -r -f -a "human\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l all-match
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l invert-grep
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s i -l regexp-ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l basic-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s E -l extended-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s F -l fixed-strings
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s P -l perl-regexp
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l merges
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l first-parent
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l exclude-first-parent-only
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l not
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l reflog
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l ignore-missing
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l cherry-pick
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l left-only
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l right-only
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l merge
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l simplify-by-decoration
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l full-history
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l dense
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l simplify-merges
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l show-pulls
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l remove-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l author-date-order
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l topo-order
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l reverse
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l do-walk
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l relative-date
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-abbrev
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-abbrev-commit
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l graph
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l parents
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l children
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l left-right
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l cherry-mark
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l cherry
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l boundary
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -s g -l walk-reflogs
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l count
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l objects
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-object-names
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l timestamp
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l header
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-commit-header
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l bisect
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand rev-list" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -s a -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l octopus
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l independent
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l is-ancestor
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l fork-point
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand merge-base" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l refs -r
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l tags
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l always
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l no-undefined
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand name-rev" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l short
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand symbolic-ref" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-contains -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-merged -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l points-at -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l sort -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l ignore-case
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l omit-empty
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -s s -l shell
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand for-each-ref" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -s s -l hash -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l head
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l heads
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l branches
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l tags
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -s d -l dereference
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l verify
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l exists
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand show-ref" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s x -l exclude -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l with-tree -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s c -l cached
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s d -l deleted
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s m -l modified
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s o -l others
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s i -l ignored
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s s -l stage
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s u -l unmerged
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s k -l killed
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s t
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s v
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -s f
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l directory
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l no-empty-directory
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l exclude-standard
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l error-unmatch
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l full-name
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l eol
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l debug
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l deduplicate
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l sparse
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-files" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -s d
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -s r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -s t
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -s l -l long
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l name-only -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l object-only
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l full-name
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l full-tree
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-tree" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l batch-check -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -s p
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -s t
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -s s
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -s e
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l batch-all-objects
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand cat-file" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -s n -l non-matching
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l no-index
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l stdin
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand check-ignore" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -s a -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l cached
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l stdin
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand check-attr" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l format -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l pretty -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s t
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s m
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s c
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l cc
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s v
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l root
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-commit-id
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l merge-base
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l always
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l oneline
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-tree" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l cached
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l merge-base
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s m
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-index" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l abbrev -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s U -l unified -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l inter-hunk-context -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s I -l ignore-matching-lines -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l anchored -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l diff-algorithm -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s M -l find-renames -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s C -l find-copies -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s B -l break-rewrites -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s l -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l diff-filter -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s S -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s G -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l find-object -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l relative -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l submodule -r -f -a "short\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l ignore-submodules -r -f -a "all\t''
dirty\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l stat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l stat-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l stat-name-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l stat-graph-width -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l stat-count -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l dirstat -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l src-prefix -r -f -a "a/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l dst-prefix -r -f -a "b/\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s q
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s W -l function-context
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s w -l ignore-all-space
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s b -l ignore-space-change
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l ignore-space-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l ignore-cr-at-eol
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l ignore-blank-lines
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l minimal
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l patience
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l histogram
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-indent-heuristic
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l find-copies-harder
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-renames
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s D -l irreversible-delete
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l pickaxe-regex
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l pickaxe-all
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s R
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s a -l text
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-relative
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l ita-invisible-in-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l default-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s s -l no-patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l compact-summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l shortstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l summary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l name-only
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l name-status
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l numstat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s z
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l binary
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l full-index
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-prefix
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l patch-with-stat
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l patch-with-raw
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -s p -s u -l patch
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand diff-files" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -s H -l human-readable
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand count-objects" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l sort -r -f -a "refname\t''
-refname\t''
v:refname\t''
-v:refname\t''
version:refname\t''
-version:refname\t''"
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -s h -l heads -l branches
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -s t -l tags
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l refs
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l symref
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l exit-code
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand ls-remote" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l all
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -s t -l tags
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -s n -l no-tags
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -s p -l prune
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -s v -l verbose
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l no-recurse-submodules
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand fetch" -l json -d 'Print the answer as JSON'
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -s b -l branch -r
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l depth -r
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l color -r
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l single-branch
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-single-branch
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-tags
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -s q -l quiet
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-color
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-pager
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-ext-diff
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l no-textconv
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l help -d 'Print help'
complete -c safe-git -n "__fish_safe_git_using_subcommand clone" -l json -d 'Print the answer as JSON'
