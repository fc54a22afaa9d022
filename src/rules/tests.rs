//! What a board states about its symmetry, against what its scorer does.

use proptest::prelude::*;

use super::*;
use crate::testing::{boards, cases};

proptest! {
    #![proptest_config(cases(40))]

    /// Every stated swap is a series of these exchanges.
    #[test]
    fn every_stated_swap_keeps_the_codes_and_the_replies(board in boards(1..=4, 2..=4)) {
        let pairs = |count| (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let of_colors = pairs(board.colors()).map(|(a, b)| Swap::of_colors(a, b));
        let of_places = pairs(board.pegs()).map(|(a, b)| Swap::of_places(a, b));
        let codes: Vec<_> = board.codes().collect();
        for swap in of_colors.chain(of_places).filter(|swap| board.symmetry().allows(swap)) {
            let mut swapped: Vec<_> = codes.iter().map(|&code| swap.apply(code)).collect();
            for (secret, guess) in pairs(codes.len()).flat_map(|(a, b)| [(a, b), (b, a)]) {
                let reply = |codes: &[Code]| board.score(codes[secret], codes[guess].into());
                prop_assert_eq!(reply(&swapped), reply(&codes));
            }
            swapped.sort();
            prop_assert_eq!(&swapped, &codes);
        }
    }
}

#[test]
fn the_classic_board_has_five_openings_and_one_without_repeats() {
    let openings =
        |board: Board| board.openings().map(|code| board.spell(code)).collect::<Vec<_>>();
    assert_eq!(openings(Board::classic()), ["RRRR", "RRRO", "RROO", "RROY", "ROYG"]);
    assert_eq!(openings(Board::classic().with_repeats(false).unwrap()), ["ROYG"]);
    assert_eq!(openings(Board::new(16, 16).unwrap()).len(), 231);
}
