//! Parses the built-in policy, so that a mistake in it fails the build and not a user's call.
//!
//! Every file under `policies/` must be TOML with something in it. The guard's rules and its table of
//! programs also become Rust code: the compiler then checks each key and type, and the hook parses nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

/// The keys whose values name a variant, each with its enum.
const ENUMS: [(&str, &str); 5] = [
    ("action", "Action"),
    ("unless_output_to", "Destination"),
    ("place", "Place"),
    ("language", "Language"),
    ("files", "FileUse"),
];
/// The keys that Rust spells differently.
const RENAMED: [(&str, &str); 2] = [("match", "must_match"), ("not_match", "must_not_match")];
/// The keys by which a rule is about files or variables.
const SUBJECTS: [&str; 6] = ["reads", "writes", "deletes", "overwrites", "changes_modes", "prints"];

/// The code that `shared/policy/guard/` includes.
#[derive(Debug, Default, PartialEq)]
pub struct Generated {
    pub rules: String,
    pub programs: String,
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=policies");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    match generate(Path::new("policies")) {
        Ok(code) => {
            fs::write(out.join("rules.rs"), code.rules)?;
            fs::write(out.join("programs.rs"), code.programs)?;
        }
        Err(problem) => problem.lines().for_each(|line| println!("cargo::error={line}")),
    }
    Ok(())
}

pub fn generate(policies: &Path) -> Result<Generated, String> {
    let mut code = Generated::default();
    let guard = policies.join("guard");
    for path in [toml_files(policies)?, toml_files(&guard)?].concat() {
        add_file(&mut code, &path, path.starts_with(&guard))
            .map_err(|problem| format!("{}: {problem}", path.display()))?;
    }
    if code.rules.is_empty() || code.programs.is_empty() {
        return Err(format!("{} needs programs.toml and at least one file of rules", guard.display()));
    }
    Ok(code)
}

fn toml_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(|error| format!("{}: {error}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    Ok(paths)
}

fn add_file(code: &mut Generated, path: &Path, is_guards: bool) -> Result<(), String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let file = DeTable::parse(&text).map_err(|error| error.to_string())?.into_inner();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if is_guards && name == "programs" {
        code.programs = programs(&entries(&file, "programs")?)?;
    } else if is_guards {
        code.rules += &rules(&name, &entries(&file, "rules")?)?;
    } else if file.is_empty() {
        return Err("is empty".into());
    }
    Ok(())
}

/// The `[[key]]` tables, which must be all that the file holds.
fn entries<'a>(file: &'a DeTable<'a>, key: &str) -> Result<Vec<&'a DeTable<'a>>, String> {
    let items = file.get(key).and_then(|value| value.get_ref().as_array());
    let tables: Option<Vec<_>> = items.and_then(|items| items.iter().map(|item| item.get_ref().as_table()).collect());
    tables
        .filter(|tables| !tables.is_empty() && file.len() == 1)
        .ok_or_else(|| format!("needs at least one [[{key}]] entry, and nothing else"))
}

/// One constant, named for the category, that lists its rules.
fn rules(category: &str, rules: &[&DeTable]) -> Result<String, String> {
    let mut code = format!("#[deny(dead_code)]\nconst {}: &[Entry] = &[\n", category.to_uppercase());
    for rule in rules {
        let id = rule.get("id").and_then(|id| id.get_ref().as_str()).ok_or("a rule has no id")?;
        let first_two_words = |pattern: &str| pattern.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
        let mut starts: BTreeSet<_> =
            texts(rule, "commands").chain(texts(rule, "clients")).map(first_two_words).collect();
        starts.extend(SUBJECTS.into_iter().filter(|key| texts(rule, key).next().is_some()).map(String::from));
        if starts.is_empty() {
            return Err(format!("rule `{id}` matches nothing"));
        }
        let rule = format!("Rule {{ category: {category:?}, {} ..Rule::blank() }}", fields(rule, &[])?);
        code += &format!("Entry {{ id: {id:?}, starts: &{:?}, make: || {rule} }},\n", Vec::from_iter(starts));
    }
    Ok(code + "];\n")
}

/// The list of all names, and a function from a name to its entry.
fn programs(programs: &[&DeTable]) -> Result<String, String> {
    let (mut all, mut arms) = (BTreeSet::new(), String::new());
    for program in programs {
        let names: Vec<_> = texts(program, "names").collect();
        if let Some(name) = names.iter().find(|name| !all.insert(**name)) {
            return Err(format!("`{name}` is listed twice"));
        }
        let pattern = names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" | ");
        arms += &format!("{pattern} => Program {{ {} ..Program::default() }},\n", fields(program, &["names"])?);
    }
    Ok(format!(
        "const NAMES: &[&str] = &{:?};\n\
         fn entry(name: &str) -> Option<Program> {{ Some(match name {{\n{arms}_ => return None }}) }}\n",
        Vec::from_iter(all)
    ))
}

fn texts<'a>(table: &'a DeTable, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let items = table.get(key).and_then(|value| value.get_ref().as_array());
    items.into_iter().flat_map(|items| items.iter()).filter_map(|item| item.get_ref().as_str())
}

/// A table as the fields of a struct literal.
fn fields(table: &DeTable, left_out: &[&str]) -> Result<String, String> {
    let mut code = String::new();
    for (key, value) in table.iter().map(|(key, value)| (&**key.get_ref(), value.get_ref())) {
        if left_out.contains(&key) {
            continue;
        }
        let field = look_up(&RENAMED, key).unwrap_or(key);
        code += &match value.as_array() {
            Some(items) => {
                let items = items.iter().map(|item| literal(key, item.get_ref())).collect::<Result<Vec<_>, _>>()?;
                format!("{field}: list(&[{}]), ", items.join(", "))
            }
            None => format!("{field}: Into::into({}), ", literal(key, value)?),
        };
    }
    Ok(code)
}

fn literal(key: &str, value: &DeValue) -> Result<String, String> {
    match (value, look_up(&ENUMS, key)) {
        (DeValue::String(word), Some(name)) => Ok(format!("{name}::{}", capitalised(word))),
        (DeValue::String(text), None) => Ok(format!("{text:?}")),
        (DeValue::Boolean(value), _) => Ok(value.to_string()),
        (DeValue::Integer(number), _) => Ok(format!("{number}_usize")),
        _ => Err(format!("`{key}` cannot hold a value of type {}", value.type_str())),
    }
}

fn look_up(pairs: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    pairs.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
