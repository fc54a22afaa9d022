//! How people write codes, replies and clues, and how we write them back.

mod arguments;
mod board;
mod chars;
mod clue;
mod code;
mod edit;
mod error;
mod header;
mod infer;
mod labels;
mod limits;
mod lines;
mod list;
mod marks;
mod passage;
mod posted;
mod reader;
mod reply;
mod sentence;
mod setup;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use arguments::ClueText;
pub(crate) use chars::decode;
pub(crate) use edit::{clue_line, edited, quoted_cell};
pub use error::ParseError;
pub(crate) use error::Tip;
pub(crate) use labels::Labels;
pub(crate) use limits::{MAX_FILE_BYTES, MAX_LINE_BYTES};
pub(crate) use list::{ClueList, Habits};
pub(crate) use marks::spell_reply;
pub(crate) use passage::{Content, Passage, Skip};
pub(crate) use reader::{ClueFile, ClueReader};
