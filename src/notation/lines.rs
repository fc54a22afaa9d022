//! The lines of a clue file.

use super::chars::is_separator;
use super::error::ParseFault;
use super::limits::MAX_LINE_BYTES;

/// Items with their line numbers, or a fault with its own.
pub(super) type ByLine<T> = Result<Vec<(usize, T)>, (usize, ParseFault)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct FileLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// The lines that are not empty.
pub(super) fn lines(text: &str) -> Result<Vec<FileLine<'_>>, (usize, ParseFault)> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.split(['\n', '\r', '\u{85}', '\u{2028}'])) {
        if text.len() > MAX_LINE_BYTES {
            return Err((number, ParseFault::LongLine));
        }
        // Files that were joined have a byte order mark in the middle; DOS ends on Ctrl-Z.
        let text = text.trim_matches(['\u{feff}', '\u{1a}']);
        lines.extend((!text.is_empty()).then_some(FileLine { number, text }));
    }
    Ok(lines)
}

impl FileLine<'_> {
    /// False for a blank line, a comment, Excel's hint at the delimiter, and the fence
    /// around text that was copied from a chat.
    pub(super) fn has_content(&self) -> bool {
        let content = self.text.trim_start_matches(is_separator);
        !content.is_empty() && !["#", "sep=", "```"].iter().any(|start| content.starts_with(start))
    }
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before)
}
