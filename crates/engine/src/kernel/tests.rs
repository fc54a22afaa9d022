//! Tests the kernels of the strategy search against the plain scorer, at every vector level.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::budget::{Budget, Meter};
use crate::random::Random;
use crate::rules::{Board, Reply, Scoring};
use crate::testing::{board_of, boards, cases, every_board};

fn small_boards() -> impl Strategy<Value = Board> {
    prop_oneof![
        boards(1..=3, 2..=12),
        boards(4..=5, 2..=5),
        boards(6..=7, 2..=3),
        boards(8..=11, 2..=2)
    ]
}

/// Boards for the chunk splitter, with chunks of every length, and with sixteen exact pegs.
fn long_boards() -> impl Strategy<Value = Board> {
    let no_repeats = board_of(json!({ "board": "8x8", "repeats": false }));
    prop_oneof![
        boards(13..=15, 2..=2),
        boards(16..=16, 2..=2),
        boards(7..=8, 3..=4),
        Just(no_repeats)
    ]
}

fn sample(guesses: &GuessSpace, seed: u64, size: usize) -> Vec<CodeId> {
    let mut set = guesses.all();
    Random::new(seed).shuffle(&mut set);
    set.truncate(size);
    set
}

fn plain_replies(guesses: &GuessSpace, set: &[CodeId], guess: CodeId) -> Vec<Reply> {
    set.iter()
        .map(|&id| guesses.board.score(guesses.code(id), guesses.code(guess).into()))
        .collect()
}

