//! What the coach's help costs: the game is marked as assisted, unless it tells nothing.

use super::coaching::{self, MisfitView};
use super::job::{Job, Step};
use super::ledger::Ledger;
use super::protocol::Response;
use super::refusal::Refusal;
use crate::coach::HintStep;
use crate::game::{Awaiting, Game, Key, Origin};
use crate::rules::Guess;
use crate::text;

pub(super) fn hint(
    ledger: &mut Ledger<'_>,
    key: Key,
    step: HintStep,
    warn: bool,
) -> Result<Step, Refusal> {
    let game = ledger.get(key)?;
    game.expect_guess()?;
    let is_free = coaching::is_free(&game, step);
    give(ledger, game, is_free, warn, |game| Job::Hint { game, step })
}

/// The notebook or the review, which say only what follows from the clues.
pub(super) fn look(
    ledger: &mut Ledger<'_>,
    key: Key,
    warn: bool,
    job: fn(Game) -> Job,
) -> Result<Step, Refusal> {
    let game = ledger.get(key)?;
    let is_free = game.clues().is_empty();
    give(ledger, game, is_free, warn, job)
}

/// Why `guess` cannot be the secret, if it cannot.
pub(super) fn warning(
    ledger: &mut Ledger<'_>,
    game: &Game,
    guess: Guess,
) -> Result<Option<MisfitView>, Refusal> {
    let Some(misfit) = coaching::misfit(game, guess) else { return Ok(None) };
    assist(ledger, game.key).map(|_| Some(misfit))
}

fn give(
    ledger: &mut Ledger<'_>,
    game: Game,
    is_free: bool,
    warn: bool,
    job: impl FnOnce(Game) -> Job,
) -> Result<Step, Refusal> {
    if is_free || game.assisted || game.awaiting() != Awaiting::Guess {
        return Ok(job(game).into());
    }
    // A day that is won on another board stays in the streak.
    if let Origin::Daily { date } = game.origin
        && warn
        && !ledger.is_kept(date)?
    {
        let text = text::game::cost_of_help(Some(ledger.current_streak()?));
        return Ok(Response::Caution { text }.into());
    }
    Ok(job(assist(ledger, game.key)?).into())
}

fn assist(ledger: &mut Ledger<'_>, key: Key) -> Result<Game, Refusal> {
    ledger.update(key, |game| {
        game.assisted |= !game.is_over();
        Ok(())
    })
}
