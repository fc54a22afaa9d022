//! The words of a review.

use std::fmt;

use crate::coach::{Certainty, Review, TurnLabel};
use crate::text::counted;

impl fmt::Display for TurnLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
        })
    }
}

/// "5 guesses = par 4.34 + 0.15 lost + 0.51 of bad luck"
///
/// The sum is in hundredths. Luck takes up the rounding, so that the figures shown add up.
pub(crate) fn summary(review: &Review) -> String {
    let &Review { remaining, par, loss, rating, .. } = review;
    let guesses = review.turns.len();
    let [remaining, par, loss] = [remaining, par, loss].map(|value| (value * 100.0).round() as i64);
    let luck = par + loss - 100 * guesses as i64 - remaining;
    let show =
        |hundredths: i64| format!("{}.{:02}", hundredths.abs() / 100, hundredths.abs() % 100);
    let mut length = counted(guesses as u64, "guess");
    if remaining > 0 {
        length += &format!(" + {} still to go", show(remaining));
    }
    let luck = match luck {
        0 => ", with no luck either way".to_owned(),
        1.. => format!(" - {} of good luck", show(luck)),
        _ => format!(" + {} of bad luck", show(luck)),
    };
    let doubt = if rating == Certainty::Estimate { " (an estimate)" } else { "" };
    format!("{length} = par {} + {} lost{luck}{doubt}", show(par), show(loss))
}
