//! The fast searches against plain ones that skip nothing, and against known totals.

use std::collections::HashMap;

use proptest::prelude::*;

use super::heuristic::{grow_with, pick};
use super::*;
use crate::budget::{Budget, Stopped};
use crate::kernel::levels;
use crate::random::Random;
use crate::rules::{Board, Clue, Code, Guess};
use crate::testing::{boards, cases};

const IMPOSSIBLE: u64 = 1 << 40;

/// Tries every guess at every turn. It remembers its answers, and prunes nothing.
struct PlainSearch {
    board: Board,
    codes: Vec<Code>,
    consistent_only: bool,
    known: HashMap<(Vec<Code>, usize), (u64, Guess)>,
}

impl PlainSearch {
    fn new(board: &Board, consistent_only: bool) -> Self {
        Self {
            board: *board,
            codes: board.codes().collect(),
            consistent_only,
            known: HashMap::new(),
        }
    }

    fn least(&mut self, set: &[Code], depth: usize) -> (u64, Guess) {
        let key = (set.to_vec(), depth.min(set.len()));
        if depth == 0 || set.len() == 1 {
            return (if depth == 0 { IMPOSSIBLE } else { 1 }, set[0].into());
        }
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let allowed = if self.consistent_only { set.to_vec() } else { self.codes.clone() };
        let board = self.board;
        let telling = allowed.into_iter().filter(|&code| board.parts(set, code.into()).len() > 1);
        let ranked =
            telling.map(|code| (self.with(set, code.into(), depth), !set.contains(&code), code));
        let (total, _, code) = ranked.min().unwrap();
        self.known.insert(key, (total, code.into()));
        (total, code.into())
    }

    fn with(&mut self, set: &[Code], guess: Guess, depth: usize) -> u64 {
        let mut parts = self.board.parts(set, guess);
        parts.remove(&self.board.winning_reply());
        let rest: u64 = parts.values().map(|part| self.least(part, depth - 1).0).sum();
        (set.len() as u64 + rest).min(IMPOSSIBLE)
    }

    fn check(&mut self, node: &Node, set: &[Code], depth: usize) {
        assert_eq!((node.summary().total, node.guess()), self.least(set, depth));
        for (reply, next) in node.replies() {
            self.check(next, &self.board.parts(set, node.guess())[&reply], depth - 1);
        }
    }
}

/// Plays random guesses until at most `most` codes fit.
fn position(board: &Board, seed: u64, most: usize) -> (Vec<Clue>, Vec<Code>) {
    let mut random = Random::new(seed);
    let (mut clues, mut set) = (Vec::new(), board.codes().collect::<Vec<_>>());
    while set.len() > most {
        let guess = random.code(board).into();
        let clue = Clue { guess, reply: board.score(set[random.index(set.len())], guess) };
        set.retain(|&code| board.fits(code, clue));
        clues.push(clue);
    }
    (clues, set)
}

fn boards_up_to(codes: u128) -> impl Strategy<Value = Board> {
    let any = prop_oneof![boards(1..=2, 2..=9), boards(3..=4, 2..=6), boards(5..=9, 2..=3)];
    any.prop_filter("small enough", move |board| board.size() <= codes)
}

