//! Every subcommand that safe-git takes.

use super::Form::{self, Compact, Exact, Ignored, Text};
use super::flags::*;

pub struct Subcommand {
    /// One word, or two.
    pub name: &'static str,
    pub about: &'static str,
    /// As help shows them. Empty if it takes none.
    pub operands: &'static str,
    /// The form of its output when no flag asks for another.
    pub form: Form,
    pub flags: &'static [Group],
    pub example: &'static str,
}

const REVS_AND_PATHS: &str = "[REVISION]... [[--] PATH]...";

/// Declares the table and its type together, so that a new subcommand does not compile until every
/// `match` on [`Verb`] says what it may do.
macro_rules! subcommands {
    ($($verb:ident => $definition:expr,)*) => {
        /// A subcommand, as a type.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb { $($verb),* }

        const VERBS: &[Verb] = &[$(Verb::$verb),*];
        pub const SUBCOMMANDS: &[Subcommand] = &[$($definition),*];
    };
}

impl Verb {
    pub(super) fn named(name: &str) -> Option<Self> {
        VERBS.iter().copied().find(|verb| verb.definition().name == name)
    }

    pub(super) fn definition(self) -> &'static Subcommand {
        &SUBCOMMANDS[self as usize]
    }
}

subcommands! {
    Changes => Subcommand {
        name: "changes", about: "The branch's state and everything uncommitted, with patches",
        operands: "[PATH]...", form: Compact, example: "src", flags: &[],
    },
    Review => Subcommand {
        name: "review", about: "A branch's commits and patch since it left BASE, by default the main branch",
        operands: "[BASE | BASE...BRANCH] [-- PATH...]", form: Compact, example: "origin/main",
        flags: &[Group(Compact, "--pr=NUMBER")],
    },
    Why => Subcommand {
        name: "why", about: "The commits that shaped a line, with their messages",
        operands: "PATH:LINE", form: Compact, example: "src/main.rs:42", flags: &[],
    },
    Conflicts => Subcommand {
        name: "conflicts", about: "Each conflict as ours, base and theirs, with each side's commits",
        operands: "[PATH]...", form: Compact, example: "src", flags: &[],
    },
    When => Subcommand {
        name: "when", about: "The commits that added or removed a string, and where it is now",
        operands: "STRING [REVISION]... [-- PATH...]", form: Compact, example: "parse_header -- src",
        flags: &[Group(Compact, "--all -n,--max-count=N --since=DATE --until=DATE")],
    },
    Status => Subcommand {
        name: "status", about: "The branch, any operation in progress, and changed files",
        operands: "[PATH]...", form: Compact, example: "--porcelain", flags: &[STATUS, STATUS_LAYOUT, STATUS_FORMATS],
    },
    Diff => Subcommand {
        name: "diff", about: "Changes between commits, the index and the working tree",
        operands: REVS_AND_PATHS, form: Compact, example: "main...HEAD -- src",
        flags: &[
            DIFF_SIDES, DIFF, Group(Text, DIFF_SUMMARIES.1), DIFF_LAYOUT, DIFF_FORMATS, PATCH_TO_APPLY, QUIET,
            DIFF_COLOURS, Group(Ignored, "--oneline"),
        ],
    },
    Log => Subcommand {
        name: "log", about: "Commits, one line each",
        operands: REVS_AND_PATHS, form: Compact, example: "-5 --stat",
        flags: &[
            COMMITS, LOG, PATCH_TO_READ, DIFF, DIFF_SUMMARIES, COMMIT_MARKS, LOG_LAYOUT, DIFF_LAYOUT, COMMIT_FORMATS,
            DIFF_FORMATS, DIFF_COLOURS,
        ],
    },
    Show => Subcommand {
        name: "show", about: "A commit with its message and patch, or a file as it was",
        operands: "[REVISION | REVISION:PATH]... [-- PATH...]", form: Compact, example: "HEAD:README.md",
        flags: &[
            COMMITS, LOG, Group(Compact, "-q,--quiet"), DIFF, DIFF_SUMMARIES, LOG_LAYOUT, DIFF_LAYOUT, COMMIT_FORMATS,
            DIFF_FORMATS, PATCH_TO_APPLY, DIFF_COLOURS,
        ],
    },
    Blame => Subcommand {
        name: "blame", about: "The commit behind each run of lines",
        operands: "[REVISION] [--] FILE", form: Compact, example: "-L 10,20 src/main.rs",
        flags: &[BLAME, BLAME_LAYOUT, BLAME_FORMATS],
    },
    Grep => Subcommand {
        name: "grep", about: "Search tracked files, or a commit",
        operands: "PATTERN [REVISION]... [[--] PATH]...", form: Text, example: "-n TODO -- src", flags: &[GREP, GREP_FORMATS],
    },
    Branch => Subcommand {
        name: "branch", about: "List branches",
        operands: "[PATTERN]...", form: Text, example: "-vv", flags: &[BRANCH, REFS, REF_FORMAT],
    },
    Tag => Subcommand {
        name: "tag", about: "List tags",
        operands: "[PATTERN]...", form: Text, example: "--list 'v1.*'", flags: &[TAG, REFS, REF_FORMAT],
    },
    Remote => Subcommand {
        name: "remote", about: "List remotes",
        operands: "", form: Exact, example: "-v", flags: &[Group(Exact, "-v,--verbose")],
    },
    RemoteGetUrl => Subcommand {
        name: "remote get-url", about: "A remote's URL, without credentials",
        operands: "NAME", form: Exact, example: "origin", flags: &[Group(Exact, "--push --all")],
    },
    StashList => Subcommand {
        name: "stash list", about: "List stashes",
        operands: "", form: Text, example: "--date=short",
        flags: &[COMMITS, PATCH_TO_READ, DIFF, DIFF_SUMMARIES, COMMIT_FORMATS, DIFF_FORMATS],
    },
    StashShow => Subcommand {
        name: "stash show", about: "The changes in a stash",
        operands: "[STASH]", form: Text, example: "-p",
        flags: &[Group(Text, "-u,--include-untracked --only-untracked"), DIFF, DIFF_SUMMARIES, DIFF_FORMATS, Group(Exact, "-p,--patch")],
    },
    WorktreeList => Subcommand {
        name: "worktree list", about: "List worktrees",
        operands: "", form: Text, example: "--porcelain", flags: &[Group(Text, "-v,--verbose"), Group(Exact, "--porcelain -z")],
    },
    ReflogShow => Subcommand {
        name: "reflog show", about: "Where a ref has been; `show` may be left out",
        operands: "[REF]", form: Text, example: "-10",
        flags: &[COMMITS, LOG, PATCH_TO_READ, DIFF, DIFF_SUMMARIES, COMMIT_FORMATS, DIFF_FORMATS],
    },
    Shortlog => Subcommand {
        name: "shortlog", about: "Commits by author",
        operands: REVS_AND_PATHS, form: Text, example: "-sn",
        flags: &[Group(Text, "-s,--summary -n,--numbered -e,--email -c --group=TYPE --max-count=N"), COMMITS, REF_FORMAT],
    },
    Describe => Subcommand {
        name: "describe", about: "Name a commit after the nearest tag",
        operands: "[COMMIT]...", form: Exact, example: "--tags --always",
        flags: &[Group(Exact, "--all --tags --contains --always --long --exact-match --first-parent --abbrev[=N]
                               --candidates=N --match=GLOB --exclude=GLOB --dirty[=MARK]")],
    },
    Cherry => Subcommand {
        name: "cherry", about: "Commits that upstream does not have yet",
        operands: "[UPSTREAM [HEAD [LIMIT]]]", form: Exact, example: "-v main", flags: &[Group(Exact, "-v,--verbose --abbrev[=N]")],
    },
    Config => Subcommand {
        name: "config", about: "Read harmless config keys",
        operands: "[KEY]", form: Exact, example: "--get remote.origin.url", flags: &[CONFIG],
    },
    RevParse => Subcommand {
        name: "rev-parse", about: "Resolve revisions, and locate the repository",
        operands: "[REVISION]...", form: Exact, example: "--abbrev-ref HEAD", flags: &[REV_PARSE],
    },
    RevList => Subcommand {
        name: "rev-list", about: "List or count commit ids",
        operands: REVS_AND_PATHS, form: Exact, example: "--count main..HEAD", flags: &[COMMITS, COMMIT_MARKS, COMMIT_FORMATS, REV_LIST],
    },
    MergeBase => Subcommand {
        name: "merge-base", about: "The common ancestor of commits",
        operands: "COMMIT...", form: Exact, example: "main HEAD",
        flags: &[Group(Exact, "-a,--all --octopus --independent --is-ancestor --fork-point")],
    },
    NameRev => Subcommand {
        name: "name-rev", about: "Name commits after refs",
        operands: "COMMIT...", form: Exact, example: "--name-only HEAD",
        flags: &[Group(Exact, "--name-only --tags --refs=GLOB --exclude=GLOB --always --no-undefined")],
    },
    SymbolicRef => Subcommand {
        name: "symbolic-ref", about: "The ref that a symbolic ref points at",
        operands: "NAME", form: Exact, example: "--short HEAD", flags: &[Group(Exact, "-q,--quiet --short")],
    },
    ForEachRef => Subcommand {
        name: "for-each-ref", about: "List refs in a chosen format",
        operands: "[PATTERN]...", form: Exact, example: "--sort=-committerdate refs/heads",
        flags: &[REFS, REF_FORMAT, Group(Exact, "--count=N --exclude=PATTERN -s,--shell")],
    },
    ShowRef => Subcommand {
        name: "show-ref", about: "List or verify refs",
        operands: "[PATTERN]...", form: Exact, example: "--verify refs/heads/main",
        flags: &[Group(Exact, "--head --heads --branches --tags -d,--dereference -s,--hash[=N] --abbrev[=N] --verify --exists -q,--quiet")],
    },
    LsFiles => Subcommand {
        name: "ls-files", about: "List files in the index and the working tree",
        operands: "[PATH]...", form: Exact, example: "--others --exclude-standard", flags: &[LS_FILES],
    },
    LsTree => Subcommand {
        name: "ls-tree", about: "List the files of a commit",
        operands: "TREE [PATH]...", form: Exact, example: "-r --name-only HEAD", flags: &[LS_TREE],
    },
    CatFile => Subcommand {
        name: "cat-file", about: "An object's contents, type or size",
        operands: "[TYPE] OBJECT", form: Exact, example: "-p HEAD:README.md",
        flags: &[Group(Exact, "-p -t -s -e --batch-check[=FORMAT] --batch-all-objects")],
    },
    CheckIgnore => Subcommand {
        name: "check-ignore", about: "Whether paths are ignored, and by which rule",
        operands: "PATH...", form: Exact, example: "-v target",
        flags: &[Group(Exact, "-v,--verbose -q,--quiet -n,--non-matching --no-index --stdin -z")],
    },
    CheckAttr => Subcommand {
        name: "check-attr", about: "The attributes of paths",
        operands: "[ATTRIBUTE]... [--] PATH...", form: Exact, example: "--all README.md", flags: &[Group(Exact, "-a,--all --cached --stdin -z")],
    },
    DiffTree => Subcommand {
        name: "diff-tree", about: "Compare two commits, or one with its parent",
        operands: "COMMIT [COMMIT] [PATH]...", form: Exact, example: "--no-commit-id --name-only -r HEAD",
        flags: &[
            Group(Exact, "-r -t -m -c --cc -v --root --no-commit-id --merge-base --always --abbrev[=N]"), DIFF, DIFF_SUMMARIES,
            DIFF_FORMATS, PATCH_TO_APPLY, COMMIT_FORMATS, QUIET,
        ],
    },
    DiffIndex => Subcommand {
        name: "diff-index", about: "Compare a commit with the index or the working tree",
        operands: "COMMIT [PATH]...", form: Exact, example: "--quiet HEAD --",
        flags: &[Group(Exact, "--cached --merge-base -m --abbrev[=N]"), DIFF, DIFF_SUMMARIES, DIFF_FORMATS, PATCH_TO_APPLY, QUIET],
    },
    DiffFiles => Subcommand {
        name: "diff-files", about: "Compare the index with the working tree",
        operands: "[PATH]...", form: Exact, example: "--name-only",
        flags: &[Group(Exact, "-q --abbrev[=N]"), DIFF, DIFF_SUMMARIES, DIFF_FORMATS, PATCH_TO_APPLY, QUIET],
    },
    CountObjects => Subcommand {
        name: "count-objects", about: "The size of the object store",
        operands: "", form: Exact, example: "-vH", flags: &[Group(Exact, "-v,--verbose -H,--human-readable")],
    },
    LsRemote => Subcommand {
        name: "ls-remote", about: "List the refs of a repository within `orgs`",
        operands: "[REMOTE [PATTERN]...]", form: Exact, example: "--heads origin",
        flags: &[Group(Exact, "-h,--heads,--branches -t,--tags --refs --symref --exit-code --sort=refname|-refname|v:refname|-v:refname|version:refname|-version:refname"), Group(Ignored, "-q,--quiet")],
    },
    Fetch => Subcommand {
        name: "fetch", about: "Move remote-tracking refs and add tags, from a remote within `orgs`",
        operands: "[REMOTE [BRANCH]...]", form: Compact, example: "origin main",
        flags: &[Group(Compact, "--all -t,--tags -n,--no-tags -p,--prune"), Group(Ignored, "-q,--quiet -v,--verbose --no-recurse-submodules")],
    },
    Clone => Subcommand {
        name: "clone", about: "Clone a repository within `orgs` into one of `roots`",
        operands: "ORG/REPO [FOLDER]", form: Compact, example: "acme/shop",
        flags: &[Group(Compact, "-b,--branch=NAME --depth=N --single-branch --no-single-branch --no-tags"), Group(Ignored, "-q,--quiet")],
    },
}