fn plain_sizes(
    guesses: &GuessSpace,
    set: &[CodeId],
    guess: CodeId,
) -> std::collections::BTreeMap<Reply, u32> {
    let mut sizes = std::collections::BTreeMap::new();
    for reply in plain_replies(guesses, set, guess) {
        *sizes.entry(reply).or_default() += 1;
    }
    sizes
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn guesses_hold_the_board_and_score_it(board in small_boards(), seed: u64) {
        for level in levels() {
            let guesses = GuessSpace::new(level, &board);
            let all = guesses.all();
            let mut codes: Vec<_> = all.iter().map(|&id| guesses.code(id)).collect();
            prop_assert!(codes.iter().map(|&code| guesses.id(code)).eq(all.iter().copied()));
            codes.sort();
            prop_assert!(codes.into_iter().eq(board.codes()));

            let guess = sample(&guesses, seed, 1)[0];
            let mut slots = vec![0; all.len()];
            guesses.score(&all, guess, &mut slots);
            let replies: Vec<_> = slots.iter().map(|&slot| guesses.reply(slot)).collect();
            prop_assert_eq!(replies, plain_replies(&guesses, &all, guess));
            prop_assert!(plain_sizes(&guesses, &all, guess).len() <= guesses.branching() + 1);
        }
    }

    #[test]
    fn the_best_member_is_the_first_of_its_kind(board in small_boards(), seed: u64, size in 2..20usize) {
        let guesses = GuessSpace::new(Level::new(), &board);
        let set = sample(&guesses, seed, size);
        let with_parts = |parts| set.iter().copied().find(|&g| plain_sizes(&guesses, &set, g).len() == parts);
        let perfect = with_parts(set.len()).map(|guess| (guess, true));
        prop_assert_eq!(guesses.best_member(&set), perfect.or(with_parts(set.len() - 1).map(|g| (g, false))));
    }

    #[test]
    fn part_sizes_match(board in prop_oneof![2 => small_boards(), 1 => long_boards()], seed: u64, size in prop_oneof![1..30usize, 240..300usize]) {
        let reference = GuessSpace::new(Level::new(), &board);
        let set = sample(&reference, seed, size);
        let expected: std::collections::HashMap<_, _> =
            sample(&reference, !seed, 100).into_iter().chain([set[0]]).map(|g| (g, plain_sizes(&reference, &set, g))).collect();
        for level in levels() {
            let guesses = GuessSpace::new(level, &board);
            let mut splitter = Splitter::new(&guesses);
            let budget = Budget::unlimited();
            let meter = &mut Meter::new(&budget, Meter::UNIT_WEIGHT);
            splitter.load(&set, meter).unwrap();
            for group in &guesses.groups {
                splitter.totals(group, meter).unwrap();
                for (lane, multiset) in guesses.multisets[group.multisets.clone()].iter().enumerate() {
                    for id in multiset.ids.clone().filter(|id| expected.contains_key(id)) {
                        let sizes = splitter.sizes(lane, id as usize / LANES, meter).unwrap();
                        let mut found = Vec::from_iter((0..sizes.rows()).map(|row| sizes.get(row, id as usize % LANES)));
                        prop_assert_eq!(found.last(), Some(&set.contains(&id).into()));
                        found.retain(|&size| size > 0);
                        let mut by_slot = Vec::from_iter(&expected[&id]);
                        by_slot.sort_by_key(|(reply, _)| (reply.total(), reply.exact()));
                        prop_assert_eq!(found, Vec::from_iter(by_slot.into_iter().map(|(_, &size)| size)));
                    }
                }
            }
        }
    }

    #[test]
    fn the_filter_keeps_just_the_guesses_within_its_waste(
        board in small_boards(), seed: u64, size in 1..60usize, slack in 0..4u8, only_fitting: bool, reject_oversized: bool,
    ) {
        let reference = GuessSpace::new(Level::new(), &board);
        let (set, part_capacity) = (sample(&reference, seed, size), reference.branching() as u32 + 1);
        let waste = |guess| {
            let sizes = plain_sizes(&reference, &set, guess);
            let beyond: u32 = sizes.values().map(|size| size.saturating_sub(part_capacity)).sum();
            if reject_oversized && beyond > 0 {
                return u8::MAX;
            }
            (reference.slots() - sizes.len() + usize::from(!set.contains(&guess)) + beyond as usize) as u8
        };
        let allowed = if only_fitting { set.clone() } else { reference.all() };
        let mut expected: Vec<_> = allowed.into_iter().map(|guess| (waste(guess), guess)).collect();
        expected.sort();
        let least = expected[0].0;
        let most = least.saturating_add(slack);
        expected.retain(|&(waste, _)| waste <= most);

        for level in levels() {
            let guesses = GuessSpace::new(level, &board);
            let (mut splitter, mut kept) = (Splitter::new(&guesses), Vec::new());
            let (part_capacity, budget) = (part_capacity as u8, Budget::unlimited());
            let meter = &mut Meter::new(&budget, Meter::UNIT_WEIGHT);
            GuessFilter { part_capacity, yield_bounds: None, reject_oversized, max_waste: most, only_fitting, alike: &[], target_waste: None, kept: &mut kept, blocks: 0 }.run(&mut splitter, &set, meter).unwrap();
            kept.sort();
            let needed = |&&(_, id): &&(u8, CodeId)| {
                !splitter.is_redundant(guesses.multisets.iter().find(|multiset| multiset.ids.contains(&id)).unwrap())
            };
            prop_assert_eq!(&kept, &expected.iter().filter(needed).copied().collect::<Vec<_>>());

            GuessFilter { part_capacity, yield_bounds: None, reject_oversized, max_waste: 255, only_fitting, alike: &[], target_waste: Some(0), kept: &mut kept, blocks: 0 }.run(&mut splitter, &set, meter).unwrap();
            prop_assert_eq!(kept.last().unwrap().0, least);
        }
    }

    #[test]
    fn yield_bounds_give_each_part_the_best_yield_of_any_multiset(
        board in small_boards(), seed: u64, size in prop_oneof![5..80usize, 200..400usize], only_fitting: bool, is_sorted: bool,
    ) {
        prop_assume!(board.scoring() != Scoring::Exact);
        let reference = GuessSpace::new(Level::new(), &board);
        let mut set = sample(&reference, seed, size);
        if is_sorted {
            set.sort_unstable();
        }
        let (most, in_two) = (max_yield(&reference, &set, only_fitting), reference.branching() + 1);
        let floor = |size: usize| (2 * size - 1 + size.saturating_sub(in_two)) as u64;
        for guess in sample(&reference, !seed, 4) {
            let replies = plain_replies(&reference, &set, guess);
            let with = |is_wanted: &dyn Fn(Reply) -> bool| Vec::from_iter(set.iter().zip(&replies).filter(|it| is_wanted(*it.1)).map(|it| *it.0));
            let losing = plain_sizes(&reference, &set, guess).into_keys().filter(|&reply| reply != board.winning_reply());
            let parts = Vec::from_iter(losing.map(|reply| {
                let (part, class) = (with(&|it| it == reply), with(&|it| it.total() == reply.total()));
                let of_class = if 2 * class.len() > 3 * most { max_yield(&reference, &class, only_fitting) } else { most };
                let is_examined = part.len() > most / 2 && part.len() < 4 * (of_class - 1);
                let cap = if is_examined { max_yield(&reference, &part, only_fitting) } else { of_class };
                (reply_keys::slot_of(reply), floor(part.len()), part.len().min(in_two).saturating_sub(cap - 1) as u64)
            }));
            let expected = set.len() as u64 + parts.iter().map(|&(_, floor, gain)| floor + gain).sum::<u64>();
            for level in levels() {
                let (guesses, budget) = (GuessSpace::new(level, &board), Budget::unlimited());
                let (mut yield_bounds, meter) = (YieldBounds::new(&guesses), &mut Meter::new(&budget, Meter::UNIT_WEIGHT));
                yield_bounds.load(&mut Splitter::new(&guesses), &set, only_fitting, meter).unwrap();
                let mut bound = |enough| yield_bounds.floor(guess, [in_two, usize::MAX], enough, meter).unwrap();
                prop_assert!((expected - 2..=expected).contains(&bound(expected - 2).0));
                let (floor, gains) = bound(u64::MAX);
                prop_assert_eq!(floor, expected);
                for &(slot, _, gain) in parts.iter().filter(|part| part.0 < 32) {
                    prop_assert_eq!(gains.of(slot), gain);
                }
            }
        }
    }

    #[test]
    fn with_yield_bounds_the_filter_counts_the_secrets_beyond_the_capacity_of_their_class(
        board in small_boards(), seed: u64, size in 20..120usize, slack in 0..6u8,
    ) {
        prop_assume!(board.scoring() != Scoring::Exact);
        let (guesses, budget) = (GuessSpace::new(Level::new(), &board), Budget::unlimited());
        let (set, meter) = (sample(&guesses, seed, size), &mut Meter::new(&budget, Meter::UNIT_WEIGHT));
        let (mut splitter, mut yield_bounds, mut kept) = (Splitter::new(&guesses), YieldBounds::new(&guesses), Vec::new());
        yield_bounds.load(&mut splitter, &set, false, meter).unwrap();
        let needed = guesses.all().into_iter().filter(|&id| !splitter.is_redundant(&guesses.multisets[guesses.multiset_of(id)]));
        let mut expected = Vec::from_iter(needed.map(|guess| {
            let (sizes, capacities) = (plain_sizes(&guesses, &set, guess), yield_bounds.capacities(guesses.multiset_of(guess)));
            let beyond: u32 = sizes.iter().map(|(reply, size)| size.saturating_sub(capacities[reply.total()].into())).sum();
            ((guesses.slots() - sizes.len() + usize::from(!set.contains(&guess)) + beyond as usize) as u8, guess)
        }));
        let max_waste = expected.iter().min().unwrap().0 + slack;
        expected.retain(|&(waste, _)| waste <= max_waste);
        let (part_capacity, yield_bounds) = (guesses.branching() as u8 + 1, Some(&mut yield_bounds));
        GuessFilter { part_capacity, yield_bounds, reject_oversized: false, max_waste, only_fitting: false, alike: &[], target_waste: None, kept: &mut kept, blocks: 0 }.run(&mut splitter, &set, meter).unwrap();
        prop_assert_eq!(kept, expected);
    }
}

