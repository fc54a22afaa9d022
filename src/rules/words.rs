//! A list of words, as a board's secrets and guesses.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::code::Code;
use super::error::BoardError;
use super::kept::Kept;
use super::limits::MAX_WORDS;
use super::palette::Palette;

static LISTS: Kept<Contents> = Kept::new();

/// Two are equal if they have the same words, and so are one list in memory.
#[derive(Clone, Copy)]
pub(crate) struct WordList(&'static Contents);

#[derive(PartialEq)]
struct Contents {
    /// The secrets, and the other guesses: each in order, with spaces between.
    text: [String; 2],
    alphabet: Palette,
    secrets: Vec<Code>,
    guesses: Vec<Code>,
}

impl WordList {
    /// The words are in capitals, and of one length.
    pub(super) fn new(
        secrets: &BTreeSet<String>,
        others: &BTreeSet<String>,
    ) -> Result<Self, BoardError> {
        let all: BTreeSet<&String> = secrets.union(others).collect();
        if all.len() > MAX_WORDS {
            return Err(BoardError::TooManyWords);
        }
        if secrets.len() < 2 {
            return Err(BoardError::TooFewCodes);
        }
        let letters: BTreeSet<char> = all.iter().flat_map(|word| word.chars()).collect();
        let alphabet = Palette::alphabet(letters.into_iter().collect())?;
        let code = |word: &String| {
            Code::from_letters(word.chars().filter_map(|letter| alphabet.color(letter)))
        };
        let join = |words: Vec<&str>| words.join(" ");
        let others = others.difference(secrets).map(String::as_str);
        let contents = Contents {
            text: [join(secrets.iter().map(String::as_str).collect()), join(others.collect())],
            alphabet,
            secrets: secrets.iter().map(code).collect(),
            guesses: all.iter().copied().map(code).collect(),
        };
        let bytes = contents.text[0].len() + contents.text[1].len() + 32 * all.len();
        LISTS.keep(contents, bytes).map(Self)
    }

    /// The list that [`Self::text`] gave these for. Every stored word game asks, so this
    /// spares reading the words again.
    pub(super) fn known(secrets: &str, others: &str) -> Option<Self> {
        LISTS.find(|list| list.text[0] == secrets && list.text[1] == others).map(Self)
    }

    /// The secrets, and the words that are only guesses.
    pub(crate) fn text(self) -> [&'static str; 2] {
        [&self.0.text[0], &self.0.text[1]]
    }

    pub(super) fn alphabet(self) -> Palette {
        self.0.alphabet
    }

    /// In order.
    pub(crate) fn secrets(self) -> &'static [Code] {
        &self.0.secrets
    }

    /// In order, the secrets among them.
    pub(crate) fn guesses(self) -> &'static [Code] {
        &self.0.guesses
    }
}

impl PartialEq for WordList {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for WordList {}

impl Hash for WordList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.secrets.len(), self.0.guesses.len()).hash(state);
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WordList({:.200} + {:.200})", self.0.text[0], self.0.text[1])
    }
}
