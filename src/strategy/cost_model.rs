//! What `n` codes must cost, and what they are likely to cost.
//!
//! A guess wins for one code at most, and each other code needs a second. So no total is
//! under 2n - 1, and only a guess that fits and tells all the others apart reaches that.
//!
//! Both estimates start from there, and add a guess a code each time that `n` grows by the
//! factor that one guess divides it by. They differ in where that factor comes from, so
//! each has its own fit to proven totals. A search compares guesses on one board, millions
//! of times and in whole numbers, and takes the factor from the number of replies. The coach
//! shows its figure, on boards too large to list, and measures the factor on a sample.

use super::logarithm::{fixed_log2, log2};

/// [`likely_total`] is in this many parts of a guess.
pub(super) const UNIT: u64 = 256;

/// The total if the next guess fits and tells all the codes apart. None is lower.
#[inline]
pub(crate) fn perfect_total(codes: u64) -> u64 {
    (2 * codes).saturating_sub(1)
}

/// The least total if no guess is perfect, so any way to reach it is then the best. A guess
/// that fits and confuses one pair does, as does a probe that tells all the codes apart.
#[inline]
pub(crate) fn next_best_total(codes: u64) -> u64 {
    2 * codes
}

/// The search's estimate, if a guess makes up to `ways` losing parts. It bends away from
/// the perfect total at about as many codes as there are replies.
pub(super) fn likely_total(size: u64, ways: u64) -> u64 {
    const BITS: u32 = 12;
    let crowded = (ways * 65).pow(2);
    let doublings = fixed_log2(crowded + (size * 100).saturating_pow(2).min(u64::MAX / 2), BITS)
        - fixed_log2(crowded, BITS);
    let per_guess = fixed_log2((ways * 57).max(200), BITS) - fixed_log2(100, BITS);
    perfect_total(size) * UNIT + size * UNIT * doublings / (2 * per_guess)
}

/// The coach's estimate, in guesses a code, if each guess tells `bits_a_guess`.
pub(crate) fn likely_mean(codes: f64, bits_a_guess: f64) -> f64 {
    /// What finding a code costs beyond narrowing down to it.
    const LAST_GUESS: f64 = 0.92;
    let codes = codes.max(1.0);
    let perfect_mean = 2.0 - 1.0 / codes;
    perfect_mean.max(LAST_GUESS + log2(codes) / bits_a_guess)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_estimates_start_at_the_perfect_total_and_come_near_the_classic_optimum() {
        for codes in [1, 2] {
            let total = perfect_total(codes);
            assert_eq!(likely_total(codes, 13) / UNIT, total);
            assert_eq!(likely_mean(codes as f64, 3.0) * codes as f64, total as f64);
        }
        for total in [(likely_total(1296, 13) / UNIT) as f64, likely_mean(1296.0, 3.0) * 1296.0] {
            assert!((total / 5625.0 - 1.0).abs() < 0.05, "{total}");
        }
    }
}
