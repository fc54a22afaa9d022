//! How pegs look. The terminal and the page paint the same colors.

use serde::{Serialize, Serializer};

use crate::rules::{MAX_COLORS, Palette};

/// The paint of each built-in color, in the built-in order.
const FILLS: [Rgb; MAX_COLORS] = [
    Rgb(0xd3, 0x2f, 0x2f),
    Rgb(0xf7, 0x8c, 0x1e),
    Rgb(0xfa, 0xdb, 0x3a),
    Rgb(0x1e, 0x84, 0x3c),
    Rgb(0x23, 0x68, 0xdd),
    Rgb(0xf2, 0xf0, 0xea),
    Rgb(0xf9, 0xa1, 0xc6),
    Rgb(0x83, 0x47, 0xd1),
    Rgb(0x4f, 0xdc, 0xee),
    Rgb(0xa4, 0xe0, 0x34),
    Rgb(0x0b, 0x7d, 0x80),
    Rgb(0xc4, 0x1e, 0xa6),
    Rgb(0x22, 0x31, 0x7d),
    Rgb(0xab, 0xb1, 0xba),
    Rgb(0x7b, 0x47, 0x22),
    Rgb(0x20, 0x20, 0x24),
];

/// Red, green and blue; `"#d32f2f"` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct Rgb(pub(crate) u8, pub(crate) u8, pub(crate) u8);

impl Rgb {
    const BLACK: Self = Self(0, 0, 0);
    const WHITE: Self = Self(255, 255, 255);

    /// The contrast ratio of WCAG 2, from 1 to 21.
    fn contrast(self, other: Self) -> f64 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dim if dim <= 0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2)
    }

    fn ink(self) -> Self {
        let dark = self.contrast(Self::BLACK) > self.contrast(Self::WHITE);
        if dark { Self::BLACK } else { Self::WHITE }
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("#{:02x}{:02x}{:02x}", self.0, self.1, self.2))
    }
}

/// One color of a board's palette.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Color {
    pub(crate) symbol: char,
    /// "red"; the symbol again, if it has no name.
    pub(crate) name: String,
    /// The built-in color that it is painted in, from 0.
    pub(crate) paint: usize,
    pub(crate) fill: Rgb,
    /// Black or white, for the symbol on top of the fill.
    pub(crate) ink: Rgb,
}

/// A built-in letter keeps its paint. Other symbols take the paints that are left.
pub(super) fn colors_of(palette: &Palette) -> Vec<Color> {
    let built_in = Palette::built_in(MAX_COLORS).expect("the whole built-in palette is one");
    let mut spare = (0..MAX_COLORS as u8).filter(|&c| palette.color(built_in.symbol(c)).is_none());
    let color = |(&symbol, color)| {
        let paint = built_in.color(symbol).or_else(|| spare.next());
        let paint = usize::from(paint.expect("there are as many paints as colors"));
        let fill = FILLS[paint];
        Color { symbol, name: palette.name(color), paint, fill, ink: fill.ink() }
    };
    palette.symbols().iter().zip(0..).map(color).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_is_legible_on_its_peg() {
        for fill in FILLS {
            assert!(fill.contrast(fill.ink()) >= 4.5, "{fill:?}");
        }
    }

    #[test]
    fn a_letter_keeps_its_paint_and_no_two_share_one() {
        let colors = colors_of(&Palette::new("XB1RZ").unwrap());
        assert_eq!(colors.iter().map(|color| color.paint).collect::<Vec<_>>(), [1, 4, 2, 0, 3]);
    }
}
