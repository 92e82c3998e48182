//! Respells what the parser does not know, zsh's syntax above all, as bash that runs the same commands.
//!
//! This is tried only on a script that did not parse.

use regex::Regex;

/// Each pattern, and what takes its place. None drops a word that could be a command.
const RESPELLINGS: &[(&str, &str)] = &[
    // `cmd &!` and `cmd &|` disown the job.
    (r"(?m)([^&|>])&[!|]([ \t;]|$)", "$1 & $2"),
    // `${(f)x}` and `${=x}`.
    (r"\$\{(?:\([^()$`]*\)|[=~^])([\w$@])", "$${$1"),
    // `=(cmd)` is a file with the command's output.
    (r"([ \t])=\(", "$1<("),
    // `foreach x (a b) … end`, `for x (a b) { … }`, `for x (a b) do …` and `for x (a b) cmd`.
    (r"(?s)\bforeach +(\w+) +\(([^()]*)\);?(.*?[;\n]\s*)end\b", "for $1 in $2; do $3 done"),
    (r"\bfor +(\w+) +\(((?:[^()]|\([^()]*\))*)\)[;\s]*do\b", "for $1 in $2; do"),
    (r"\bfor +(\w+) +\(((?:[^()]|\([^()]*\))*)\);? *(\{[^\n]*\}|[^;\n]+)", "for $1 in $2; do $3; done"),
    // `for x in a b; cmd`, where `cmd` is not `do`.
    (r"(\bfor +\w+ +in [^;\n]*); *((?:[^d\s]|d[^o]|do\w)[^;\n]*)", "$1; do $2; done"),
    // `if [[ … ]] { … }` and `while (( … )) { … }`.
    (r"\b(?:if|while|until) +((?:\[\[|\(\()[^\n]*?(?:\]\]|\)\))) +\{", "$1; {"),
    // A function with no name runs at once.
    (r"(?m)(^|[;&|]) *\(\) *\{", "$1 {"),
    // `repeat 3 do …` and `repeat 3 { … }`.
    (r"\brepeat +\S+?;? +do\b", "while :; do"),
    (r"\brepeat +\S+ +\{", "{"),
    (r"\} +always +\{", "}; {"),
    // A group's last command needs no `;`.
    (r"([^;&\s{])[ \t]+\}", "$1; }"),
    // Glob qualifiers, as in `*.md(N)`.
    (r"([\w*\]/])\([\w#./@*^:,+\[\]-]+\)", "$1"),
    // `*.(c|h)` and `<1-9>` are globs.
    (r"([\w./])\([\w.-]+(?:\|[\w.-]+)+\)|<\d*-\d*>", "$1*"),
    (r" \([\w.-]+(?:\|[\w.-]+)+\)([\w.*/])", " *$1"),
    // In a substitution, the parser takes the bracket after a `case` pattern for the end, unless it was opened.
    (r#"(\bcase\s[^\n;]*?\sin\s+|;;&?\s*|;&\s*)((?:"[^"]*"|[^\s();|"])+(?: *\| *[^\s();|]+)* *\))"#, "$1\0($2"),
    // That also marked the `esac)` after the last `;;`, which is no pattern.
    (r#"\x00\((esac\b)|\x00(\()"#, "$1$2"),
];

pub fn as_bash(script: &str) -> String {
    RESPELLINGS.iter().fold(script.to_owned(), |script, (pattern, replacement)| {
        Regex::new(pattern).expect("the patterns are valid").replace_all(&script, *replacement).into_owned()
    })
}
