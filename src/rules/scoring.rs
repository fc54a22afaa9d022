//! The plain scorer: the reference that every faster path is tested against.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Code, Guess, Reply};

/// How the misplaced pegs of a reply are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// Each peg of the secret answers for one peg of the guess at most.
    #[default]
    Standard,
    /// Only exact pegs are told.
    Exact,
    /// Every other guess peg whose color is anywhere in the secret is misplaced.
    Lenient,
}

impl Scoring {
    pub(crate) const ALL: [Self; 3] = [Self::Standard, Self::Exact, Self::Lenient];

    pub(crate) fn score(self, secret: Code, guess: Guess) -> Reply {
        let guess = guess.code();
        let exact = secret.colors().zip(guess.colors()).filter(|(s, g)| s == g).count();
        let in_secret = secret.counts();
        let total = match self {
            Self::Exact => exact,
            Self::Standard => {
                let pairs = in_secret.into_iter().zip(guess.counts());
                pairs.map(|(s, g)| usize::from(s.min(g))).sum()
            }
            Self::Lenient => guess.colors().filter(|&g| in_secret[usize::from(g)] > 0).count(),
        };
        Reply::new(exact, total - exact)
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Exact => "exact",
            Self::Lenient => "lenient",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_color_counts_by_the_rule_in_play() {
        let secret = Code::from_colors([1, 2, 3, 4]);
        let guess = Code::from_colors([1, 1, 2, 2]).into();
        assert_eq!(Scoring::Standard.score(secret, guess), Reply::new(1, 1));
        assert_eq!(Scoring::Exact.score(secret, guess), Reply::new(1, 0));
        assert_eq!(Scoring::Lenient.score(secret, guess), Reply::new(1, 3));
    }
}
