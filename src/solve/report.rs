//! The helper's whole answer to a list of clues, as data and as sentences.

use serde::Serialize;

use super::conflict::Conflict;
use super::listing::MAX_LISTED;
use super::repairs::{other_rules, repairs};
use super::{Survey, advise, codes_that_fit, why_impossible, wording};
use crate::budget::{Budget, Stopped};
use crate::notation::ClueList;
use crate::rules::{Board, Clue, Feedback, Guess};

/// The work of finding the first codes in palette order among too many to list.
const ORDER_STEPS: u64 = 150_000_000;
const ORDER_STEPS_A_CODE: u64 = 10_000;
/// The work on whether single clues can happen at all.
const IMPOSSIBLE_STEPS: u64 = 500_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub(crate) board: Board,
    pub(crate) clues: &'a [Clue],
    /// How replies are worded.
    pub(crate) feedback: Feedback,
    /// Whether the user may have meant the second number of every reply the other way.
    pub(crate) bare_replies: bool,
    /// How many codes to show.
    pub(crate) limit: usize,
}

impl<'a> Question<'a> {
    pub(crate) const DEFAULT_LIMIT: usize = 20;

    pub(crate) fn new(board: Board, clues: &'a [Clue], feedback: Feedback) -> Self {
        Self { board, clues, feedback, bare_replies: true, limit: Self::DEFAULT_LIMIT }
    }
}

impl<'a> From<&'a ClueList> for Question<'a> {
    fn from(ClueList { settings, clues, bare_replies }: &'a ClueList) -> Self {
        Self { bare_replies: *bare_replies, ..Self::new(settings.board, clues, settings.feedback) }
    }
}

/// Its JSON is what `pegwise solve --json` prints. Clues are numbered from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Report {
    pub(crate) board: Board,
    pub(crate) clues: Vec<ClueRow>,
    pub(crate) count: u64,
    pub(crate) count_exact: bool,
    pub(crate) count_estimate: Option<f64>,
    pub(crate) codes: Vec<String>,
    /// False if `codes` fit, but the search could not show that none comes before them.
    pub(crate) codes_are_first: bool,
    pub(crate) next: Option<String>,
    #[serde(skip)]
    pub(crate) next_guess: Option<Guess>,
    /// Whether `next` cannot win.
    pub(crate) next_is_probe: bool,
    /// The best guess that can win: `next` itself, unless that is a probe.
    pub(crate) next_that_fits: Option<String>,
    #[serde(flatten)]
    pub(crate) diagnosis: Diagnosis,
    pub(crate) text: Sentences,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct ClueRow {
    pub(crate) guess: String,
    pub(crate) exact: usize,
    pub(crate) misplaced: usize,
    pub(crate) left: Option<u64>,
}

/// All empty while some code fits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Diagnosis {
    pub(crate) conflict: Vec<usize>,
    pub(crate) repairs: Vec<RepairRow>,
    pub(crate) other_rules: Vec<RuleRow>,
    /// The search ended early: a smaller conflict or more repairs may exist.
    pub(crate) diagnosis_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct RepairRow {
    pub(crate) clue: usize,
    pub(crate) exact: usize,
    pub(crate) misplaced: usize,
    pub(crate) count: u64,
    #[serde(skip_serializing_if = "is_true")]
    pub(crate) count_exact: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct RuleRow {
    pub(crate) option: String,
    pub(crate) count: u64,
    #[serde(skip_serializing_if = "is_true")]
    pub(crate) count_exact: bool,
}

fn is_true(value: &bool) -> bool {
    *value
}

/// What to tell the user, in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Sentences {
    /// Each clue's reply, as it was read.
    pub(crate) replies: Vec<String>,
    pub(crate) summary: String,
    pub(crate) advice: Vec<String>,
    /// Which clues conflict, or why a reply cannot happen.
    pub(crate) conflict: Vec<String>,
    /// One for each of the report's `other_rules`.
    pub(crate) other_rules: Vec<String>,
    pub(crate) repairs_heading: Option<String>,
    /// One for each of the report's `repairs`.
    pub(crate) repairs: Vec<String>,
}