/// The most that the totals of any multiset allow one of its guesses to yield on `set`.
fn max_yield(guesses: &GuessSpace, set: &[CodeId], only_fitting: bool) -> usize {
    let pegs = guesses.board.pegs();
    let of_multiset = |multiset: &Multiset, reply_counts: &[u8]| {
        let replies = plain_replies(guesses, set, multiset.ids.start);
        let with = |total| replies.iter().filter(|reply| reply.total() == total).count();
        let parts: usize =
            (0..=pegs).map(|total| with(total).min(reply_counts[total].into())).sum();
        if only_fitting && with(pegs) == 0 { 0 } else { parts + with(pegs).min(1) }
    };
    let yields = guesses.groups.iter().flat_map(|group| {
        let multisets = guesses.multisets[group.multisets.clone()].iter();
        multisets.map(|multiset| of_multiset(multiset, &group.reply_counts))
    });
    yields.max().unwrap()
}

/// The guesses with no more than `max_waste`, and their waste.
fn filter_table(
    splitter: &mut TableSplitter,
    table: &ReplyTable,
    set: &[CodeId],
    max_waste: u8,
) -> Vec<(u8, CodeId)> {
    let mut kept = Vec::new();
    let mut filter = GuessFilter {
        yield_bounds: None,
        reject_oversized: false,
        alike: &[],
        part_capacity: 255,
        max_waste,
        only_fitting: false,
        target_waste: None,
        kept: &mut kept,
        blocks: 0,
    };
    splitter.filter_guesses(table, set, &mut filter);
    kept
}

