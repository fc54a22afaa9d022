//! What the marks of a reply mean, under the rule in play.

use serde::Serialize;

use crate::rules::{Feedback, Scoring, Settings};

/// One of the counts that a reply shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Mark {
    Exact,
    Misplaced,
    Total,
}

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Misplaced => "misplaced",
            Self::Total => "total",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LegendLine {
    pub(crate) mark: Mark,
    /// "right color, right place"
    pub(crate) text: &'static str,
}

/// The counts that a reply has, in the order that it gives them.
pub(crate) fn legend(settings: &Settings) -> Vec<LegendLine> {
    let second = match (settings.board.scoring(), settings.feedback) {
        (Scoring::Exact, _) => None,
        (Scoring::Standard, Feedback::Misplaced) => {
            Some((Mark::Misplaced, "right color, wrong place"))
        }
        (Scoring::Standard, Feedback::Total) => Some((Mark::Total, "right color, in any place")),
        (Scoring::Lenient, Feedback::Misplaced) => {
            Some((Mark::Misplaced, "every other peg whose color is anywhere in the code"))
        }
        (Scoring::Lenient, Feedback::Total) => {
            Some((Mark::Total, "every peg whose color is anywhere in the code"))
        }
    };
    let lines = [(Mark::Exact, "right color, right place")].into_iter().chain(second);
    lines.map(|(mark, text)| LegendLine { mark, text }).collect()
}
