//! What is proven about a strategy, and within which limits.

use super::{counted, grouped, joined};
use crate::strategy::{Built, Plan};

/// `Proven: no strategy that opens with RROO does better.` It names the limits that the
/// strategy was built under, so it stays true wherever it is shown.
pub(crate) fn verdict(plan: &Plan, built: &Built) -> String {
    let board = built.tree.board();
    let limits = [
        plan.opening.map(|guess| format!("opens with {}", board.spell(guess.code()))),
        plan.max_depth.map(|depth| format!("needs at most {}", counted(depth as u64, "guess"))),
        plan.consistent_only.then(|| "only plays guesses that could win".to_owned()),
    ];
    let that = clause("that", limits);
    match built.lower_bound {
        _ if built.proven_optimal => format!("Proven: no strategy{that} does better."),
        Some(bound) => {
            format!("Not proven best, but no strategy{that} has a total under {}.", grouped(bound))
        }
        None => format!("A rule of thumb: another strategy{that} may do better."),
    }
}

/// `proven the least total with this opening`: the verdict, to follow a method's name.
pub(crate) fn standing(plan: &Plan, built: &Built) -> String {
    let limits = [
        plan.opening.map(|_| "this opening".to_owned()),
        plan.max_depth.map(|depth| format!("a depth of {depth} at most")),
        plan.consistent_only.then(|| "only guesses that fit".to_owned()),
    ];
    let with = clause("with", limits);
    match built.lower_bound {
        _ if built.proven_optimal => format!("proven the least total{with}"),
        Some(bound) => format!("not proven optimal; no strategy{with} gets under {bound}"),
        None => format!("a heuristic{with}"),
    }
}

/// Why the explorer does not take a board.
pub(crate) fn too_large_to_explore(most_codes: u64) -> String {
    format!(
        "The explorer takes boards of up to {}. Use fewer pegs or colors.",
        counted(most_codes, "code")
    )
}

pub(crate) const TOO_MANY_PAIRS_TO_EXPLORE: &str = "Under these rules the board needs more memory than the explorer has. Use fewer pegs, colors or words.";

/// The limits that are set, after a space and `lead`; or nothing.
fn clause(lead: &str, limits: [Option<String>; 3]) -> String {
    let limits: Vec<_> = limits.into_iter().flatten().collect();
    if limits.is_empty() { String::new() } else { format!(" {lead} {}", joined(&limits, "and")) }
}
