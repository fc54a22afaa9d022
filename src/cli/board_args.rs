//! The board options that every command shares.

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::rules::{Feedback, Scoring, Setup};

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Board")]
pub(crate) struct BoardArgs {
    /// PEGSxCOLORS, classic, easy, super, lock, bulls...
    #[arg(long, value_name = "NAME")]
    board: Option<String>,
    /// Pegs in a code, 1 to 16 [default: 4]
    #[arg(long, value_name = "N")]
    pegs: Option<usize>,
    /// The first N of ROYGBWPVALTMNSCK [default: 6]
    #[arg(long, value_name = "N")]
    colors: Option<usize>,
    /// Your own symbols, such as 0123456789
    #[arg(long, value_name = "SYMBOLS")]
    palette: Option<String>,
    /// No code uses a color twice
    #[arg(long, overrides_with = "repeats")]
    no_repeats: bool,
    /// Colors may repeat [default]
    #[arg(long, overrides_with = "no_repeats")]
    repeats: bool,
    /// Rows in a game, 1 to 99 [default: 10]
    #[arg(long, value_name = "N")]
    guesses: Option<usize>,
    /// standard [default], exact or lenient
    #[arg(long, value_name = "RULE", ignore_case = true, hide_possible_values = true)]
    scoring: Option<ScoringArg>,
    /// A reply's 2nd number: misplaced [default] or total
    #[arg(long, value_name = "KIND", ignore_case = true, hide_possible_values = true)]
    feedback: Option<Feedback>,
}

impl BoardArgs {
    pub(crate) fn setup(&self) -> Setup {
        Setup {
            board: self.board.clone(),
            pegs: self.pegs,
            colors: self.colors,
            palette: self.palette.clone(),
            repeats: (self.repeats || self.no_repeats).then_some(self.repeats),
            guesses: self.guesses,
            scoring: self.scoring.map(Into::into),
            feedback: self.feedback,
            ..Setup::default()
        }
    }
}

impl ValueEnum for Feedback {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Misplaced, Self::Total]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Misplaced => "misplaced",
            Self::Total => "total",
        }))
    }
}

/// Mirrors [`Scoring`], so that the public type implements none of clap's traits.
#[derive(Clone, Copy, Debug, ValueEnum)]
enum ScoringArg {
    Standard,
    Exact,
    Lenient,
}

impl From<ScoringArg> for Scoring {
    fn from(arg: ScoringArg) -> Self {
        match arg {
            ScoringArg::Standard => Self::Standard,
            ScoringArg::Exact => Self::Exact,
            ScoringArg::Lenient => Self::Lenient,
        }
    }
}
