//! The page's strategy explorer: builds a strategy, in a form that a page can walk.

use serde::{Deserialize, Serialize};

use super::{BoardView, Refusal, RefusalKind, Response, words};
use crate::budget::Budget;
use crate::rules::{Board, Reply, Setup};
use crate::strategy::{self, Method, Node, Plan, StrategyError, Summary};
use crate::text::grouped;

/// A larger tree is more than a page can take in without a pause.
const MAX_CODES: u64 = 50_000;
/// What a phone's browser can spare.
const MEMORY: u64 = 256 << 20;
const DEFAULT_SECONDS: u32 = 10;

/// The options of `pegwise strategy` that the page offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    #[serde(default)]
    setup: Setup,
    method: Method,
    opening: Option<String>,
    max_depth: Option<usize>,
    #[serde(default)]
    consistent_only: bool,
    /// How long the `best` method searches.
    seconds: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StrategyView {
    board: BoardView,
    method: Method,
    #[serde(flatten)]
    summary: Summary,
    proven_optimal: bool,
    /// Every reply of the board, for the nodes to refer to by index.
    replies: Vec<ReplyView>,
    /// One [`Line`] of JSON a node, the opening last. It is text so that a page has to
    /// parse only the nodes that it shows.
    nodes: String,
    /// What `pegwise strategy --out` writes.
    file: String,
}

#[derive(Clone, Debug, Serialize)]
struct ReplyView {
    exact: usize,
    misplaced: usize,
    text: String,
}

/// A node's guess; whether that can win; the codes, total and worst case from there on;
/// and for each losing reply, its index and the line that it leads to.
type Line = (String, bool, u64, u64, usize, Vec<(usize, usize)>);

impl Order {
    /// The seconds after which the search is to hand in what it has.
    pub(super) fn seconds(&self) -> Option<f64> {
        (self.method == Method::Best).then(|| self.seconds.unwrap_or(DEFAULT_SECONDS).into())
    }

    pub(super) fn build(&self, budget: &Budget<'_>) -> Result<Response, Refusal> {
        let settings = self.setup.check()?;
        let board = &settings.board;
        let built = strategy::build(board, &self.plan(board)?, budget).map_err(|e| match e {
            StrategyError::Stopped(_) => Refusal::new(RefusalKind::Stopped, e),
            _ => Refusal::input(e),
        })?;
        let replies: Vec<Reply> = board.replies().collect();
        let mut lines = Vec::new();
        write_lines(board, &replies, built.tree.root(), &mut lines);
        let reply_view = |&reply: &Reply| ReplyView {
            exact: reply.exact(),
            misplaced: reply.misplaced(),
            text: words::reply(&settings, reply),
        };
        Ok(Response::Strategy(Box::new(StrategyView {
            board: BoardView::new(settings),
            method: self.method,
            summary: built.tree.summary(),
            proven_optimal: built.proven_optimal,
            replies: replies.iter().map(reply_view).collect(),
            nodes: lines.join("\n"),
            file: serde_json::to_string(&built.tree).expect("a tree is plain data"),
        })))
    }

    fn plan(&self, board: &Board) -> Result<Plan, Refusal> {
        if board.size() > MAX_CODES.into() {
            return Err(Refusal::input(format_args!(
                "The explorer takes boards of up to {} codes. Use fewer pegs or colors, or \
                 `pegwise strategy`, which takes far larger ones.",
                grouped(MAX_CODES)
            )));
        }
        let opening = self.opening.as_deref().map(|text| board.parse_code(text)).transpose();
        let opening = opening.map_err(|error| Refusal::input(error.at("The opening")))?;
        Ok(Plan {
            opening: opening.map(Into::into),
            max_depth: self.max_depth,
            consistent_only: self.consistent_only,
            memory: MEMORY,
            ..Plan::new(self.method)
        })
    }
}

/// Writes the nodes below `node` and then `node` itself, whose line it returns.
fn write_lines(board: &Board, replies: &[Reply], node: &Node, lines: &mut Vec<String>) -> usize {
    let branch = |(reply, next)| {
        (replies.partition_point(|&lower| lower < reply), write_lines(board, replies, next, lines))
    };
    let branches = node.replies().map(branch).collect();
    let Summary { codes, total, worst, .. } = node.summary();
    let line: Line = (board.spell(node.guess().code()), node.fits(), codes, total, worst, branches);
    lines.push(serde_json::to_string(&line).expect("a line is plain data"));
    lines.len() - 1
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::strategy::Tree;

    fn build(order: serde_json::Value) -> Result<Response, Refusal> {
        serde_json::from_value::<Order>(order).unwrap().build(&Budget::unlimited())
    }

    #[test]
    fn walking_the_lines_finds_every_secret_in_the_stated_total() {
        let Ok(Response::Strategy(view)) = build(json!({ "method": "knuth" })) else { panic!() };
        let lines: Vec<Line> =
            view.nodes.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
        let board = Board::classic();
        let mut total = 0;
        for secret in board.codes() {
            let mut line = lines.last();
            while let Some((guess, .., branches)) = line {
                total += 1;
                let reply = board.score(secret, board.parse_code(guess).unwrap().into());
                let is_given = |ReplyView { exact, misplaced, .. }: &ReplyView| {
                    (*exact, *misplaced) == (reply.exact(), reply.misplaced())
                };
                let branch = branches.iter().find(|&&(index, _)| is_given(&view.replies[index]));
                assert_eq!(branch.is_none(), reply == board.winning_reply());
                line = branch.map(|&(_, next)| &lines[next]);
            }
        }
        assert_eq!((total, view.summary.total), (5801, 5801));
        assert_eq!(Tree::from_json(view.file.as_bytes()).unwrap().summary(), view.summary);
    }

    #[test]
    fn a_large_board_or_a_bad_opening_is_refused_by_name() {
        let refusal = |order| build(order).unwrap_err().message;
        assert!(
            refusal(json!({ "method": "knuth", "setup": { "board": "16x16" } })).contains("50,000")
        );
        assert!(refusal(json!({ "method": "knuth", "opening": "RR" })).starts_with("The opening"));
    }
}
