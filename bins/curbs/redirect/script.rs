//! A command line as a list of pipelines, each with the text that was typed for it.

use brush_parser::Token;
use curbs::agents::shell::tokenize;

/// What joins a pipeline to the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    /// `;`, a newline, or the start.
    Then,
    And,
    Or,
}

/// One pipeline.
#[derive(Clone, Debug)]
pub struct Item {
    pub join: Join,
    pub text: String,
    /// The here-documents that follow its line, each with its closing tag.
    pub documents: String,
    pub stages: Vec<Stage>,
}

/// One command of a pipeline. All text is as typed.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub text: String,
    /// For a loop, a group or the like, these are all the words in it.
    pub words: Vec<String>,
    /// Each operator, such as `2>&`, and its target.
    pub redirections: Vec<(String, String)>,
    /// The tag and the body of its here-document.
    pub document: Option<(String, String)>,
    pub is_compound: bool,
    /// The text between `do` and `done`, if it is a loop.
    pub body: Option<String>,
}

const OPENERS: [&str; 7] = ["for", "while", "until", "if", "case", "select", "{"];
const CLOSERS: [&str; 4] = ["done", "fi", "esac", "}"];
/// After these, a word starts a command.
const LEADERS: [&str; 9] = ["do", "then", "else", "elif", "if", "while", "until", "{", "!"];

/// `None` for text that does not parse, or that starts a job in the background.
pub fn parse(text: &str) -> Option<Vec<Item>> {
    let text = format!("{text}\n");
    let tokens = tokenize(&text)?;
    let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let mut reader = Reader { text: &text, offsets, starts_command: true, ..Reader::default() };
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        rest = reader.read(rest)?;
    }
    (reader.depth == 0 && reader.stages.is_empty()).then_some(reader.items)
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    /// The tokenizer counts characters, and this gives the byte at which each starts.
    offsets: Vec<usize>,
    items: Vec<Item>,
    join: Option<Join>,
    stages: Vec<Stage>,
    stage: Stage,
    item_start: Option<usize>,
    stage_start: Option<usize>,
    body_start: Option<usize>,
    /// Where the last token of the stage ends.
    end: usize,
    /// Each here-document of the pipeline, and where it starts.
    documents: Vec<(usize, String)>,
    depth: usize,
    starts_command: bool,
}

impl Reader<'_> {
    /// Reads a word, an operator or a redirection, and gives the tokens after it.
    fn read<'t>(&mut self, tokens: &'t [Token]) -> Option<&'t [Token]> {
        match tokens {
            [number @ Token::Word(digits, _), operator @ Token::Operator(name, _), rest @ ..]
                if name.starts_with(['<', '>'])
                    && digits.bytes().all(|byte| byte.is_ascii_digit())
                    && number.location().end.index == operator.location().start.index =>
            {
                self.take(number)?;
                self.redirection(format!("{digits}{name}"), rest)
            }
            [operator @ Token::Operator(name, _), rest @ ..] if name.contains(['<', '>']) => {
                self.take(operator)?;
                self.redirection(name.clone(), rest)
            }
            [operator @ Token::Operator(name, _), rest @ ..] => self.operator(name, operator).map(|()| rest),
            [word, rest @ ..] => self.word(word).map(|()| rest),
            [] => None,
        }
    }

    fn redirection<'t>(&mut self, operator: String, tokens: &'t [Token]) -> Option<&'t [Token]> {
        match tokens {
            [tag, body, closing, rest @ ..] if operator == "<<" => {
                let tag = self.take(tag)?;
                let start = *self.offsets.get(body.location().start.index)?;
                self.documents.push((start, format!("{}{}\n", body.to_str(), closing.to_str())));
                self.stage.document = Some((tag, body.to_str().into()));
                Some(rest)
            }
            [target @ Token::Word(..), rest @ ..] if operator != "<<-" => {
                let target = self.take(target)?;
                self.stage.redirections.push((operator, target));
                Some(rest)
            }
            _ => None,
        }
    }

    fn word(&mut self, token: &Token) -> Option<()> {
        let end_before = self.end;
        let word = self.take(token)?;
        if self.starts_command && OPENERS.contains(&word.as_str()) {
            self.stage.is_compound = true;
            self.depth += 1;
        } else if self.starts_command && CLOSERS.contains(&word.as_str()) {
            self.depth = self.depth.checked_sub(1)?;
            if let Some(start) = self.body_start.take_if(|_| self.depth == 0) {
                self.stage.body = Some(self.text.get(start..end_before)?.into());
            }
        } else if self.starts_command && word == "do" && self.depth == 1 {
            self.body_start = Some(self.end);
        }
        self.starts_command &= LEADERS.contains(&word.as_str());
        self.stage.words.push(word);
        Some(())
    }

    fn operator(&mut self, name: &str, token: &Token) -> Option<()> {
        self.starts_command = true;
        match name {
            "(" => {
                self.stage.is_compound = true;
                self.depth += 1;
            }
            ")" => self.depth = self.depth.checked_sub(1)?,
            _ if self.depth > 0 => {}
            "|" | "|&" => return self.end_stage(),
            "\n" if self.stage_start.is_none() => return Some(()),
            "\n" | ";" => return self.end_item(Join::Then),
            "&&" => return self.end_item(Join::And),
            "||" => return self.end_item(Join::Or),
            _ => return None,
        }
        self.take(token).map(drop)
    }

    /// Makes a token part of the stage, and gives its text as typed.
    fn take(&mut self, token: &Token) -> Option<String> {
        let [start, end] = [&token.location().start, &token.location().end].map(|place| self.offsets.get(place.index));
        let mut typed = self.text.get(*start?..*end?)?;
        // The place of a word may take in the blanks and joined lines before it.
        while let Some(rest) = typed.strip_prefix([' ', '\t']).or(typed.strip_prefix("\\\n")) {
            typed = rest;
        }
        self.end = *end?;
        self.stage_start.get_or_insert(self.end - typed.len());
        self.item_start.get_or_insert(self.end - typed.len());
        Some(typed.into())
    }

    fn end_stage(&mut self) -> Option<()> {
        self.stage.text = self.text.get(self.stage_start.take()?..self.end)?.into();
        self.stages.push(std::mem::take(&mut self.stage));
        Some(())
    }

    fn end_item(&mut self, next: Join) -> Option<()> {
        self.end_stage()?;
        let (end, text) = (self.end, self.text.get(self.item_start.take()?..self.end)?.into());
        let documents = self.documents.drain(..).filter(|(start, _)| *start >= end).map(|(_, text)| text).collect();
        let join = self.join.replace(next).unwrap_or(Join::Then);
        self.items.push(Item { join, text, documents, stages: std::mem::take(&mut self.stages) });
        Some(())
    }
}
