//! The page's three requests about a list of clues.

use super::inquiry::{ClueFile, Clues, Inquiry, explain, read};
use crate::budget::Budget;
use crate::notation::ClueList;
use crate::session::{BoardView, Refusal, RefusalKind, Response, RowView};
use crate::text::setup::Audience;
use crate::text::solve::UNDECIDED;

const CODES_SHOWN: usize = 60;

impl Clues {
    fn list(&self) -> Result<ClueList, Refusal> {
        let file = ClueFile { name: "Your clues", bytes: self.text.as_bytes() };
        Ok(read(&self.setup, Some(file), &[])?)
    }

    /// How the clues are read. This takes no search.
    pub(crate) fn read(&self) -> Result<Response, Refusal> {
        let ClueList { settings, clues, .. } = self.list()?;
        let rows = clues.iter().map(|&clue| RowView::new(&settings, clue)).collect();
        Ok(Response::Clues { board: Box::new(BoardView::new(settings)), rows })
    }

    pub(crate) fn solve(&self, budget: &Budget<'_>) -> Result<Response, Refusal> {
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

    pub(crate) fn explain(&self, budget: &Budget<'_>) -> Result<Response, Refusal> {
        Ok(Response::Explained(explain(&self.list()?, budget)?))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::rules::Setup;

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
    fn another_rule_is_a_setup_and_no_sentence_names_an_option() {
        let text = "6433:1,2\n5363:0,2\n4231:2,2\n4132:1,3";
        let report = json(clues(text).solve(&Budget::unlimited()));
        let sentence =
            "If your game counts every peg whose color is in the code, 1 code fits: 1234.";
        let rule = &report["other_rules"][0];
        assert_eq!(rule["option"], "--scoring lenient");
        assert_eq!(rule["label"], "Use lenient scoring");
        assert_eq!(rule["text"], sentence);
        assert_eq!(report["text"]["other_rules"], json!([sentence]));
        assert!(!report["text"].to_string().contains("--"), "{report}");

        let setup = serde_json::from_value(rule["setup"].clone()).unwrap();
        let mended = json(Clues { setup, ..clues(text) }.solve(&Budget::unlimited()));
        assert_eq!(mended["codes"], json!(["1234"]));
    }

    #[test]
    fn no_refusal_names_an_option_or_a_command() {
        for text in ["738: 0", "1122:3,3", "RGBP:1,0"] {
            let message = clues(text).read().unwrap_err().to_string();
            assert!(!message.contains("--"), "{message}");
        }
        let stopped = clues("1122:1,0").solve(&Budget::steps(0)).unwrap_err();
        assert_eq!(stopped.kind, RefusalKind::Stopped);
        assert!(!stopped.to_string().contains("pegwise"), "{stopped}");
    }

    #[test]
    fn a_bad_clue_is_bad_input() {
        assert_eq!(clues("1122:9,9").read().unwrap_err().kind, RefusalKind::Input);
    }
}
