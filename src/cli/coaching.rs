//! What the coach says, as lines of text.

use std::io::{self, Write};

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::failure::Failure;
use crate::budget::Stopped;
use crate::coach::{Certainty, CoachError, HintStep};
use crate::rules::{Board, Scoring, Settings};
use crate::session::coaching::{ExplanationView, HintView, NotebookView, ReviewView, TurnView};
use crate::text::figures::{bar, count, signed};

const LINE_WIDTH: usize = 79;
const BAR_WIDTH: usize = 12;

impl From<CoachError> for Failure {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::NothingFits => Self::input(error),
            CoachError::Stopped(Stopped::Cancelled) => Self::Interrupted,
            CoachError::Stopped(_) => Self::resource(error),
        }
    }
}

/// Writes `text` after `label`, broken between words and indented to clear the label.
pub(crate) fn write_wrapped(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(display_width(label));
    let options = Options::new(LINE_WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}

pub(crate) fn write_hint(out: &mut dyn Write, hint: &HintView) -> io::Result<()> {
    let number = match hint.step {
        HintStep::Clue => 1,
        HintStep::Fact => 2,
        HintStep::Guess => 3,
    };
    write_wrapped(out, &format!("Hint {number} of 3: "), &hint.text)
}

pub(crate) fn write_explanation(
    out: &mut dyn Write,
    explanation: &ExplanationView,
) -> io::Result<()> {
    for (number, step) in (1..).zip(&explanation.steps) {
        write_wrapped(out, &format!("{:>5} ", format!("({number})")), step)?;
    }
    write_wrapped(out, "", &explanation.conclusion)
}

pub(crate) fn write_notebook(
    out: &mut dyn Write,
    board: &Board,
    notebook: &NotebookView,
) -> io::Result<()> {
    writeln!(out, "Still possible in each place:")?;
    for (number, possible) in (1..).zip(&notebook.possible) {
        let cell = |(color, symbol): (u8, &char)| {
            let symbol = symbol.to_string();
            let shown = if possible.contains(&color) { &symbol } else { "." };
            format!(
                " {shown}{}",
                " ".repeat(display_width(&symbol).saturating_sub(display_width(shown)))
            )
        };
        let row: String = (0..).zip(board.palette().symbols()).map(cell).collect();
        writeln!(out, "{number:>4}:{}", row.trim_end())?;
    }
    if board.word_list().is_some() {
        let mut groups = notebook.by_presence().into_iter();
        return groups
            .try_for_each(|(label, letters)| write_wrapped(out, &format!("{label}: "), &letters));
    }
    writeln!(out, "How many of each:")?;
    let names: Vec<_> =
        (0..board.colors() as u8).map(|color| board.palette().name(color)).collect();
    let width = names.iter().map(|name| display_width(name)).max().unwrap_or(0);
    for (name, count) in names.iter().zip(&notebook.colors) {
        let range = match (count.least, count.most) {
            (_, 0) => "none".to_owned(),
            (least, most) if least == most => format!("exactly {least}"),
            (least, most) => format!("{least} to {most}"),
        };
        writeln!(out, "   {name}:{} {range}", " ".repeat(width - display_width(name)))?;
    }
    if !notebook.exact {
        writeln!(out, "The search was cut short, so the clues may rule out more.")?;
    }
    Ok(())
}

pub(crate) fn write_review(
    out: &mut dyn Write,
    settings: &Settings,
    review: &ReviewView,
) -> io::Result<()> {
    let about = if review.par_rating == Certainty::Estimate { "about " } else { "" };
    writeln!(
        out,
        "Par is {about}{:.2}: the guesses that perfect play needs, on average.\n",
        review.par
    )?;
    if let Some(first) = review.turns.first() {
        let header = ["", "Guess", "Reply", "Codes left", "", "Loss", "Luck", "Rating", "Best"];
        let mut start = [const { String::new() }; COLUMNS];
        start[3] =
            count(first.before, first.counts_exact || settings.board.size() == first.before.into());
        start[4] = bar(first.before, first.before, BAR_WIDTH);
        let turns = (1..)
            .zip(&review.turns)
            .map(|(number, turn)| row(settings, number, turn, first.before));
        write_table(
            out,
            &[header.map(String::from), start].into_iter().chain(turns).collect::<Vec<_>>(),
        )?;
        writeln!(out)?;
    }
    writeln!(out, "{}\n", review.summary)?;
    writeln!(out, "Loss is what a guess cost against the best one, in guesses.")?;
    writeln!(out, "Luck is what its reply saved against an average one.")?;
    if review.turns.iter().any(|turn| !turn.fits) {
        writeln!(out, "* could not have been the secret.")?;
    }
    if review.rating == Certainty::Estimate {
        writeln!(out, "~ is an estimate: too many codes were left to prove it.")?;
    }
    Ok(())
}

const COLUMNS: usize = 9;

fn row(settings: &Settings, number: usize, turn: &TurnView, start: u64) -> [String; COLUMNS] {
    let second = settings.feedback.second_number(turn.reply);
    let rough = if turn.rating == Certainty::Estimate { "~" } else { "" };
    [
        number.to_string(),
        format!("{}{}", turn.guess, if turn.fits { "" } else { "*" }),
        match (turn.reply.letters(), settings.board.scoring()) {
            (Some(letters), _) => letters,
            (_, Scoring::Exact | Scoring::Total) => turn.reply.total().to_string(),
            _ => format!("{},{second}", turn.reply.exact()),
        },
        count(turn.after, turn.counts_exact || turn.reply == settings.board.winning_reply()),
        bar(turn.after, start, BAR_WIDTH),
        format!("{rough}{:.2}", turn.loss),
        format!("{rough}{}", signed(turn.luck)),
        turn.label.to_string(),
        turn.better.map(|guess| settings.board.spell(guess.code())).unwrap_or_default(),
    ]
}

fn write_table(out: &mut dyn Write, rows: &[[String; COLUMNS]]) -> io::Result<()> {
    const NUMERIC: [usize; 4] = [0, 3, 5, 6];
    let width =
        |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: [_; COLUMNS] = std::array::from_fn(width);
    for row in rows {
        let cell = |(column, (text, width)): (usize, (&String, usize))| {
            let padding = " ".repeat(width - display_width(text));
            if NUMERIC.contains(&column) { padding + text } else { format!("{text}{padding}") }
        };
        let cells: Vec<_> = row.iter().zip(widths).enumerate().map(cell).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_wraps_under_its_label() {
        let mut out = Vec::new();
        write_wrapped(&mut out, " 1. ", &["word"; 20].join(" ")).unwrap();
        let expected = format!(" 1. {}\n    {}\n", ["word"; 15].join(" "), ["word"; 5].join(" "));
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
