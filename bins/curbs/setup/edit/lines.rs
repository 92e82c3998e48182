//! A text as lines that can be put in and taken out again, changing no other byte.

use curbs::encoding::body_start;

use super::SIGNATURE;

/// The lines of a text. If the text ends with a newline, the last line is empty.
pub struct Lines {
    mark: String,
    pub lines: Vec<String>,
    /// What ends a line before its `\n`.
    carriage_return: &'static str,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let (mark, body) = text.split_at(body_start(text));
        let carriage_return = if text.ends_with("\r\n") { "\r" } else { "" };
        Self { mark: mark.into(), lines: body.split('\n').map(String::from).collect(), carriage_return }
    }

    pub fn insert(&mut self, at: usize, line: &str) {
        self.lines.insert(at, format!("{line}{}", self.carriage_return));
    }

    /// Adds lines at the end, after an empty one.
    pub fn append<'a>(&mut self, paragraph: impl IntoIterator<Item = &'a str>) {
        let end = self.lines.len() - usize::from(self.lines.last().is_some_and(String::is_empty));
        let gap = (end > 0).then_some("");
        for (offset, line) in gap.into_iter().chain(paragraph).enumerate() {
            self.insert(end + offset, line);
        }
    }

    /// Takes out what [`append`](Self::append) added.
    pub fn remove_paragraph(&mut self, first: usize, last: usize) {
        let has_gap = first > 0 && self.lines[first - 1].trim().is_empty();
        self.lines.drain(first - usize::from(has_gap)..=last);
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.mark, self.lines.join("\n"))
    }
}

/// A Markdown file that the user writes too, with `block` as curbs' part of it, or with none.
pub fn with_block(text: &str, block: Option<&str>) -> String {
    let (start, end) = (format!("<!-- {SIGNATURE}: start -->"), format!("<!-- {SIGNATURE}: end -->"));
    let wanted: Option<Vec<&str>> =
        block.map(|block| [start.as_str()].into_iter().chain(block.lines()).chain([end.as_str()]).collect());
    let mut text = Lines::of(text);
    let position = |marker: &str| text.lines.iter().position(|line| line.trim() == marker);
    if let Some((first, last)) = position(&start).zip(position(&end)).filter(|(first, last)| first < last) {
        let present: Vec<_> = text.lines[first..=last].iter().map(|line| line.trim_end()).collect();
        if Some(present) == wanted {
            return text.text();
        }
        text.remove_paragraph(first, last);
    }
    if let Some(wanted) = wanted {
        text.append(wanted);
    }
    text.text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_added_replaced_and_taken_out_exactly() {
        for own in ["", "\n", "mine", "mine\n", "mine\n\n", "\u{feff}a\r\nb\r\n", "a\r\nb"] {
            let first = with_block(own, Some("one\n"));
            assert!(first.contains("one") && with_block(&first, Some("one\n")) == first, "{first:?}");
            let second = with_block(&first, Some("two\n"));
            assert!(second.contains("two") && !second.contains("one"));
            assert_eq!(with_block(&second, None), own);
        }
    }
}
