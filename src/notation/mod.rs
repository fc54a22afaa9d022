//! How people write codes, replies and clues, and how we write them back.

mod clue;
mod code;
mod error;
mod file;
mod infer;
mod reply;
mod table;

pub(crate) use clue::ClueText;
pub use error::ParseError;
pub(crate) use file::MAX_FILE_BYTES;
pub(crate) use infer::ClueList;

const MAX_CLUES: usize = 1000;
pub(crate) const MAX_LINE_BYTES: usize = 4 << 10;

/// Undoes what keyboards and word processors do to plain characters: drops the
/// invisible ones, and narrows the full-width forms of East Asian input.
fn plain(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter_map(|c| match c {
        '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{20e3}'
        | '\u{fe0e}'
        | '\u{fe0f}'
        | '\u{feff}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ => Some(c),
    })
}

/// Whether `c` only stands between the parts of a code or a reply.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;/()[]\"'‘’“”、".contains(c)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
