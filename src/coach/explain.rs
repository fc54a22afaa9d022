//! A worked solution: what the clues prove, step by step.

use super::error::CoachError;
use super::evidence::{Citations, Fact, Findings, Fitting};
use super::listed::sift;
use super::reason::{Claim, Deduction, Difficulty, Inference, Reasoner};
use crate::budget::{Budget, Stopped, unless_out_of_steps};
use crate::rules::{Board, Clue};
use crate::solve::is_listable;

const REASON_STEPS: u64 = 1_000_000_000;
/// For finding the code, and for proving each citation minimal.
const SEARCH_STEPS: u64 = 20_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// Easiest first. One may make several claims.
    pub(crate) steps: Vec<Deduction>,
    /// The steps' claims in order, for as long as the search for their citations lasted.
    facts: Vec<Fact>,
    /// The codes that are left after the last step.
    pub(crate) fitting: Fitting,
}

impl Explanation {
    pub(crate) fn new(
        board: &Board,
        clues: &[Clue],
        budget: &Budget<'_>,
    ) -> Result<Self, CoachError> {
        let search = budget.allowance(SEARCH_STEPS);
        let (steps, fitting) = if board.word_list().is_some() {
            let (steps, words) = sift(board, clues, &search)?;
            (steps, Fitting::Few(words))
        } else {
            let findings = Findings::glance(board, clues, &search)?;
            let findings = findings.settle(board, clues, &budget.allowance(REASON_STEPS))?;
            (argue(board, clues, &findings, budget)?, findings.fitting)
        };
        let mut citations = Citations::new(board, clues);
        let claims = steps
            .iter()
            .flat_map(|step| step.deduction.claims.iter().map(move |&claim| (claim, step)));
        // The steps stand without their citations, so even a cancelled search keeps them.
        let facts =
            claims.map_while(|(claim, step)| citations.cite(claim, step, &search).ok()).collect();
        let steps = steps.into_iter().map(|step| step.deduction).collect();
        Ok(Self { steps, facts, fitting })
    }

    /// The steps one fact at a time, each with the step that it belongs to.
    pub(crate) fn facts(&self) -> impl Iterator<Item = (&Fact, &Deduction)> {
        self.facts
            .iter()
            .zip(self.steps.iter().flat_map(|step| step.claims.iter().map(move |_| step)))
    }

    /// False if the search ended before it had a minimal citation for every fact.
    pub(crate) fn has_every_fact(&self) -> bool {
        self.facts.len() == self.steps.iter().map(|step| step.claims.len()).sum::<usize>()
    }
}

/// Reasons as far as reason goes, and bridges any gap with what the search found.
fn argue(
    board: &Board,
    clues: &[Clue],
    findings: &Findings,
    budget: &Budget<'_>,
) -> Result<Vec<Inference>, Stopped> {
    let reasoning = budget.allowance(REASON_STEPS);
    let mut reasoner = Reasoner::new(board, clues, findings.examples, &reasoning);
    loop {
        let is_stuck = unless_out_of_steps(reasoner.run(Difficulty::Hard))?.is_some();
        let known = *reasoner.known();
        let is_news = |&claim: &Claim| {
            findings.known.holds(claim)
                && (matches!(claim, Claim::At(..)) || claim.is_out() && !findings.known.is_solved())
        };
        let mut news: Vec<_> = known.open_claims().filter(is_news).collect();
        news.sort_by_key(|&claim| match claim {
            Claim::At(_, position) => position,
            _ => 0,
        });
        if news.is_empty() {
            return Ok(reasoner.steps());
        }
        let mut cited: Vec<_> = (0..clues.len()).collect();
        // On a small board one push is enough to set the reasoning going again.
        if is_stuck && is_listable(board) {
            news.truncate(1);
            cited = Citations::new(board, clues).minimal(news[0], cited, &[], budget)?;
        }
        reasoner.accept(news, cited);
    }
}
