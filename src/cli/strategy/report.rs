//! What is printed about one strategy.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Args;
use crate::cli::output::print_json;
use crate::cli::{Answer, Failure};
use crate::strategy::{Built, Plan, StrategyError, Summary};
use crate::text::grouped;
use crate::text::strategy::standing;

const BAR_WIDTH: u64 = 40;

#[derive(Serialize)]
pub(super) struct Figures {
    #[serde(flatten)]
    pub(super) summary: Summary,
    pub(super) opening: String,
    pub(super) proven_optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

impl Figures {
    pub(super) fn of(built: &Built) -> Self {
        let Built { tree, proven_optimal, lower_bound, .. } = built;
        let opening = tree.board().spell(tree.root().guess().code());
        Self {
            summary: tree.summary(),
            opening,
            proven_optimal: *proven_optimal,
            lower_bound: *lower_bound,
            nodes: None,
        }
    }
}

/// Writes the tree where it was asked for, and prints its figures.
pub(super) fn finish(args: &Args, plan: &Plan, built: &Built) -> Result<Answer, Failure> {
    // Files first: a closed pipe must not cost a long search its result.
    let written = args.out.iter().map(|file| file.write(&built.tree)).fold(Ok(()), Result::and);
    let figures = Figures { nodes: args.nodes.then_some(built.nodes), ..Figures::of(built) };
    if args.json {
        written?;
        print_json(&figures)?;
        return Ok(Answer::Done);
    }
    let mut out = io::stdout().lock();
    writeln!(out, "Board:   {}", built.tree.board())?;
    writeln!(out, "Method:  {}, {}", plan.method, standing(plan, built))?;
    writeln!(out, "Opening: {}", figures.opening)?;
    if let Some(nodes) = figures.nodes {
        writeln!(out, "Nodes:   {}", grouped(nodes))?;
    }
    write_summary(&mut out, &figures.summary)?;
    written.map(|()| Answer::Done)
}

pub(in crate::cli) fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    writeln!(out, "Codes:   {}", summary.codes)?;
    writeln!(out, "Total:   {} guesses, {:.4} a game", summary.total, summary.mean())?;
    writeln!(out, "Worst:   {}\n", summary.worst)?;
    let most = summary.by_depth.iter().copied().max().unwrap_or(1);
    let width = most.to_string().len().max("codes".len());
    writeln!(out, "guesses  {:>width$}", "codes")?;
    for (codes, guesses) in summary.by_depth.iter().zip(1..) {
        let bar = "#".repeat((codes * BAR_WIDTH).div_ceil(most) as usize);
        writeln!(out, "{}", format!("{guesses:7}  {codes:width$}  {bar}").trim_end())?;
    }
    Ok(())
}

/// The answer when no strategy meets the depth.
pub(super) fn none_found(reason: &StrategyError, json: bool) -> Result<Answer, Failure> {
    if json {
        print_json(&json!({ "found": false, "reason": reason.to_string() }))?;
    } else {
        writeln!(io::stdout(), "{reason}")?;
    }
    Ok(Answer::No)
}