impl Report {
    /// Fails only if `budget` ends with no code found and no proof that none fits.
    /// If it ends later, the report says what it leaves open.
    pub(crate) fn new(question: &Question<'_>, budget: &Budget<'_>) -> Result<Self, Stopped> {
        let Question { board, clues, .. } = question;
        let impossible = impossible_clues(board, clues, &budget.allowance(IMPOSSIBLE_STEPS));
        let (survey, left) = match impossible.first() {
            Some(&(index, _)) => Survey::ended_by(board, clues, index, budget),
            None => Survey::with_left(board, clues, budget)?,
        };
        let advice = advise(board, clues, &survey, budget);
        let spell = |guess: Guess| board.spell(guess.code());
        let (codes, codes_are_first) = first_codes(question, &survey, budget);
        let row = |(clue, &left): (&Clue, _)| {
            let (exact, misplaced) = (clue.reply.exact(), clue.reply.misplaced());
            ClueRow { guess: spell(clue.guess), exact, misplaced, left }
        };
        let mut report = Self {
            board: *board,
            clues: clues.iter().zip(&left).map(row).collect(),
            count: survey.count.max(codes.len() as u64),
            count_exact: survey.count_exact,
            count_estimate: survey.estimate.map(f64::round),
            codes,
            codes_are_first,
            next: advice.map(|advice| spell(advice.best.guess)),
            next_guess: advice.map(|advice| advice.best.guess),
            next_is_probe: advice.is_some_and(|advice| advice.best_that_fits.is_some()),
            next_that_fits: advice.map(|a| spell(a.best_that_fits.unwrap_or(a.best).guess)),
            diagnosis: Diagnosis::default(),
            text: Sentences {
                replies: clues.iter().map(|clue| wording::reply(question, clue.reply)).collect(),
                summary: wording::summary(board, &survey),
                advice: advice.map(|advice| wording::advice(board, &advice)).unwrap_or_default(),
                ..Sentences::default()
            },
        };
        if survey.codes.is_empty() {
            report.diagnose(question, &impossible, budget);
        }
        Ok(report)
    }

    /// This report, with a strategy's guess as the advice; `None` if the clues have left it.
    pub(crate) fn following(mut self, clues: &[Clue], planned: Option<Guess>) -> Self {
        let Some(can_win) = self.next_that_fits.clone() else { return self };
        let Some(guess) = planned else {
            self.text.advice.insert(0, wording::OFF_STRATEGY.to_owned());
            return self;
        };
        let next = self.board.spell(guess.code());
        self.next_is_probe = !clues.iter().all(|&clue| self.board.fits(guess.code(), clue));
        let instead = self.next_is_probe.then_some(can_win);
        self.text.advice = wording::planned(&next, instead.as_deref());
        self.next_that_fits = instead.or(Some(next.clone()));
        Self { next: Some(next), next_guess: Some(guess), ..self }
    }

    fn diagnose(
        &mut self,
        question: &Question<'_>,
        impossible: &[(usize, String)],
        budget: &Budget<'_>,
    ) {
        let Question { board, clues, .. } = question;
        let conflict = if let Some(&(index, _)) = impossible.first() {
            let reason = |(index, why): &_| format!("Clue {} cannot happen. {why}", index + 1);
            self.text.conflict = impossible.iter().map(reason).collect();
            Conflict { clues: vec![index], is_smallest: true }
        } else {
            let alive = self.clues.iter().take_while(|clue| clue.left != Some(0)).count();
            let conflict = Conflict::new(board, clues, alive + 1, budget);
            self.text.conflict = vec![wording::conflict(&conflict)];
            conflict
        };
        let rules = other_rules(question, budget);
        let (repairs, complete) = repairs(board, clues, &conflict.clues, budget);

        self.text.other_rules = rules.iter().map(wording::other_rule).collect();
        self.text.repairs_heading = Some(wording::repairs_heading(&repairs, complete).to_owned());
        self.text.repairs =
            repairs.iter().map(|repair| wording::repair(question, repair)).collect();
        let repairs = repairs.iter().map(|repair| RepairRow {
            clue: repair.clue + 1,
            exact: repair.reply.exact(),
            misplaced: repair.reply.misplaced(),
            count: repair.count.codes,
            count_exact: repair.count.is_exact,
        });
        let rules = rules.iter().map(|other| RuleRow {
            option: other.rule.option(),
            count: other.count.codes,
            count_exact: other.count.is_exact,
        });
        self.diagnosis = Diagnosis {
            conflict: conflict.clues.iter().map(|index| index + 1).collect(),
            repairs: repairs.collect(),
            other_rules: rules.collect(),
            diagnosis_partial: !(complete && conflict.is_smallest),
        };
    }
}

