//! `pegwise strategy`: builds a strategy, compares methods, or takes part in a split search.

mod args;
mod cluster;
mod compare;
mod drawing;
mod report;
mod summary;
mod supervise;

pub(super) use args::Args;
use report::refusal;
pub(super) use summary::write_summary;

use super::{Answer, Failure, files};
use crate::strategy::{Builder, Tree};

pub(super) fn run(args: &Args) -> Result<Answer, Failure> {
    args.out.iter().try_for_each(|out| files::check_writable(&out.path))?;
    match (&args.split, args.job, &args.jobs_in, &args.merge) {
        (Some(folder), ..) => cluster::split(args, folder),
        (_, Some(job), Some(folder), _) => cluster::work(args, folder, job),
        (.., Some(folder)) => cluster::merge(args, folder),
        _ if args.compare => compare::run(args),
        _ => build(args),
    }
}

fn build(args: &Args) -> Result<Answer, Failure> {
    let (board, plan) = args.plan()?;
    let builder = match Builder::new(&board, &plan, &[]) {
        Ok(builder) => builder,
        Err(error) => return refusal(error, args.json),
    };
    if let Some(path) = &args.from {
        files::read_search_file(path, |bytes| builder.start_from(Tree::from_json(bytes)?))?;
    }
    let time = args.time_for(plan.method);
    match supervise::run(&builder, time, args.checkpoint.as_deref(), |budget| builder.run(budget))?
    {
        Ok(built) => report::finish(args, &plan, &built),
        Err(error) => refusal(error, args.json),
    }
}
