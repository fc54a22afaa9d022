//! The helper: clues from a game elsewhere. It touches no saved game.

mod inquiry;
mod report;

use serde::{Deserialize, Serialize};

pub(crate) use self::inquiry::{ClueFile, Inquiry, read};
pub(crate) use self::report::ReportView;
use super::{BoardView, Refusal, RefusalKind, Response, RowView};
use crate::budget::Budget;
use crate::notation::ClueList;
use crate::rules::Setup;
use crate::text::setup::Audience;
use crate::text::solve::UNDECIDED;

const CODES_SHOWN: usize = 60;

/// Clues as a clue file has them. What the setup leaves open is taken from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clues {
    #[serde(default)]
    setup: Setup,
    text: String,
}

impl Clues {
    fn list(&self) -> Result<ClueList, Refusal> {
        let file = ClueFile { name: "Your clues", bytes: self.text.as_bytes() };
        Ok(read(&self.setup, Some(file), &[])?)
    }

    /// How the clues are read. This takes no search.
    pub(super) fn read(&self) -> Result<Response, Refusal> {
        let ClueList { settings, clues, .. } = self.list()?;
        let rows = clues.iter().map(|&clue| RowView::new(&settings, clue)).collect();
        Ok(Response::Clues { board: Box::new(BoardView::new(settings)), rows })
    }

    pub(super) fn solve(&self, budget: &Budget<'_>) -> Result<Response, Refusal> {
        let list = &self.list()?;
        let inquiry =
            Inquiry { list, limit: CODES_SHOWN, strategy: None, audience: Audience::Page };
        let report = inquiry.report(budget).map_err(|_| {
            let why =
                format!("The search ran out of time {UNDECIDED}. More clues make it quicker.");
            Refusal::new(RefusalKind::Stopped, why)
        })?;
        Ok(Response::Solved(Box::new(report)))
    }

    pub(super) fn explain(&self, budget: &Budget<'_>) -> Result<Response, Refusal> {
        let ClueList { settings, clues, .. } = self.list()?;
        Ok(Response::Explained(super::coaching::explain(&settings.board, &clues, budget)?))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn clues(text: &str) -> Clues {
        Clues { setup: Setup::default(), text: text.to_owned() }
    }

    fn json(response: Result<Response, Refusal>) -> Value {
        serde_json::to_value(response.unwrap()).unwrap()
    }

    #[test]
    fn the_board_is_taken_from_the_clues() {
        let read = json(clues("682 1 0\n\n614: 0,1").read());
        assert_eq!(read["board"]["setup"]["palette"], "0123456789");
        assert_eq!(read["rows"][1]["guess"]["text"], "614");
        assert_eq!(read["rows"][1]["reply"], "0 exact, 1 misplaced");
    }

    #[test]
    fn clues_that_nothing_fits_get_repairs() {
        let report = json(clues("1122:1,1\n1134:3,0\n3564:0,2").solve(&Budget::unlimited()));
        assert_eq!((&report["type"], &report["count"]), (&json!("solved"), &json!(0)));
        assert_eq!(report["repairs"].as_array().unwrap().len(), 13);
    }

    #[test]
    fn a_bad_clue_is_bad_input() {
        assert_eq!(clues("1122:9,9").read().unwrap_err().kind, RefusalKind::Input);
    }
}
