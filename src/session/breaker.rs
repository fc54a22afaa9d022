//! The computer breaks the player's code, and points out a reply that must be wrong.

use serde::Serialize;

use super::state::Host;
use super::{CodeView, Game, Refusal, job, words};
use crate::budget::Budget;
use crate::rules::{Clue, Code};
use crate::solve::{self, Limits, find, is_listable};
use crate::text::solve::why_nothing_fits;

/// The work on whether any code fits: about ten seconds.
const SEARCH_STEPS: u64 = 10_000_000_000;
/// The likeliest repairs. With more than this, checking against the code is quicker.
const MOST_REPAIRS: usize = 12;

/// What the computer has to say: a guess, or why it can make none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Proposal {
    pub(crate) guess: Option<CodeView>,
    pub(crate) sentences: Vec<String>,
    pub(crate) repairs: Vec<Repair>,
}

/// A reply that would mend a mistake. Its first three fields make a `reply` request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Repair {
    pub(crate) turn: usize,
    pub(crate) guess: String,
    pub(crate) reply: String,
    pub(crate) text: String,
}

impl Repair {
    fn new(game: &Game, turn: usize, mended: Clue) -> Self {
        let feedback = game.settings.feedback;
        let guess = game.board().spell(mended.guess.code());
        let right = words::reply(&game.settings, mended.reply);
        let given = words::reply(&game.settings, game.moves[turn - 1].reply);
        Self {
            turn,
            reply: feedback.spell(mended.reply),
            text: format!("Guess {turn}, {guess}: {right}, where you said {given}."),
            guess,
        }
    }
}

/// The game, if the player is its host.
pub(super) fn hosted(game: Game) -> Result<Game, Refusal> {
    expect_hosting(&game).map(|()| game)
}

fn expect_hosting(game: &Game) -> Result<(), Refusal> {
    match game.host {
        Host::Player => Ok(()),
        _ => Err(Refusal::state("In this game you guess, and the computer replies.")),
    }
}

pub(super) fn propose(game: &Game, budget: &Budget<'_>) -> Result<Proposal, Refusal> {
    let board = game.board();
    let search = budget.allowance(SEARCH_STEPS);
    let Some(fitting) = find(board, &game.moves, &Limits::none(board), &search)? else {
        return diagnose(game, budget);
    };
    if game.is_over() {
        return Ok(Proposal::default());
    }
    let code =
        super::coaching::next_guess(game, budget)?.map_or(fitting, crate::rules::Guess::code);
    let mut sentences = Vec::new();
    if is_listable(board) {
        sentences.push(format!("I have {}.", job::left(game, budget)?.text));
    }
    if game.moves.iter().any(|&clue| !board.fits(code, clue)) {
        sentences.push("This guess is a probe: it cannot be your code, but tells me more.".into());
    }
    Ok(Proposal { guess: Some(CodeView::new(board, code)), sentences, repairs: Vec::new() })
}

/// Why no code fits the player's replies, and the changes that would mend that.
fn diagnose(game: &Game, budget: &Budget<'_>) -> Result<Proposal, Refusal> {
    let (board, clues, feedback) = (game.board(), &game.moves, game.settings.feedback);
    let diagnosis = solve::diagnose(board, clues, feedback, &budget.allowance(SEARCH_STEPS))?;
    let repairs = diagnosis.repairs.iter().take(MOST_REPAIRS).map(|repair| {
        Repair::new(game, repair.clue + 1, Clue { reply: repair.reply, ..clues[repair.clue] })
    });
    let mut sentences = vec!["No code gives all of your replies.".to_owned()];
    sentences.extend(why_nothing_fits(board, clues, feedback, &diagnosis));
    Ok(Proposal { guess: None, sentences, repairs: repairs.collect() })
}

/// Records the reply to guess number `turn`, or mends an earlier one.
pub(super) fn reply(game: &mut Game, turn: usize, guess: &str, text: &str) -> Result<(), Refusal> {
    expect_hosting(game)?;
    let turns = game.moves.len() + usize::from(!game.is_over());
    if game.resigned || !(1..=turns).contains(&turn) {
        return Err(Refusal::state(format_args!("There is no guess {turn} to reply to.")));
    }
    let guess = game.board().parse_code(guess)?.into();
    let clue = Clue { guess, reply: game.board().read_reply(text, game.settings.feedback)? };
    match game.moves.get_mut(turn - 1) {
        Some(old) if old.guess == clue.guess => *old = clue,
        Some(_) => return Err(Refusal::state(format_args!("Guess {turn} was another code."))),
        None => game.moves.push(clue),
    }
    if clue.reply == game.board().winning_reply() {
        game.moves.truncate(turn);
    }
    Ok(())
}

/// Holds every reply against the player's code.
pub(super) fn check(game: &Game, secret: Code) -> Proposal {
    let board = game.board();
    let wrong = game.moves.iter().zip(1..).filter(|&(&clue, _)| !board.fits(secret, clue));
    let mend = |(clue, turn): (&Clue, usize)| {
        Repair::new(game, turn, Clue { reply: board.score(secret, clue.guess), ..*clue })
    };
    let repairs: Vec<_> = wrong.map(mend).collect();
    let code = board.spell(secret);
    let sentence = match repairs.len() {
        0 => format!("Every reply of yours is right for {code}."),
        1 => format!("For {code}, one reply should have been different:"),
        wrong => format!("For {code}, {wrong} replies should have been different:"),
    };
    Proposal { guess: None, sentences: vec![sentence], repairs }
}
