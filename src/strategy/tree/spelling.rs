//! Guesses, replies and clues as files write them.

use crate::rules::{Board, Clue, Guess, Reply};

pub(crate) fn spell_reply(reply: Reply) -> String {
    format!("{},{}", reply.exact(), reply.misplaced())
}

pub(crate) fn spell_clue(board: &Board, clue: Clue) -> String {
    format!("{}:{}", board.spell(clue.guess.code()), spell_reply(clue.reply))
}

/// Files spell a guess one way only: in the palette's symbols.
pub(crate) fn read_guess(board: &Board, text: &str) -> Result<Guess, String> {
    let colors: Option<Vec<u8>> =
        text.chars().map(|symbol| board.palette().color(symbol)).collect();
    let code = colors.and_then(|colors| board.code(&colors).ok());
    code.map(Guess::from).ok_or_else(|| format!("{:?} is not a code of {board}", excerpt(text)))
}

pub(crate) fn read_reply(board: &Board, text: &str) -> Result<Reply, String> {
    let reply = || {
        let (exact, misplaced) = text.split_once(',')?;
        board.reply(exact.trim().parse().ok()?, misplaced.trim().parse().ok()?)
    };
    reply()
        .ok_or_else(|| format!("{:?} is not a reply of this board, such as \"1,0\"", excerpt(text)))
}

pub(crate) fn read_clue(board: &Board, text: &str) -> Result<Clue, String> {
    let (guess, reply) = text.split_once(':').unwrap_or((text, ""));
    Ok(Clue { guess: read_guess(board, guess)?, reply: read_reply(board, reply)? })
}

fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
