//! How people write codes, replies and clues, and how we write them back.

mod board;
mod chars;
mod clue;
mod code;
mod error;
mod file;
mod infer;
mod limits;
mod lines;
mod marks;
mod reply;
mod table;

pub(crate) use chars::decode;
pub(crate) use clue::ClueText;
pub use error::ParseError;
pub(crate) use file::clues_in_file;
pub(crate) use infer::ClueList;
pub(crate) use limits::{MAX_FILE_BYTES, MAX_LINE_BYTES};
pub(crate) use marks::{read_uncounted, spell_reply};
