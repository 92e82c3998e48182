//! Drafts a recipe that allows the spellings that were seen, and little else.

use curbs::policy::Policy;
use curbs::policy::guard::programs;
use curbs::text::wildcard;
use serde_json::json;

/// `curbs run` has flags of its own by these names.
const RESERVED: [&str; 4] = ["budget", "dry-run", "help", "json"];

/// How to call a recipe of the policy whose template fits `words`.
pub fn existing(policy: &Policy, words: &[String]) -> Option<String> {
    let fits = |(template, word): (&String, &String)| match (template.find('{'), template.rfind('}')) {
        (Some(open), Some(close)) => {
            wildcard::matches(&format!("{}*{}", &template[..open], &template[close + 1..]), word)
        }
        _ => template == word,
    };
    let mut recipes = policy.recipes().into_iter();
    Some(recipes.find(|it| it.template().len() == words.len() && it.template().iter().zip(words).all(fits))?.usage())
}

/// A recipe for the first of `spellings` that can be one, with a parameter wherever others differ from it.
pub fn draft(family: &str, spellings: &[Vec<String>], taken: &mut Vec<String>) -> Option<String> {
    let mut usable =
        spellings.iter().filter(|words| !runs_inline_code(words) && !words.iter().any(|word| has_placeholder(word)));
    let first = usable.next()?;
    let alike: Vec<_> = [first].into_iter().chain(usable.filter(|other| differ_in_values(first, other))).collect();
    let (mut run, mut names, mut params) = (Vec::new(), RESERVED.map(String::from).to_vec(), String::new());
    for (at, word) in first.iter().enumerate() {
        if alike.iter().all(|words| words[at] == *word) {
            run.push(word.clone());
            continue;
        }
        let stem = alike.iter().map(|words| shared_stem(word, &words[at])).min_by_key(|stem| stem.len()).unwrap_or("");
        let mut values: Vec<_> = alike.iter().map(|words| &words[at][stem.len()..]).collect();
        values.sort_unstable();
        values.dedup();
        let flag = Some(&*first[at - 1]).filter(|flag| flag.starts_with("--")).unwrap_or("value");
        let name = unique(if stem.is_empty() { flag } else { stem }, &mut names);
        params += &format!("\nparams.{name} = {{ {} }}", kind(&values));
        run.push(format!("{stem}{{{name}}}"));
    }
    let (name, description) = (unique(family, taken), json!(format!("Run {family}")));
    Some(format!("[recipes.{name}]\ndescription = {description}\nrun = {}{params}", list(&run)))
}

fn runs_inline_code(words: &[String]) -> bool {
    let is_interpreter = |word: &String| programs::of(word).is_interpreter();
    let is_inline = |flag: &String| matches!(&**flag, "-" | "-c" | "-lc" | "-e" | "-r" | "--eval");
    words.iter().position(is_interpreter).is_some_and(|at| words.get(at + 1).map_or(words[at] != ".", is_inline))
}

/// Whether a recipe would read part of `word` as a parameter, or TOML could not hold it.
fn has_placeholder(word: &str) -> bool {
    word.is_empty()
        || word.contains(char::is_control)
        || word.split('{').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// Whether two spellings have the same program and flags, so that parameters can bridge them.
fn differ_in_values(one: &[String], other: &[String]) -> bool {
    let bridged = |(a, b): (&String, &String)| {
        let stem = shared_stem(a, b);
        a == b || [a, b].iter().all(|word| !word.starts_with(['-', '@', '+']) || stem.contains('='))
    };
    one.len() == other.len() && one[0] == other[0] && one.iter().zip(other).all(bridged)
}

/// The common start of two words, up to a separator that leaves something of each.
fn shared_stem<'a>(one: &'a str, other: &str) -> &'a str {
    let stems = one.match_indices(['/', '=', ':']).map(|(at, _)| &one[..=at]);
    stems.take_while(|stem| other.starts_with(stem) && stem.len() < one.len().min(other.len())).last().unwrap_or("")
}

fn kind(values: &[&str]) -> String {
    let numbers: Option<Vec<u32>> =
        values.iter().map(|it| it.parse().ok().filter(|n: &u32| n.to_string() == *it)).collect();
    match numbers.as_ref().and_then(|numbers| numbers.iter().min().zip(numbers.iter().max())) {
        Some((least, most)) => format!("range = [{least}, {most}]"),
        None => format!("one_of = {}", list(values)),
    }
}

/// JSON's strings are valid TOML.
fn list(words: &[impl AsRef<str>]) -> String {
    format!("[{}]", words.iter().map(|word| json!(word.as_ref()).to_string()).collect::<Vec<_>>().join(", "))
}

/// A valid name made from `text` that is not among `taken`, to which it is added.
fn unique(text: &str, taken: &mut Vec<String>) -> String {
    let pieces: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    let joined = pieces.join("-").to_lowercase();
    let base = Some(joined.trim_start_matches(|c: char| !c.is_ascii_lowercase()))
        .filter(|it| !it.is_empty())
        .unwrap_or("value");
    let mut names = [base.to_owned()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
    let name = names.find(|name| !taken.contains(name)).expect("the numbers do not run out");
    taken.push(name.clone());
    name
}
