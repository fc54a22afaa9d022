//! The clues of an interactive session, as they were typed.
//!
//! They are kept as text and read again after each change, because a later guess can
//! change the board: a `7` widens the digits that were inferred from `1122`.

use crate::notation::{ClueList, ClueText, ParseError};
use crate::rules::{Guess, Setup};

#[derive(Debug)]
pub(super) struct Notes {
    setup: Setup,
    texts: Vec<String>,
    list: ClueList,
    /// The changes that take back each change so far.
    undo: Vec<NoteChange>,
}

/// Takes the clue at `index` out, puts one in, or both.
#[derive(Debug)]
struct NoteChange {
    index: usize,
    removes: bool,
    text: Option<String>,
}

/// What a line of input turned out to be.
pub(super) enum Heard {
    Clue(String),
    /// A guess, with its reply still to come.
    Guess(String),
}

impl Notes {
    pub(super) fn new(setup: Setup) -> Result<Self, ParseError> {
        Ok(Self { list: setup.read_clues(&[])?, setup, texts: Vec::new(), undo: Vec::new() })
    }

    pub(super) fn list(&self) -> &ClueList {
        &self.list
    }

    pub(super) fn spell(&self, guess: Guess) -> String {
        self.list.settings.board.spell(guess.code())
    }

    /// Reads `line` as the reply to `guess` if it can be, and else as a clue or a guess.
    pub(super) fn hear(&self, guess: Option<&str>, line: &str) -> Result<Heard, ParseError> {
        // Only a guess written as one word may set the pegs, or a slip such as `1 0 0`
        // would start a game of one peg.
        let is_spaced = line.chars().nth(1).is_some_and(|c| c == ' ' || c == ',');
        let setup = self.setup_beside(self.texts.len() + usize::from(is_spaced));
        let as_reply = guess.map(|guess| {
            let (settings, _) = self.setup_beside(self.texts.len()).read_codes(&[guess])?;
            settings.board.read_reply(line, settings.feedback).map(|_| format!("{guess} -> {line}"))
        });
        let is_guess = || {
            let is_one_word = !line.contains([' ', ',']);
            self.list.settings.board.parse_code(line).is_ok()
                || is_one_word && line.len() > 2 && setup.read_codes(&[line]).is_ok()
        };
        match (as_reply, setup.read_clues(&ClueText::numbered([line]))) {
            (Some(Ok(clue)), _) => Ok(Heard::Clue(clue)),
            (_, Ok(_)) => Ok(Heard::Clue(line.to_owned())),
            _ if is_guess() => Ok(Heard::Guess(line.to_owned())),
            (Some(Err(error)), _) if error.is_faulty_reply() => Err(error),
            (_, Err(error)) if self.texts.is_empty() => Err(error),
            // Beside the other clues, it may read after all, or get a better error.
            _ => Ok(Heard::Clue(line.to_owned())),
        }
    }

    /// Once there are `others`, they fix the pegs, so that an error blames the new clue.
    fn setup_beside(&self, others: usize) -> Setup {
        let pegs = (others > 0).then_some(self.list.settings.board.pegs());
        Setup { pegs: pegs.or(self.setup.pegs), ..self.setup.clone() }
    }

    pub(super) fn add(&mut self, text: String) -> Result<(), ParseError> {
        self.record(NoteChange { index: self.texts.len(), removes: false, text: Some(text) })
    }

    /// Replaces the clue at `index`, or deletes it.
    pub(super) fn edit(&mut self, index: usize, text: Option<String>) -> Result<(), ParseError> {
        self.record(NoteChange { index, removes: true, text })
    }

    /// Takes back the last change; false if there is none.
    pub(super) fn undo(&mut self) -> bool {
        self.undo.pop().is_some_and(|change| self.apply(change).is_ok())
    }

    fn record(&mut self, change: NoteChange) -> Result<(), ParseError> {
        let back = self.apply(change)?;
        self.undo.push(back);
        Ok(())
    }

    /// Makes the change if the clues can still be read, and gives the one that undoes it.
    fn apply(
        &mut self,
        NoteChange { index, removes, text }: NoteChange,
    ) -> Result<NoteChange, ParseError> {
        let (mut texts, adds) = (self.texts.clone(), text.is_some());
        let removed = texts.splice(index..index + usize::from(removes), text).next();
        let setup = self.setup_beside(texts.len() - usize::from(adds));
        self.list = setup.read_clues(&ClueText::numbered(&texts))?;
        self.texts = texts;
        Ok(NoteChange { index, removes: adds, text: removed })
    }
}
