//! The other rules under which some code would fit.

use super::limits::Limits;
use super::listing::find;
use super::question::Question;
use super::survey::{Count, Survey};
use crate::budget::Budget;
use crate::rules::{Board, Clue, Code, Feedback, MAX_COLORS, Palette, Scoring, Setup};

/// The work on whether anything fits under one other rule.
const RULE_STEPS: u64 = 400_000_000;

/// A rule under which some codes fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OtherRule {
    /// Only what differs from the rules that were assumed.
    pub(crate) change: Setup,
    /// The board after that change.
    pub(crate) board: Board,
    pub(crate) count: Count,
    /// One of the codes that then fit.
    pub(crate) example: Code,
}

/// One way in which the user's game may differ from what was assumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variation {
    Repeats,
    Scoring(Scoring),
    Feedback(Feedback),
    Palette(Palette),
}

impl Variation {
    fn change(self) -> Setup {
        let none = Setup::default();
        match self {
            Self::Repeats => Setup { repeats: Some(true), ..none },
            Self::Scoring(scoring) => Setup { scoring: Some(scoring), ..none },
            Self::Feedback(feedback) => Setup { feedback: Some(feedback), ..none },
            Self::Palette(palette) if palette.is_built_in() => {
                Setup { colors: Some(palette.symbols().len()), ..none }
            }
            Self::Palette(palette) => Setup { palette: Some(palette.to_string()), ..none },
        }
    }

    /// The board and the clues as this rule would have them, if it can have them at all.
    fn apply(self, question: &Question<'_>) -> Option<(Board, Vec<Clue>)> {
        let (board, clues) = (question.board, question.clues.to_vec());
        Some(match self {
            Self::Repeats => (board.with_repeats(true).ok()?, clues),
            Self::Scoring(scoring) => (board.with_scoring(scoring), clues),
            Self::Palette(palette) => {
                let wider = Board::with_palette(board.pegs(), palette).ok()?;
                (wider.with_scoring(board.scoring()).with_repeats(board.repeats()).ok()?, clues)
            }
            Self::Feedback(feedback) => {
                let reread = |Clue { guess, reply }| {
                    let second = question.feedback.second_number(reply);
                    let reply =
                        board.reply(reply.exact(), feedback.misplaced(reply.exact(), second)?)?;
                    Some(Clue { guess, reply })
                };
                (board, clues.into_iter().map(reread).collect::<Option<_>>()?)
            }
        })
    }

    fn try_on(self, question: &Question<'_>, budget: &Budget<'_>) -> Option<OtherRule> {
        let (board, clues) = self.apply(question)?;
        let allowance = budget.allowance(RULE_STEPS);
        let example = find(&board, &clues, &Limits::none(&board), &allowance).ok()??;
        let count = match Survey::new(&board, &clues, &allowance) {
            Ok(survey) => Count { codes: survey.count, is_exact: survey.count_exact },
            Err(_) => Count { codes: 1, is_exact: false },
        };
        Some(OtherRule { change: self.change(), board, count, example })
    }
}

/// The rules under which some code fits. Of the larger palettes, only the smallest.
pub(super) fn other_rules(question: &Question<'_>, budget: &Budget<'_>) -> Vec<OtherRule> {
    let board = &question.board;
    let repeats = (!board.repeats()).then_some(Variation::Repeats);
    let scorings = Scoring::COUNTED.into_iter().filter(|&scoring| scoring != board.scoring());
    let feedback = question.bare_replies.then_some(Variation::Feedback(match question.feedback {
        Feedback::Misplaced => Feedback::Total,
        Feedback::Total => Feedback::Misplaced,
    }));
    let rules = repeats.into_iter().chain(feedback).chain(scorings.map(Variation::Scoring));
    let mut found: Vec<_> = rules.filter_map(|rule| rule.try_on(question, budget)).collect();
    // Where colors repeat, one color that no guess has does the work of any number.
    let most_added = if board.repeats() { 1 } else { board.pegs() };
    let mut palettes = wider_palettes(board.palette()).take(most_added);
    found.extend(palettes.find_map(|palette| Variation::Palette(palette).try_on(question, budget)));
    found
}

/// The palette with one more color, then two, and so on.
fn wider_palettes(palette: &Palette) -> impl Iterator<Item = Palette> {
    let spares = match Palette::built_in(MAX_COLORS) {
        Ok(built_in) if !palette.is_digits() => built_in.to_string(),
        _ => "1234567890".to_owned(),
    };
    let mut symbols = palette.to_string();
    let spares: Vec<_> = spares.chars().filter(|&spare| !symbols.contains(spare)).collect();
    spares.into_iter().map_while(move |spare| {
        symbols.push(spare);
        Palette::new(&symbols).ok()
    })
}
