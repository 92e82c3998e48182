//! Splits what a database client is given into statements, leaving out comments and quoted text.

use super::arguments::Arguments;

/// The words of each statement in a client's arguments and input.
pub fn sent_by(arguments: &Arguments, input: &str) -> Vec<Arguments> {
    let values = arguments.flags.iter().filter_map(|flag| flag.value.as_deref());
    let operands = arguments.operands.iter().map(|operand| operand.text.as_str());
    // A lone word is a name, as in `redis-cli get flushall`.
    let texts = values.chain(operands).filter(|text| text.contains([' ', '\n', '\t', '(', '/']));
    texts.chain([input]).flat_map(split).map(Arguments::from_operands).collect()
}

fn split(mut text: &str) -> Vec<Vec<String>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let after = |text: &'_ str, end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
    let (mut statements, mut words) = (Vec::new(), Vec::new());
    while let Some(first) = text.chars().next() {
        let length = match first {
            '-' if text.starts_with("--") => after(text, "\n"),
            '/' if text.starts_with("/*") => after(text, "*/"),
            // A client's own command, such as psql's `\c app`, ends with its line.
            '\\' | '#' | '.' if words.is_empty() => text.find(['\n', ';']).unwrap_or(text.len()),
            '\'' | '"' | '`' => {
                words.push("'".to_owned());
                1 + after(&text[1..], &text[..1])
            }
            _ if is_word(first) => {
                let length = text.find(|c| !is_word(c)).unwrap_or(text.len());
                words.push(text[..length].to_owned());
                length
            }
            _ => first.len_utf8(),
        };
        let (read, rest) = text.split_at(length);
        if read == ";" || (read == "\n" && starts_statement(rest)) {
            statements.push(std::mem::take(&mut words));
        }
        text = rest;
    }
    statements.push(words);
    statements
}

/// Clients that are not SQL's end a statement with its line.
fn starts_statement(line: &str) -> bool {
    ["db.", "flush"].iter().any(|start| line.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start)))
}
