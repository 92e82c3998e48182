//! Every flag that safe-git takes. A flag that is not written here never reaches git.
//!
//! Names that mean the same are joined by commas. `=VALUE` needs a value, attached or in the next
//! word; `[=VALUE]` takes one only when attached; `[_VALUE]` also takes the next word, if there is
//! one. A value in lower case lists the only choices.

use super::Form::{self, Compact, Exact, Ignored, Text};

/// Flags, and the form of output that they ask for.
pub struct Group(pub Form, pub &'static str);

/// There is never a pager or an external program, and colour is only for a terminal, so these change nothing.
pub const NO_EFFECT: Group = Group(Ignored, "--color[=WHEN] --no-color --no-pager --no-ext-diff --no-textconv");

pub const COMMITS: Group = Group(
    Compact,
    "-n,--max-count=N --skip=N --since,--after=DATE --until,--before=DATE --since-as-filter=DATE --author=PATTERN
     --committer=PATTERN --grep=PATTERN --grep-reflog=PATTERN --all-match --invert-grep -i,--regexp-ignore-case
     --basic-regexp -E,--extended-regexp -F,--fixed-strings -P,--perl-regexp --merges --no-merges --min-parents=N
     --max-parents=N --first-parent --exclude-first-parent-only --not --all --branches[=GLOB] --tags[=GLOB]
     --remotes[=GLOB] --glob=GLOB --exclude=GLOB --reflog --ignore-missing --cherry-pick
     --left-only --right-only --merge --simplify-by-decoration --full-history --dense --sparse --simplify-merges
     --show-pulls --ancestry-path[=COMMIT] --remove-empty --date-order --author-date-order --topo-order --reverse
     --no-walk[=sorted|unsorted] --do-walk --date=FORMAT --relative-date --abbrev[=N] --no-abbrev --abbrev-commit
     --no-abbrev-commit",
);
pub const COMMIT_MARKS: Group =
    Group(Text, "--graph --parents --children --left-right --cherry-mark --cherry --boundary -g,--walk-reflogs");
pub const COMMIT_FORMATS: Group = Group(Exact, "--oneline --format=FORMAT --pretty[=FORMAT]");
pub const LOG: Group = Group(
    Compact,
    "--follow -L=RANGE:FILE --decorate[=short|full|auto|no] --no-decorate --decorate-refs=GLOB
     --decorate-refs-exclude=GLOB --mailmap,--use-mailmap --no-show-signature --full-diff --root -c --cc
     --diff-merges=off|none|on|first-parent|1|separate|m|combined|c|dense-combined|cc --no-diff-merges",
);
pub const LOG_LAYOUT: Group =
    Group(Text, "-m --source --notes[=REF] --no-notes --no-mailmap --expand-tabs[=N] --no-expand-tabs");

pub const DIFF: Group = Group(
    Compact,
    "-U,--unified[=N] --inter-hunk-context=N -W,--function-context -w,--ignore-all-space -b,--ignore-space-change
     --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines -I,--ignore-matching-lines=REGEX --minimal
     --patience --histogram --anchored=TEXT --diff-algorithm=NAME --indent-heuristic --no-indent-heuristic
     -M,--find-renames[=N] -C,--find-copies[=N] --find-copies-harder --no-renames -B,--break-rewrites[=N] -l=N
     -D,--irreversible-delete --diff-filter=LETTERS -S=STRING -G=REGEX --pickaxe-regex --pickaxe-all
     --find-object=ID -R -a,--text --relative[=FOLDER] --no-relative --exit-code --submodule=short
     --ignore-submodules[=all|dirty] --ita-invisible-in-index --default-prefix -s,--no-patch",
);
pub const DIFF_SUMMARIES: Group = Group(
    Compact,
    "--stat[=WIDTH] --stat-width=N --stat-name-width=N --stat-graph-width=N --stat-count=N --compact-summary
     --shortstat --dirstat[=OPTIONS] --summary",
);
pub const DIFF_LAYOUT: Group = Group(Text, "--word-diff[=plain|porcelain] --word-diff-regex=REGEX --check");
pub const DIFF_FORMATS: Group = Group(
    Exact,
    "--name-only --name-status --numstat --raw -z --binary --full-index --no-prefix --patch-with-stat
     --patch-with-raw --src-prefix=a/ --dst-prefix=b/",
);
pub const DIFF_COLOURS: Group = Group(Ignored, "--color-moved[=MODE] --no-color-moved --ws-error-highlight=KIND");
/// In a log a patch is for reading; anywhere else it is for applying.
pub const PATCH_TO_READ: Group = Group(Compact, "-p,-u,--patch -q,--quiet");
pub const PATCH_TO_APPLY: Group = Group(Exact, "-p,-u,--patch");
pub const DIFF_SIDES: Group = Group(Compact, "--cached,--staged --merge-base --base --ours --theirs --cc --abbrev[=N]");
pub const QUIET: Group = Group(Exact, "--quiet");

pub const STATUS: Group = Group(
    Compact,
    "-u,--untracked-files[=no|normal|all] --ignored[=traditional|matching|no] --ignore-submodules[=all|dirty]
     --renames --no-renames -M,--find-renames[=N] -b,--branch --ahead-behind --long",
);
pub const STATUS_LAYOUT: Group = Group(Text, "-s,--short --show-stash --no-ahead-behind --no-branch");
pub const STATUS_FORMATS: Group = Group(Exact, "--porcelain[=v1|v2|1|2] -z,--null");

pub const BLAME: Group =
    Group(Compact, "-L=RANGE -w -M[=N] -C[=N] --root --first-parent --since=DATE --ignore-rev=REV");
pub const BLAME_LAYOUT: Group =
    Group(Text, "-b -c -l -s -t -e,--show-email -f,--show-name -n,--show-number --date=FORMAT --abbrev[=N] --reverse");
pub const BLAME_FORMATS: Group = Group(Exact, "-p,--porcelain --line-porcelain --incremental");

pub const GREP: Group = Group(
    Text,
    "-e=PATTERN --and --or --not --all-match -i,--ignore-case -w,--word-regexp -v,--invert-match -G,--basic-regexp
     -E,--extended-regexp -F,--fixed-strings -P,--perl-regexp -n,--line-number --column -h -H --full-name
     -o,--only-matching -A,--after-context=N -B,--before-context=N -C,--context=N -p,--show-function
     -W,--function-context --heading --break -m,--max-count=N --max-depth=N -r,--recursive --no-recursive -a,--text
     -I --cached --untracked --exclude-standard --no-exclude-standard --threads=N",
);
pub const GREP_FORMATS: Group =
    Group(Exact, "-l,--files-with-matches,--name-only -L,--files-without-match -c,--count -z,--null -q,--quiet");

pub const REFS: Group = Group(
    Text,
    "--contains[_COMMIT] --no-contains[_COMMIT] --merged[_COMMIT] --no-merged[_COMMIT] --points-at=OBJECT --sort=KEY
     --ignore-case --omit-empty",
);
pub const REF_FORMAT: Group = Group(Exact, "--format=FORMAT");
pub const BRANCH: Group = Group(
    Text,
    "-l,--list -a,--all -r,--remotes -v,--verbose -i --show-current --abbrev[=N] --no-abbrev --column[=OPTIONS]
     --no-column",
);
pub const TAG: Group = Group(Text, "-l,--list -n[=LINES] -i --column[=OPTIONS] --no-column");

pub const REV_PARSE: Group = Group(
    Exact,
    "--verify -q,--quiet --short[=N] --abbrev-ref[=strict|loose] --symbolic --symbolic-full-name --all --not
     --branches[=GLOB] --tags[=GLOB] --remotes[=GLOB] --glob=GLOB --exclude=GLOB --revs-only --no-revs --git-dir
     --git-common-dir --absolute-git-dir --git-path --path-format=absolute|relative --show-toplevel --show-prefix
     --show-cdup --show-superproject-working-tree --show-object-format[=storage|input|output] --show-ref-format
     --is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository",
);
pub const REV_LIST: Group = Group(
    Exact,
    "--count --objects --no-object-names --disk-usage[=human] --timestamp --header --no-commit-header --quiet --bisect",
);
pub const LS_FILES: Group = Group(
    Exact,
    "-c,--cached -d,--deleted -m,--modified -o,--others -i,--ignored -s,--stage -u,--unmerged -k,--killed -z -t -v -f
     --directory --no-empty-directory -x,--exclude=PATTERN --exclude-standard --error-unmatch --with-tree=TREE
     --full-name --abbrev[=N] --eol --debug --deduplicate --sparse --format=FORMAT",
);
pub const LS_TREE: Group = Group(
    Exact,
    "-d -r -t -l,--long -z --name-only,--name-status --object-only --full-name --full-tree --abbrev[=N] --format=FORMAT",
);
pub const CONFIG: Group = Group(
    Exact,
    "--get --get-all,--all --get-regexp,--regexp -l,--list --global --system --local --worktree --show-origin
     --show-scope --name-only -z,--null --bool --int --type=bool|int|bool-or-int --default=VALUE",
);
