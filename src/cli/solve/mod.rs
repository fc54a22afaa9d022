//! `pegwise solve`: the helper for games and puzzles that are played elsewhere.

mod answer;
mod args;
mod bursts;
mod explain;
mod follow;
mod interactive;
mod notes;
mod text;

pub(crate) use self::args::Args;
use super::failure::{Answer, Failure};
use super::files::read_strategy;

pub(crate) fn run(args: &Args) -> Result<Answer, Failure> {
    let tree = args.strategy.as_deref().map(read_strategy).transpose()?;
    let setup = match &tree {
        Some(tree) => follow::setup_for(tree, &args.board.setup())?,
        None => args.board.setup(),
    };
    let reader = args.reader(setup)?;
    if args.clues.is_empty() && args.file.is_none() && !args.json {
        return interactive::run(args, reader, tree.as_ref());
    }
    answer::print(args, &args.read(&reader)?, tree.as_ref())
}
