//! XML tags in bounded memory. The parser would hold a whole text node, and a test's output can be
//! hundreds of megabytes, so text is read here and only tags reach it.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use crate::failures::Ends;

const MAX_TAG: usize = 8 << 20;
const MAX_DECLARATION: u64 = 1024;
const CDATA_START: &[u8] = b"<![CDATA[";
const CDATA_END: &[u8] = b"]]>";

pub(super) enum Token {
    Open(Tag),
    /// An element ends, with both ends of the text since the last tag.
    Close(String),
    End,
}

pub(super) struct Tag(BytesStart<'static>);

impl Tag {
    pub(super) fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        Some(unescape(&self.0.try_get_attribute(name).ok()??.value))
    }
}

pub(super) struct Xml<'a> {
    reader: Reader<Window<Box<dyn Read + 'a>>>,
    /// The last tag was of the form `<this/>`.
    is_self_closing: bool,
}

impl<'a> Xml<'a> {
    pub(super) fn new(source: impl Read + 'a) -> io::Result<Self> {
        let window = Window { source: as_utf8(source)?, bytes: Vec::new(), start: 0, allowance: MAX_TAG };
        Ok(Self { reader: Reader::from_reader(window), is_self_closing: false })
    }

    pub(super) fn next(&mut self) -> Result<Token> {
        if std::mem::take(&mut self.is_self_closing) {
            return Ok(Token::Close(String::new()));
        }
        let (mut text, mut buffer) = (Ends::default(), Vec::new());
        loop {
            self.reader.get_mut().read_text(&mut text)?;
            match self.reader.read_event_into(&mut buffer)? {
                Event::Start(tag) => return Ok(Token::Open(Tag(tag.into_owned()))),
                Event::Empty(tag) => {
                    self.is_self_closing = true;
                    return Ok(Token::Open(Tag(tag.into_owned())));
                }
                Event::End(_) => return Ok(Token::Close(text.text())),
                Event::Eof => return Ok(Token::End),
                _ => buffer.clear(),
            }
        }
    }
}

/// Decodes a document as it declares itself. UTF-8 is not checked, since what a test printed may be any bytes.
fn as_utf8<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(MAX_DECLARATION).read_to_end(&mut start)?;
    let encoding = declared_encoding(&start);
    let whole = Cursor::new(start).chain(source);
    if encoding == UTF_8 {
        return Ok(Box::new(whole));
    }
    let mut decoder = DecodingReader::new(BufReader::new(whole));
    decoder.set_encoding(encoding);
    Ok(Box::new(decoder))
}

fn declared_encoding(start: &[u8]) -> &'static Encoding {
    let (mut reader, mut buffer) = (Reader::from_reader(DecodingReader::new(start)), Vec::new());
    match (reader.read_event_into(&mut buffer), reader.get_ref().encoding()) {
        // A declaration that could be read as UTF-8 is not in UTF-16, whatever it says.
        (Ok(Event::Decl(declaration)), marked) if marked == UTF_8 => {
            declaration.encoder().map_or(UTF_8, Encoding::output_encoding)
        }
        (_, marked) => marked,
    }
}

/// Text with a reference that XML does not define stays as it was written.
fn unescape(text: &str) -> String {
    escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

/// A buffered reader that can always see a whole CDATA marker, and refuses an endless tag.
struct Window<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    allowance: usize,
}

impl<R: Read> Window<R> {
    /// Reads text and CDATA sections up to the next tag.
    fn read_text(&mut self, text: &mut Ends) -> io::Result<()> {
        loop {
            let mut escaped = Ends::default();
            self.read_up_to(b"<", &mut escaped)?;
            text.push(unescape(&escaped.text()).as_bytes());
            if !self.fill_buf()?.starts_with(CDATA_START) {
                return Ok(());
            }
            self.consume(CDATA_START.len());
            self.read_up_to(CDATA_END, text)?;
            self.consume(CDATA_END.len());
        }
    }

    fn read_up_to(&mut self, marker: &[u8], text: &mut Ends) -> io::Result<()> {
        loop {
            self.allowance = MAX_TAG;
            let bytes = self.fill_buf()?;
            let end = memchr::memmem::find(bytes, marker).or((bytes.len() < marker.len()).then_some(bytes.len()));
            let count = end.unwrap_or_else(|| bytes.len() + 1 - marker.len());
            text.push(&bytes[..count]);
            self.consume(count);
            if end.is_some() {
                return Ok(());
            }
        }
    }
}

impl<R: Read> BufRead for Window<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.allowance == 0 {
            return Err(io::Error::other(format!("a tag is over the limit of {} MB", MAX_TAG >> 20)));
        }
        if self.bytes.len() - self.start < CDATA_START.len() {
            self.bytes.drain(..std::mem::take(&mut self.start));
            self.source.by_ref().take(1 << 16).read_to_end(&mut self.bytes)?;
        }
        Ok(&self.bytes[self.start..])
    }

    fn consume(&mut self, count: usize) {
        self.start = self.bytes.len().min(self.start + count);
        self.allowance = self.allowance.saturating_sub(count);
    }
}

impl<R: Read> Read for Window<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
