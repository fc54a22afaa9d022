//! What a setup reads, when the board is still to be taken from the codes.

use super::error::{ParseError, Quote};
use super::infer::{infer, read_given};
use crate::rules::{BoardError, Code, Settings, Setup};

impl Setup {
    /// Reads codes, and takes from them whatever this setup leaves open.
    pub(crate) fn read_codes(
        &self,
        texts: &[impl AsRef<str>],
    ) -> Result<(Settings, Vec<Code>), ParseError> {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let settings = infer(self, &texts, false, false)?.settings;
        let read = |text: &&str| match read_given(self, &settings.board, text, &texts) {
            Err(error) if !text.trim().is_empty() => Err(error.at(Quote::new(text))),
            result => result,
        };
        Ok((settings, texts.iter().map(read).collect::<Result<_, _>>()?))
    }

    /// Checks what can be checked before any code has given the pegs or the palette.
    pub(crate) fn check_before_codes(&self) -> Result<(), BoardError> {
        Self { repeats: Some(true), ..self.clone() }.check().map(drop)
    }

    /// Reads clues, and takes from their guesses whatever this setup leaves open.
    #[cfg(test)]
    pub(crate) fn read_clues(
        &self,
        texts: &[super::ClueText],
    ) -> Result<super::ClueList, ParseError> {
        super::ClueReader { setup: self.clone(), ..Default::default() }.read(None, texts)
    }
}
