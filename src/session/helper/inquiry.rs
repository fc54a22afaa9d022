//! The one path from clues as they were given to the helper's answer.

use serde::{Deserialize, Serialize};

use super::report::ReportView;
use crate::budget::{Budget, Stopped};
use crate::coach::CoachError;
use crate::notation::{ClueList, ClueText, ParseError, clues_in_file};
use crate::rules::{Clue, Guess, Setup};
use crate::session::coaching::{self, ExplanationView};
use crate::solve::{Question, Verdict};
use crate::strategy::Tree;
use crate::text::setup::Audience;

/// Clues as a clue file has them. What the setup leaves open is taken from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Clues {
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Setup>", optional))]
    pub(super) setup: Setup,
    pub(super) text: String,
}

/// Text that holds clues, one a line or in a table. Its `name` is for errors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClueFile<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
}

/// Reads the clues of a file, and then those in the `words` of a command line, within
/// the limits on their size and number. What `setup` leaves open is taken from them.
pub(crate) fn read(
    setup: &Setup,
    file: Option<ClueFile<'_>>,
    words: &[String],
) -> Result<ClueList, ParseError> {
    let texts = file.map(|file| clues_in_file(file.name, file.bytes));
    let mut texts = texts.transpose()?.unwrap_or_default();
    texts.extend(ClueText::from_arguments(words));
    setup.read_clues(&texts)
}

/// Clues, and how to answer them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inquiry<'a> {
    pub(crate) list: &'a ClueList,
    /// How many codes to show.
    pub(crate) limit: usize,
    /// A strategy for the clues' board, to take the next guess from.
    pub(crate) strategy: Option<&'a Tree>,
    pub(crate) audience: Audience,
}

impl Inquiry<'_> {
    /// Fails only if `budget` ends with no code found and no proof that none fits.
    pub(crate) fn report(&self, budget: &Budget<'_>) -> Result<ReportView, Stopped> {
        let question = Question { limit: self.limit, ..Question::from(self.list) };
        let mut verdict = Verdict::new(&question, budget)?;
        if let Some(tree) = self.strategy {
            verdict.follow(&question.board, question.clues, planned_guess(tree, question.clues));
        }
        Ok(ReportView::new(&question, &verdict, self.audience))
    }
}

/// What the clues prove, step by step.
pub(crate) fn explain(list: &ClueList, budget: &Budget<'_>) -> Result<ExplanationView, CoachError> {
    coaching::explain(&list.settings.board, &list.clues, budget)
}

/// What the tree plays after `clues`, unless they have left it.
fn planned_guess(tree: &Tree, clues: &[Clue]) -> Option<Guess> {
    let node = clues.iter().try_fold(tree.root(), |node, clue| match clue.reply {
        _ if clue.guess != node.guess() => None,
        reply if reply == tree.board().winning_reply() => Some(node),
        reply => node.after(reply),
    });
    node.map(|node| node.guess())
}
