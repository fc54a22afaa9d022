//! `pegwise solve`: the helper for games and puzzles that are played elsewhere.

mod args;
mod explain;
mod follow;
mod interactive;
mod notes;
mod text;

use std::io::{self, BufWriter, Write};

pub(crate) use self::args::Args;
use super::failure::{Answer, Failure};
use super::files::read_strategy;
use super::output::print_json;

pub(crate) fn run(args: &Args) -> Result<Answer, Failure> {
    let tree = args.strategy.as_deref().map(read_strategy).transpose()?;
    let setup = match &tree {
        Some(tree) => follow::setup_for(tree, &args.board.setup())?,
        None => args.board.setup(),
    };
    if args.clues.is_empty() && args.file.is_none() && !args.json {
        return interactive::run(args, setup, tree.as_ref());
    }
    let list = args.read(&setup)?;
    let report = args.report(&list, tree.as_ref())?;
    if args.json {
        let explanation = args.reasoning_time().map(|time| explain::reasons(&list, &report, time));
        let explanation = explanation.transpose()?;
        print_json(&explain::Explained { report: &report, explanation })?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        text::write_reading(&mut out, &report)?;
        writeln!(out)?;
        text::write_findings(&mut out, &report)?;
        explain::write_reasons(&mut out, &list, &report, args.reasoning_time())?;
        out.flush()?;
    }
    Ok(if report.count == 0 { Answer::No } else { Answer::Done })
}