/// The index of each clue that cannot happen, with the reason.
fn impossible_clues(board: &Board, clues: &[Clue], budget: &Budget<'_>) -> Vec<(usize, String)> {
    let reasons = clues.iter().map_while(|&clue| why_impossible(board, clue, budget).ok());
    reasons.enumerate().filter_map(|(index, why)| Some((index, why?))).collect()
}

/// The codes to show, and whether they are the first in palette order.
fn first_codes(
    &Question { ref board, clues, limit, .. }: &Question<'_>,
    survey: &Survey,
    budget: &Budget<'_>,
) -> (Vec<String>, bool) {
    let limit = limit.min(MAX_LISTED);
    let allowance = budget.allowance(ORDER_STEPS + ORDER_STEPS_A_CODE * limit as u64);
    let first = (!survey.complete).then(|| codes_that_fit(board, clues, limit, &allowance));
    let (codes, are_first) = match &first {
        Some(Ok(first)) => (first, true),
        _ => (&survey.codes, survey.complete),
    };
    (codes.iter().take(limit).map(|&code| board.spell(code)).collect(), are_first)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::random::Random;
    use crate::solve::testing::{brute_force, game};
    use crate::testing::{boards, cases};

    fn plain_repairs(board: &Board, clues: &[Clue]) -> Vec<(usize, usize, usize, u64)> {
        let mut repairs = Vec::new();
        for index in 0..clues.len() {
            for reply in board.replies() {
                let mut changed = clues.to_vec();
                changed[index].reply = reply;
                let count = brute_force(board, &changed).len() as u64;
                repairs.extend((count > 0).then_some((
                    index + 1,
                    reply.exact(),
                    reply.misplaced(),
                    count,
                )));
            }
        }
        repairs
    }

    fn smallest_conflict(board: &Board, clues: &[Clue]) -> Option<usize> {
        let subset = |set: usize| -> Vec<_> {
            (0..clues.len()).filter(|index| set >> index & 1 == 1).map(|i| clues[i]).collect()
        };
        let conflicts =
            (0..1 << clues.len()).map(subset).filter(|s| brute_force(board, s).is_empty());
        conflicts.map(|conflict| conflict.len()).min()
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn agrees_with_brute_force(board in boards(2..=4, 3..=5), seed: u64, turns in 1..7usize, lies in 0..3usize) {
            let clues = game(&board, turns, lies, &mut Random::new(seed));
            let question = Question::new(board, &clues, Feedback::Misplaced);
            let report = Report::new(&question, &Budget::unlimited()).unwrap();
            for (index, clue) in report.clues.iter().enumerate() {
                prop_assert_eq!(clue.left, Some(brute_force(&board, &clues[..=index]).len() as u64));
            }
            let Diagnosis { conflict, repairs, diagnosis_partial, .. } = &report.diagnosis;
            prop_assert!(!diagnosis_partial);
            prop_assert_eq!(conflict.len(), smallest_conflict(&board, &clues).unwrap_or(0));
            prop_assert_eq!(report.next.is_none(), report.count == 0);
            if report.count == 0 {
                let conflict: Vec<_> = conflict.iter().map(|number| clues[number - 1]).collect();
                prop_assert_eq!(brute_force(&board, &conflict), []);
                let mut found: Vec<_> = repairs.iter().map(|r| (r.clue, r.exact, r.misplaced, r.count)).collect();
                found.sort_unstable();
                prop_assert_eq!(found, plain_repairs(&board, &clues));
            }
        }
    }

    #[test]
    fn a_spent_budget_is_never_taken_for_a_proof() {
        let board = Board::new(16, 16).unwrap();
        let clues = game(&board, 18, 0, &mut Random::new(1));
        let question = Question::new(board, &clues, Feedback::Misplaced);
        assert_eq!(Report::new(&question, &Budget::steps(1000)), Err(Stopped::OutOfSteps));
    }
}
