//! Logarithms that are the same on every machine. The last digits of the system's are not.

/// The base-2 logarithm, with `bits` of fraction.
pub(super) fn fixed_log2(value: u64, bits: u32) -> u64 {
    let whole = value.ilog2();
    // The value scaled into [1, 2). Squaring it doubles its logarithm, and so shows the next bit.
    let mut scaled = u128::from(value) << (63 - whole);
    (0..bits).fold(whole.into(), |log, _| {
        scaled = (scaled * scaled) >> 63;
        let bit = (scaled >> 64) as u64;
        scaled >>= bit;
        log << 1 | bit
    })
}

/// The base-2 logarithm of a positive number, to nine decimals.
pub(crate) fn log2(value: f64) -> f64 {
    const BITS: u32 = 30;
    const FRACTION: u32 = f64::MANTISSA_DIGITS - 1;
    debug_assert!(value.is_normal() && value > 0.0);
    // A float is a whole number times a power of two.
    let whole = value.to_bits() & ((1 << FRACTION) - 1) | 1 << FRACTION;
    let power = (value.to_bits() >> FRACTION) as i32 - (f64::MAX_EXP - 1) - FRACTION as i32;
    f64::from(power) + fixed_log2(whole, BITS) as f64 / f64::from(1 << BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_agrees_with_the_systems() {
        for value in [1.0, 0.0005, 0.3, 2.0, 1296.0, 1.8e19] {
            assert!((log2(value) - f64::log2(value)).abs() < 1e-9, "{value}");
        }
    }
}
