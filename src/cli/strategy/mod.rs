//! `pegwise strategy`: builds a strategy, which is a tree of guesses that finds every secret.
//!
//! The searches are the engine's. This module gives them what the engine leaves to its caller:
//! files, a clock, and a share of the machine. This file picks the task, and runs the two simple
//! ones: building one strategy, and comparing all methods.
//!
//! | file | job |
//! |---|---|
//! | `args.rs` | the options |
//! | `resources.rs` | the default threads and memory |
//! | `supervise.rs` | time limits, progress and checkpoints |
//! | `cluster.rs` | `--split`, `--job` and `--merge` |
//! | `report.rs` | what is printed |
//! | `tree_file.rs`, `proof_file.rs` | the files of `--out` and `--proof` |

pub(super) mod args;
mod cluster;
mod proof_file;
pub(super) mod report;
pub(super) mod resources;
pub(super) mod supervise;
mod tree_file;

use std::io::{self, Write};

use pegwise_engine::strategy::{Method, StrategyBuilder, StrategyError};
use serde::Serialize;
use serde_json::json;

pub(super) use self::args::Args;
use self::proof_file::ProofFile;
use self::report::{StrategyFigures, report_no_strategy, report_result};
use self::supervise::SupervisedSearch;
use super::error::{CommandError, Outcome};
use super::files;
use super::output::print_json;
use crate::signals::StopGuard;

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    check_outputs_differ(args)?;
    args.out.iter().try_for_each(|out| files::check_writable(&out.path))?;
    match (&args.split, args.job, &args.jobs_in, &args.merge) {
        (Some(folder), ..) => cluster::split(args, folder),
        (_, Some(job), Some(folder), _) => cluster::run_one_job(args, folder, job),
        (.., Some(folder)) => cluster::merge(args, folder),
        _ if args.compare => compare_methods(args),
        _ => build(args),
    }
}

/// Refuses one file for two outputs, since the later would replace the earlier.
fn check_outputs_differ(args: &Args) -> Result<(), CommandError> {
    let mut paths: Vec<_> = args.out.iter().map(|out| &out.path).collect();
    for path in args.proof.iter().chain(&args.checkpoint).filter(|path| !files::is_stream(path)) {
        if paths.contains(&path) {
            let name = path.display();
            return Err(CommandError::input(format!(
                "{name} is named twice. Give each output a file of its own."
            )));
        }
        paths.push(path);
    }
    Ok(())
}

fn build(args: &Args) -> Result<Outcome, CommandError> {
    let (board, mut plan) = args.plan()?;
    let proof =
        args.proof.as_deref().map(|path| ProofFile::new(path, &board, &mut plan)).transpose()?;
    // A search that is stopped still writes what it has.
    let _hold = StopGuard::new();
    let supervised = SupervisedSearch {
        from: args.from.as_deref(),
        checkpoint: args.checkpoint.as_deref(),
        ..SupervisedSearch::new(plan.method, args.time_limit(plan.method))
    };
    let (result, builder) = supervised.run_keeping_builder(
        |budget| StrategyBuilder::new(&board, &plan, &[], budget),
        StrategyBuilder::run,
    )?;
    report_result(args, &plan, &result, proof.as_ref().zip(builder.as_ref()))
}

#[derive(Serialize)]
struct MethodRow {
    method: Method,
    #[serde(flatten)]
    figures: StrategyFigures,
}

/// `--compare`: builds a strategy with every method, and prints a row for each.
fn compare_methods(args: &Args) -> Result<Outcome, CommandError> {
    let (board, plan) = args.plan()?;
    let (mut rows, mut too_deep) = (Vec::new(), Vec::new());
    // `best` ends as soon as it proves the optimum, so it stands for both searches.
    let heuristics = Method::ALL.into_iter().filter(|method| method.is_heuristic());
    for method in heuristics.chain([Method::Best]) {
        let (mut plan, time) = (plan.clone(), args.time_limit(method));
        plan.method = method;
        let mut search = SupervisedSearch::new(method, time.filter(|_| method == Method::Best));
        search.place = Some("comparing".to_owned());
        let built = search
            .run(|budget| StrategyBuilder::new(&board, &plan, &[], budget), StrategyBuilder::run)?;
        match built {
            Ok(built) => {
                let method = if built.proven_optimal { Method::Optimal } else { method };
                rows.push(MethodRow { method, figures: StrategyFigures::of(&built) });
            }
            Err(StrategyError::TooDeep { .. }) => too_deep.push(method),
            Err(error) => return report_no_strategy(error, args.json),
        }
    }
    if args.json {
        print_json(&json!({ "board": board, "methods": rows, "too_deep": too_deep }))?;
        return Ok(Outcome::Success);
    }
    let mut out = io::stdout().lock();
    let width = board.pegs().max("opening".len());
    writeln!(out, "{board}\n\nmethod    {:width$}      total     mean  worst", "opening")?;
    for MethodRow { method, figures: StrategyFigures { summary, opening, .. } } in rows {
        let note = if method == Method::Best { "  (not proven optimal)" } else { "" };
        writeln!(
            out,
            "{method:8}  {opening:width$}  {:9}  {:7.4}  {:5}{note}",
            summary.total,
            summary.mean(),
            summary.worst
        )?;
    }
    if !too_deep.is_empty() {
        writeln!(out, "\nToo deep: {}.", pegwise_session::text::joined(&too_deep, "and"))?;
    }
    Ok(Outcome::Success)
}
