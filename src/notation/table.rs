//! Clues in columns under a header: CSV, TSV and their kin.

use super::chars::plain;
use super::error::{ParseFault, Quote};
use super::lines::{ByLine, FileLine, without_comment};
use super::reply::CountLabel;

const DELIMITERS: [char; 5] = ['\t', ';', ',', '|', ' '];

/// Which column holds what. Any others are notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ClueTable {
    delimiter: char,
    names: Vec<String>,
    guess: usize,
    reply: ReplyColumns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReplyColumns {
    /// One cell, in any spelling.
    Text(usize),
    Counts {
        exact: usize,
        second: Option<usize>,
        is_total: bool,
    },
}

impl ClueTable {
    /// The table that `line` is the header of, if it is one.
    pub(super) fn new(line: &str) -> Option<Self> {
        let lower = line.to_lowercase();
        let names_a_guess = lower.contains("guess") || lower.contains("code");
        DELIMITERS.into_iter().filter(|_| names_a_guess).find_map(|d| Self::split_at(&lower, d))
    }

    fn split_at(line: &str, delimiter: char) -> Option<Self> {
        let cells = line.split(delimiter).map(unquoted);
        let names: Vec<_> = cells.filter(|name| delimiter != ' ' || !name.is_empty()).collect();
        // A column may be called `#`. Anything more is a comment.
        if names.first()?.strip_prefix('#').is_some_and(|rest| !rest.is_empty()) {
            return None;
        }
        let named = |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
        let labelled = |label| {
            let is_it = |name: &str| CountLabel::of(name.trim_end_matches(" pegs")) == Some(label);
            names.iter().position(|name| name.len() > 1 && is_it(name))
        };
        let guess = named(&["guess", "guesses"]).or_else(|| named(&["code"]))?;
        let (exact, either) = (labelled(CountLabel::Exact), labelled(CountLabel::Either));
        let reply = match exact.or(either) {
            Some(first) => {
                let misplaced =
                    labelled(CountLabel::Misplaced).or(either.filter(|_| exact.is_some()));
                let second = misplaced.or(labelled(CountLabel::Total));
                ReplyColumns::Counts { exact: first, second, is_total: misplaced != second }
            }
            None => ReplyColumns::Text(named(&["reply", "feedback"])?),
        };
        // A sentence or a history line may hold the same words.
        let known =
            |name: &String| name == "guess" || name == "reply" || CountLabel::of(name).is_some();
        (delimiter != ' ' || names.iter().all(known)).then_some(Self {
            delimiter,
            names,
            guess,
            reply,
        })
    }

    /// Each row as the text of a clue, with its line number.
    pub(super) fn clues(&self, lines: &[FileLine<'_>]) -> ByLine<String> {
        let mut clues = Vec::new();
        for (number, (line, cells)) in self.rows(lines)? {
            let is_rule = |cell: &String| cell.chars().all(|c| c == '-' || c == ':');
            if cells.iter().all(is_rule) || Self::new(line).as_ref() == Some(self) {
                continue;
            }
            let is_one_cell = cells[1..].iter().all(String::is_empty);
            let is_plain = is_one_cell || cells[0].contains(':') && self.guess == 0;
            let text = match is_plain {
                true => without_comment(line).to_owned(),
                false => self.clue(&cells).map_err(|fault| (number, fault))?,
            };
            clues.push((number, text));
        }
        Ok(clues)
    }

    /// The first line of each row, and its cells.
    fn rows<'a>(&self, lines: &[FileLine<'a>]) -> ByLine<(&'a str, Vec<String>)> {
        // The quote that ends a cell of several lines may stand on one that looks empty.
        let mut is_open = false;
        let is_kept = |line: &FileLine<'_>| {
            let toggles = line.text.matches('"').count() % 2 == 1;
            let is_kept = line.has_content() || is_open && toggles && self.delimiter != ' ';
            is_open ^= is_kept && toggles;
            is_kept
        };
        let lines: Vec<_> = lines.iter().copied().filter(is_kept).collect();
        if self.delimiter == ' ' {
            let cells = |text| without_comment(text).split_whitespace().map(unquoted).collect();
            return Ok(lines
                .iter()
                .map(|&line| (line.number, (line.text, cells(line.text))))
                .collect());
        }
        let text = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(self.delimiter as u8);
        let mut rows = Vec::new();
        let mut at = 0;
        // From memory, with rows of any length, and cut only at ASCII, a record cannot fail.
        for record in reader.from_reader(text.as_bytes()).into_records().flatten() {
            let spanned = &lines[at..][..=record.as_slice().matches('\n').count()];
            let quotes: usize = spanned.iter().map(|line| line.text.matches('"').count()).sum();
            if spanned.len() > 1 && quotes % 2 == 1 {
                return Err((spanned[0].number, ParseFault::OpenQuote));
            }
            let cells = record.iter().map(unquoted).collect();
            rows.push((spanned[0].number, (spanned[0].text, cells)));
            at += spanned.len();
        }
        Ok(rows)
    }

    fn clue(&self, cells: &[String]) -> Result<String, ParseFault> {
        let extra = cells.iter().skip(self.names.len()).find(|cell| !cell.is_empty());
        if extra.is_some_and(|cell| !cell.starts_with('#')) {
            return Err(ParseFault::ExtraCells);
        }
        let cell = |column: usize| {
            let cell = cells.get(column).and_then(|cell| cell.split(" #").next()).unwrap_or("");
            let empty = || ParseFault::EmptyCell(Quote::new(&self.names[column]));
            Some(cell.trim()).filter(|cell| !cell.is_empty()).ok_or_else(empty)
        };
        let count = |column| {
            let cell = cell(column)?;
            count_in(cell).ok_or_else(|| ParseFault::Count(Quote::new(cell)))
        };
        let guess = cell(self.guess)?;
        if is_rounded(guess) {
            return Err(ParseFault::Rounded(Quote::new(guess)));
        }
        let reply = match self.reply {
            ReplyColumns::Text(column) => cell(column)?.to_owned(),
            ReplyColumns::Counts { exact, second: None, .. } => count(exact)?.to_string(),
            ReplyColumns::Counts { exact, second: Some(total), is_total: true } => {
                format!("{} exact {} total", count(exact)?, count(total)?)
            }
            ReplyColumns::Counts { exact, second: Some(second), is_total: false } => {
                format!("{},{}", count(exact)?, count(second)?)
            }
        };
        Ok(format!("{} -> {reply}", guess.strip_suffix(".0").unwrap_or(guess)))
    }
}

/// A cell without its padding, or the `="042"` and `'042` that keep a leading zero.
fn unquoted(cell: &str) -> String {
    let cell: String = plain(cell).collect();
    cell.trim_matches(|c: char| c.is_whitespace() || "=\"'“”".contains(c)).to_owned()
}

/// `2`, or the `2.0` and `2,0` that a column of floats holds.
fn count_in(cell: &str) -> Option<u8> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    Some(number as u8).filter(|&count| f64::from(count) == number)
}

/// `5.61619E+15`, with a decimal point or a comma.
fn is_rounded(cell: &str) -> bool {
    cell.to_lowercase().contains("e+") && cell.replace(',', ".").parse::<f64>().is_ok()
}