fn check_table(board: &Board, seed: u64, size: usize) {
    let reference = GuessSpace::new(Level::new(), board);
    let mut set =
        reference.fitting(&[], &mut Meter::new(&Budget::unlimited(), Meter::UNIT_WEIGHT)).unwrap();
    Random::new(seed).shuffle(&mut set);
    set.truncate(size);
    let codes: Vec<_> = set.iter().map(|&id| reference.code(id)).collect();
    let losing_sizes = |guess: CodeId| {
        let parts = board.losing_parts(&codes, reference.code(guess).into());
        let mut sizes: Vec<_> = parts.values().map(|part| part.len() as u32).collect();
        sizes.sort_unstable();
        sizes
    };
    let expected: Vec<_> = (0..reference.all().len() as CodeId).map(losing_sizes).collect();
    assert!(expected.iter().all(|sizes| sizes.len() <= reference.branching()));

    for level in levels() {
        let guesses = GuessSpace::new(level, board);
        guesses.prepare(&Budget::unlimited()).unwrap();
        let (table, mut table_splitter) =
            (guesses.table.as_ref().unwrap(), TableSplitter::default());
        for block in 0..table_splitter.load(table, &set) {
            let sizes = table_splitter.sizes(table, &set, block);
            for lane in lanes_in(table.guesses_in(block).into()) {
                let guess = block * LANES + lane;
                let mut found: Vec<_> = (0..sizes.rows()).map(|row| sizes.get(row, lane)).collect();
                assert_eq!(found.pop(), Some(set.contains(&(guess as CodeId)).into()));
                found.retain(|&size| size > 0);
                found.sort_unstable();
                assert_eq!(found, expected[guess]);
            }
        }
        if set.len() <= MAX_FILTER_SET || can_count_parts(table.cells()) {
            let waste = |guess: CodeId| {
                let wins = usize::from(set.contains(&guess));
                (set.len().min(MAX_FILTER_SET) + 1 - expected[guess as usize].len() - 2 * wins)
                    as u8
            };
            let mut wastes: Vec<_> =
                (0..expected.len() as CodeId).map(|id| (waste(id), id)).collect();
            let most = wastes.iter().min().unwrap().0 + 2;
            wastes.retain(|&(waste, _)| waste <= most);
            assert_eq!(filter_table(&mut table_splitter, table, &set, most), wastes);
        }
        let with =
            |waste| set.iter().find(|&&id| expected[id as usize].len() + 1 + waste == set.len());
        let best = with(0).map(|&id| (id, true)).or(with(1).map(|&id| (id, false)));
        assert_eq!(guesses.best_member(&set), best);
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_legal_guesses_are_those_that_break_no_demand(board in every_board(1..=5, 2..=4), seed: u64) {
        let (board, mut random) = (board.with_hard_mode(true), Random::new(seed));
        prop_assume!(board.allows_some_probes());
        for level in levels() {
            let (guesses, secret) = (GuessSpace::new(level, &board), random.code(&board));
            let (table, mut table_splitter, mut clues) = (guesses.table.as_ref().unwrap(), TableSplitter::default(), Vec::new());
            for _ in 0..6 {
                clues.truncate(random.index(3));
                clues.push(board.clue(secret, random.code(&board.for_guesses())));
                table_splitter.legal.narrow_to(&board, table, &board.demands_of(&clues));
                for id in guesses.all() {
                    let allowed = table_splitter.allowed(table, id as usize / LANES, false) >> (id as usize % LANES) & 1;
                    prop_assert_eq!(allowed == 1, board.breach(&clues, guesses.code(id).into()).is_none());
                }
            }
        }
    }

    #[test]
    fn a_table_splits_as_the_plain_scorer_does(board in every_board(1..=6, 2..=5), seed: u64, size in 1..40usize) {
        if !GuessSpace::can_use_multisets(&board) && board.for_guesses().size() <= 700 {
            check_table(&board, seed, size);
        }
    }
}

#[test]
fn the_parts_of_a_large_set_are_counted_as_the_plain_scorer_does() {
    let board = board_of(json!({ "board": "5x3", "blanks": "guess", "scoring": "positional" }));
    [70, 243].into_iter().for_each(|size| check_table(&board, 0, size));
    check_table(&board_of(json!({ "board": "3x7", "scoring": "positional" })), 0, 343);
}

/// The sets are much alike, so that each is filtered with bounds from those before it.
#[test]
fn the_filter_keeps_the_same_guesses_whatever_sets_it_has_seen() {
    let mut random = Random::new(2);
    let mut word = || String::from_iter((0..5).map(|_| (b'A' + random.index(12) as u8) as char));
    let mut words = |count| Vec::from_iter((0..count).map(|_| word())).join(" ");
    let marks = json!({ "words": words(300), "guess_words": words(1200), "scoring": "positional" });
    for setup in [marks, json!({ "board": "4x6", "distinct_secret": true, "blanks": "guess" })] {
        let board = board_of(setup).with_hard_mode(true);
        let reference = GuessSpace::new(Level::new(), &board);
        let cases = (0..12).map(|round| {
            let set = Vec::from_iter((0..[60, 280][round / 6]).filter(|_| random.index(12) > 0));
            let codes = Vec::from_iter(set.iter().map(|&id| reference.code(id)));
            let clue = board.clue(codes[0], reference.code(random.index(300) as CodeId));
            let clues = Vec::from_iter((round % 3 == 1).then_some(clue));
            let waste = |id: CodeId| {
                let parts = board.losing_parts(&codes, reference.code(id).into()).len();
                (set.len().min(MAX_FILTER_SET) + 1 - parts - 2 * usize::from(set.contains(&id)))
                    as u8
            };
            let is_legal = |&id: &CodeId| board.breach(&clues, reference.code(id).into()).is_none();
            let mut wastes = Vec::from_iter(
                (0..reference.all().len() as CodeId).filter(is_legal).map(|id| (waste(id), id)),
            );
            let most = wastes.iter().min().unwrap().0 + round as u8 % 4;
            wastes.retain(|&(waste, _)| waste <= most);
            (set, board.demands_of(&clues), most, wastes)
        });
        let cases = Vec::from_iter(cases);
        for level in levels() {
            let (guesses, mut splitter) =
                (GuessSpace::new(level, &board), TableSplitter::default());
            guesses.prepare(&Budget::unlimited()).unwrap();
            let table = guesses.table.as_ref().unwrap();
            for (set, demands, most, wastes) in &cases {
                splitter.legal.narrow_to(&board, table, demands);
                assert_eq!(&filter_table(&mut splitter, table, set, *most), wastes);
            }
        }
    }
}

#[test]
fn a_table_of_the_largest_alphabet_splits_as_the_plain_scorer_does() {
    let letter = |index: u32| char::from_u32(0x4e00 + index % 255).unwrap();
    let words = (0..255).map(|index| String::from_iter([index, index + 1, 254].map(letter)));
    let words = Vec::from_iter(words).join(" ");
    let board = board_of(json!({ "words": words, "scoring": "positional" }));
    assert_eq!(board.colors(), 255);
    check_table(&board, 0, 255);
}

#[test]
fn a_table_with_two_byte_cells_splits_as_the_plain_scorer_does() {
    let mut random = Random::new(1);
    let mut word = || String::from_iter((0..11).map(|_| (b'A' + random.index(9) as u8) as char));
    let words = Vec::from_iter((0..300).map(|_| word())).join(" ");
    let board = board_of(json!({ "words": words, "scoring": "positional" }));
    let guesses = GuessSpace::new(Level::new(), &board);
    guesses.prepare(&Budget::unlimited()).unwrap();
    assert!(guesses.table.unwrap().cells().bound > 256);
    for size in [130, 300] {
        check_table(&board, 0, size);
    }
}
