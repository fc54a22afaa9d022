//! Clue files, as editors and spreadsheets save them.

use std::borrow::Cow;

use super::error::{Fault, ParseError};
use super::table::Table;
use super::{ClueText, MAX_LINE_BYTES, is_separator};
use crate::rules::Setup;

pub(crate) const MAX_FILE_BYTES: usize = 1 << 20;

/// Items with their line numbers, or a fault with its own.
pub(super) type ByLine<T> = Result<Vec<(usize, T)>, (usize, Fault)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl ClueText {
    /// The clues of a file: one a line, or a table under a header. `name` is for errors.
    pub(crate) fn from_file(name: &str, bytes: &[u8]) -> Result<Vec<Self>, ParseError> {
        let place = |number| format!("{name}, line {number}");
        let text = decode(bytes).map_err(|fault| ParseError::from(fault).at(name))?;
        let text = text.replace("\r\n", "\n");
        let texts =
            clue_lines(&text).map_err(|(line, fault)| ParseError::from(fault).at(place(line)));
        Ok(texts?.into_iter().map(|(line, text)| Self { place: place(line), text }).collect())
    }
}

/// Each clue as one line of text, with its line number.
fn clue_lines(text: &str) -> ByLine<String> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.split(['\n', '\r', '\u{85}', '\u{2028}'])) {
        if text.len() > MAX_LINE_BYTES {
            return Err((number, Fault::LongLine));
        }
        // Files that were joined have a byte order mark in the middle; DOS ends on Ctrl-Z.
        let text = text.trim_matches(['\u{feff}', '\u{1a}']);
        lines.extend((!text.is_empty()).then_some(Line { number, text }));
    }
    let header = lines.iter().enumerate().find_map(|(at, line)| Some((at, Table::new(line.text)?)));
    let plain = |end: usize| {
        let lines = lines[..end].iter().filter(|line| line.has_content());
        lines.map(|line| (line.number, without_comment(line.text).to_owned()))
    };
    let Some((at, table)) = header else { return Ok(plain(lines.len()).collect()) };
    // What stands above the header is a title, unless it is a clue, which must not be lost.
    let above = plain(at).filter(|(_, text)| Setup::could_be_clue(text));
    Ok(above.chain(table.clues(&lines[at + 1..])?).collect())
}

impl Line<'_> {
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

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let text = match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => return Err(Fault::LargeFile),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(Fault::Workbook),
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        // Anything else is an old code page, whose accents can matter only in a title.
        _ => match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                let ellipsis_is_no_line_break = |byte| if byte == 0x85 { b'.' } else { byte };
                bytes.iter().map(|&byte| char::from(ellipsis_is_no_line_break(byte))).collect()
            }
        },
    };
    if text.contains('\0') { Err(Fault::NotText) } else { Ok(text) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Fault> {
    let (pairs, []) = bytes.as_chunks() else { return Err(Fault::NotText) };
    let chars = char::decode_utf16(pairs.iter().copied().map(unit));
    chars.collect::<Result<_, _>>().map_err(|_| Fault::NotText)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::Clue;
    use crate::testing::cases;

    const CLEAN: &str = "guess,exact,misplaced\n682,1,0\n042,0,2\n";

    fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Clue>, String> {
        let texts = ClueText::from_file("f", bytes.as_ref());
        let list = texts.and_then(|texts| Setup::default().read_clues(&texts));
        list.map(|list| list.clues).map_err(|error| error.to_string())
    }

    #[test]
    fn every_layout_reads_the_same() {
        let clean = read(CLEAN).unwrap();
        assert_eq!(clean.len(), 2);
        for text in [
            "682:1,0\n042:0,2",
            "# A lock\r\n\r\n682 1 0  # one digit\r\n042 WW\r\n\u{1a}",
            "682,1,0\r042,0,2\r",
            "```csv\nsep=,\n682,1,0\n042,0,2\n```",
            "guess,exact,misplaced\n682.0,1E+00,0\n042,0,2 # two",
            "\"682:1,0\"\n\"042:0,2\"\n",
            "\u{feff}guess\texact\tmisplaced\n682\t1\t0\n042\t0\t2\n",
            "sep=;\nMy lock, 2 clues;;\n;;\nGUESS; Exact ;Misplaced\n682;1;0\n;;\n042;0,0;2,0\n",
            "\"guess\",\"exact\",\"misplaced\"\n\"6,8,2\", \"1\", \"0\"\n=\"042\",0.0,2.0\n",
            "#,Misplaced,Note,Guess,Exact\n1,0,\"two\nlines\",682,1\n2,2,#2,'042,0\n",
            "guess,exact,total\n682,1,1\n# half \" a quote\nguess,exact,total\n042,0,2,,\n",
            "guess exact misplaced\n682   1     0\n042:0,2\n",
            "guess,exact,misplaced,note\n682,1,0,\"a\n\"\n042,0,2,\"b\n# c\"\n",
            "# guess,exact,misplaced\n# guess exact misplaced\n682 1 0\n042 0 2\n",
            "guess,reply\n682,B\n042,\"0,2\"\n",
            "| guess | bulls | cows |\n|---|---|---|\n| 682 | 1 | 0 |\n| 042 | 0 | 2 |\n",
            "682:1,0\nguess,exact,misplaced\n042,0,2\n",
        ] {
            assert_eq!(read(text), Ok(clean.clone()), "{text}");
        }
    }

    #[test]
    fn every_encoding_reads_the_same() {
        for mark in ["\u{feff}", ""] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<_> = [mark, CLEAN].concat().encode_utf16().flat_map(order).collect();
                assert_eq!(read(bytes), read(CLEAN));
            }
        }
        assert_eq!(read([b"R\xe4tsel\x85 1\n", CLEAN.as_bytes()].concat()), read(CLEAN));
    }

    #[test]
    fn an_error_names_the_line_and_the_cause() {
        let below_header = |rows: &str| format!("A title\nguess,exact,misplaced,note\n\n{rows}");
        for (text, message) in [
            (CLEAN.replace("042", "42"), "f, line 3: 42 has 2 of the 3 digits"),
            (below_header("682,1,0\n# a\n206,,2"), "f, line 6: The exact cell is empty"),
            (below_header("682,1,0,\"a\nb\"\n206,x,2"), "f, line 6: \"x\" is not a count"),
            (below_header("682,#N/A,0"), "f, line 4: \"#N/A\" is not a count"),
            (below_header("682,1,0\n614,0,1\nTotal,1,1"), "f, line 6: T is not a color"),
            (below_header("6,8,2,1,0"), "f, line 4: That row has more cells"),
            (below_header("682,1,0,\"open\n206,0,2"), "f, line 4: A quote is never closed"),
            (below_header("5.61619E+15,2,0"), "f, line 4: A spreadsheet has rounded"),
            ("PK\u{3}\u{4}".to_owned(), "Save it as CSV"),
            ("682:1,0\0\0\0".to_owned(), "not a text file"),
        ] {
            let error = read(&text).unwrap_err();
            assert!(error.contains(message), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn no_bytes_panic(header: bool, tail in "[0-2,;\"\n\r #=é]{0,24}", noise: Vec<u8>) {
            let _ = read([if header { CLEAN } else { "" }, &tail].concat());
            let _ = read(noise);
        }
    }
}
