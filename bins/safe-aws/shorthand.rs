//! The AWS CLI's shorthand for structures: `Name=tag:env,Values=prod,staging`.
//!
//! Every scalar comes out as a string; the parameter's shape gives it a type afterwards.

use curbs::Error;
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 32;

type Parsed<T> = Result<T, Error>;

pub fn parse(text: &str) -> Parsed<Value> {
    let mut parser = Parser { text, rest: text, depth: 0 };
    let mut fields = Map::new();
    loop {
        let key = parser.key()?;
        if fields.insert(key.to_owned(), parser.top_value()?).is_some() {
            return Err(Error::usage(format!("{key} is given twice in {text:?}"))
                .hint("separate the items of a list with spaces, not commas"));
        }
        if parser.rest.trim().is_empty() {
            return Ok(fields.into());
        }
        parser.expect(',')?;
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    /// A key and its equals sign.
    fn key(&mut self) -> Parsed<&'a str> {
        let in_key = |c: char| c.is_ascii_alphanumeric() || "-_.#/:".contains(c);
        let (key, rest) = self.rest.split_at(self.rest.find(|c| !in_key(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        if self.take('@') && self.rest.starts_with('=') {
            return Err(
                Error::refused(format!("{key}@= would read a local file")).hint("give the value itself, with =")
            );
        }
        self.expect('=')?;
        Ok(key)
    }

    /// Outside brackets, `a,b` is a list that runs until the next `key=`.
    fn top_value(&mut self) -> Parsed<Value> {
        if self.rest.starts_with(['[', '{']) {
            return self.value();
        }
        let mut items = vec![self.scalar(",'\"]}")?];
        loop {
            let mut ahead = *self;
            if !ahead.take(',') {
                break;
            }
            if ahead.rest.is_empty() {
                return Err(ahead.expected("a value"));
            }
            let item = ahead.scalar(",'\"=")?;
            if !matches!(ahead.rest.trim_start().chars().next(), None | Some(',')) {
                break;
            }
            items.push(item);
            *self = ahead;
        }
        Ok(if items.len() == 1 { items.remove(0) } else { items.into() })
    }

    fn value(&mut self) -> Parsed<Value> {
        if self.take('[') {
            Ok(self.items(']', Self::value)?.into())
        } else if self.take('{') {
            let fields = self.items('}', |parser| Ok((parser.key()?.to_owned(), parser.value()?)))?;
            Ok(fields.into_iter().collect())
        } else {
            self.scalar(",'\"]}")
        }
    }

    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::usage(format!("the value nests more than {MAX_DEPTH} levels deep")));
        }
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.rest.trim_start().starts_with(close) && !self.take(',') {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        self.depth -= 1;
        Ok(items)
    }

    /// A quoted string, or bare text up to one of `ends`.
    fn scalar(&mut self, ends: &str) -> Parsed<Value> {
        let Some(quote) = self.rest.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
            return Ok(self.until(ends, ',').trim_end().into());
        };
        self.rest = &self.rest[1..];
        let text = self.until(&quote.to_string(), quote).replace(r"\\", r"\");
        self.expect(quote)?;
        Ok(text.into())
    }

    /// The text before the first of `ends`. A backslash makes `escaped` part of it.
    fn until(&mut self, ends: &str, escaped: char) -> String {
        let mut text = String::new();
        while let Some(mut c) = self.rest.chars().next().filter(|c| !ends.contains(*c)) {
            self.rest = &self.rest[c.len_utf8()..];
            if let ('\\', Some(rest)) = (c, self.rest.strip_prefix(escaped)) {
                (c, self.rest) = (escaped, rest);
            }
            text.push(c);
        }
        text
    }

    /// Passes over `mark` and the spaces around it, if it comes next.
    fn take(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, mark: char) -> Parsed<()> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let read = &self.text[..self.text.len() - self.rest.len()];
        Error::usage(format!("expected {what} after {read:?}")).hint("write Key=value,List=a,b or JSON")
    }
}

#[cfg(test)]
mod tests {
    use curbs::Exit;
    use serde_json::json;

    use super::*;

    #[test]
    fn shorthand_reads_as_in_the_aws_cli() {
        for (text, expected) in [
            ("Name=tag:env,Values=prod", json!({ "Name": "tag:env", "Values": "prod" })),
            ("Values=a,b c , d,Name=x", json!({ "Values": ["a", "b c", "d"], "Name": "x" })),
            (r#"A='x,y',"z=1",B=a\,b"#, json!({ "A": ["x,y", "z=1"], "B": "a,b" })),
            (r"A='it\'s', B = c=d", json!({ "A": "it's", "B": "c=d" })),
            ("A=,B=", json!({ "A": "", "B": "" })),
            ("A=[{B=1,C=[x, y]},{}],D={E=é}", json!({ "A": [{ "B": "1", "C": ["x", "y"] }, {}], "D": { "E": "é" } })),
            ("A=me@example.com,you@example.com", json!({ "A": ["me@example.com", "you@example.com"] })),
        ] {
            assert_eq!(parse(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn mistakes_are_usage_errors() {
        let deep = format!("A={}", "[".repeat(100_000));
        for text in ["", "Name", "A=1,A=2", "A=[x", "A='x", "A=x,", "A={B}", "A=x]", &deep] {
            assert_eq!(parse(text).unwrap_err().kind, Exit::Usage, "{text}");
        }
    }

    #[test]
    fn loading_a_file_is_refused_at_any_depth() {
        for text in ["A@=file://x", "A=b,C@=file://x", "A=b,c,D @= fileb://x", "A=[{B@=file://x}]"] {
            assert_eq!(parse(text).unwrap_err().kind, Exit::Refused, "{text}");
        }
    }
}