/// The contract's definitions. Entropy is compared as the product of `size^size`, by its
/// logarithm rounded far below any real difference on these boards.
fn plain_rank(method: Method, sizes: &[usize]) -> i64 {
    let sizes = sizes.iter().map(|&size| size as i64);
    match method {
        Method::Knuth => sizes.max().unwrap(),
        Method::Expected => sizes.map(|size| size * size).sum(),
        Method::Parts => -(sizes.len() as i64),
        _ => (sizes.map(|size| size as f64 * (size as f64).ln()).sum::<f64>() * 1e7).round() as i64,
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn heuristics_build_the_plain_tree(board in boards_up_to(400), method in 0..5usize, consistent_only: bool) {
        let method = Method::ALL[method];
        let codes: Vec<_> = board.codes().collect();
        let plain = grow_with(&board, &codes, &mut |set| match method {
            Method::Simple => set[0].into(),
            _ => pick(&board, set, if consistent_only { set } else { &codes }, &mut |sizes| plain_rank(method, sizes)),
        });
        for (level, threads) in levels().into_iter().zip([1, 3].into_iter().cycle()) {
            let plan = Plan { consistent_only, threads, ..Plan::new(method) };
            let built = Builder::at_level(level, &board, &plan, &[]).unwrap().run(&Budget::unlimited()).unwrap();
            prop_assert_eq!(built.tree.root(), &plain);
            prop_assert_eq!(built.tree.verify(&Budget::unlimited()), Ok(built.tree.summary()));
        }
    }

    #[test]
    fn the_optimal_tree_is_the_exhaustive_one(
        board in boards_up_to(130), seed: u64, consistent_only: bool, depth in prop::option::of(1..5usize),
    ) {
        let (clues, set) = position(&board, seed, 32);
        let mut plain = PlainSearch::new(&board, consistent_only);
        let (least, _) = plain.least(&set, depth.unwrap_or(99));
        for method in [Method::Optimal, Method::Best] {
            let plan = Plan { consistent_only, max_depth: depth.map(|depth| depth + clues.len()), ..Plan::new(method) };
            match Builder::new(&board, &plan, &clues).unwrap().run(&Budget::unlimited()) {
                Ok(built) => {
                    prop_assert!(built.proven_optimal);
                    prop_assert_eq!(built.tree.summary().total, least);
                    plain.check(built.tree.root(), &set, depth.unwrap_or(99));
                }
                Err(error) => {
                    prop_assert_eq!(error, StrategyError::NoStrategy { max_depth: plan.max_depth.unwrap() });
                    prop_assert_eq!(least, IMPOSSIBLE);
                }
            }
        }
    }

    #[test]
    fn values_from_any_position_are_the_exhaustive_ones(board in boards_up_to(700), seed: u64) {
        let mut optimizer = Optimizer::new(&board).unwrap();
        let mut plain = PlainSearch::new(&board, false);
        for seed in [seed, !seed] {
            let (clues, set) = position(&board, seed, if board.size() > 100 { 12 } else { 30 });
            let guess = Random::new(seed / 2).code(&board).into();
            let with = optimizer.least_total_with(&clues, guess, &Budget::unlimited()).unwrap();
            prop_assert_eq!((with.total, with.is_proven()), (plain.with(&set, guess, 99), true));
            let value = optimizer.least_total(&clues, &Budget::unlimited()).unwrap();
            prop_assert_eq!((value.total, value.guess), plain.least(&set, 99));
            prop_assert_eq!((value.codes, value.lower_bound), (set.len() as u64, value.total));
        }
    }
}

#[test]
fn the_optimal_tree_is_the_same_for_any_threads_level_and_cache() {
    let board = Board::new(4, 5).unwrap();
    let plan = Plan::new(Method::Optimal);
    let reference = build(&board, &plan, &Budget::unlimited()).unwrap();
    for (level, threads) in levels().into_iter().zip(2..) {
        let plan = Plan { threads, memory: plan.bytes_needed(&board) as u64, ..plan.clone() };
        let built = Builder::at_level(level, &board, &plan, &[]).unwrap().run(&Budget::unlimited());
        assert_eq!(built.unwrap().tree, reference.tree);
    }
}

#[test]
fn a_value_is_proven_only_when_the_steps_reach() {
    let mut optimizer = Optimizer::new(&Board::classic()).unwrap();
    for steps in [0, 300_000, 1_000_000] {
        let value = optimizer.least_total(&[], &Budget::steps(steps)).unwrap();
        assert!(
            !value.is_proven() && value.lower_bound <= 5625 && (5625..6100).contains(&value.total),
            "{value:?}"
        );
    }
    let cancelled = optimizer.least_total(&[], &Budget::unlimited().stop_when(&|| true));
    assert_eq!(cancelled, Err(Stopped::Cancelled.into()));

    let first = Budget::unlimited();
    let value = optimizer.least_total(&[], &first).unwrap();
    assert_eq!((value.total, value.is_proven()), (5625, true));
    let second = Budget::unlimited();
    assert_eq!(optimizer.least_total_with(&[], value.guess, &second), Ok(value));
    assert!(second.spent() * 10 < first.spent(), "the cache is kept");
}

#[test]
fn best_holds_a_whole_strategy_whenever_it_is_stopped() {
    let board = Board::new(4, 7).unwrap();
    let mut last = u64::MAX;
    for steps in [0, 30_000_000] {
        let built = build(&board, &Plan::new(Method::Best), &Budget::steps(steps)).unwrap();
        let total = built.tree.verify(&Budget::unlimited()).unwrap().total;
        assert!(
            built.lower_bound.unwrap() < 11228
                && (11228..last).contains(&total)
                && !built.proven_optimal,
            "{steps} steps: {total} after {last}"
        );
        last = total;
    }
    assert!(last < 11613, "{last} is no better than Knuth's");
}
