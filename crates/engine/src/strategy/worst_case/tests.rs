//! Tests the worst-case search against one that skips nothing, and against known worst cases.

use proptest::prelude::*;
use serde_json::json;

use super::DepthSearch;
use super::crowd::CrowdSolver;
use crate::budget::{Budget, Meter};
use crate::kernel::{GuessSpace, Level, levels};
use crate::random::Random;
use crate::rules::{Board, Scoring};
use crate::strategy::plain_search::PlainSearch;
use crate::strategy::search::Task;
use crate::strategy::{Built, Method, Plan, StrategyBuilder, StrategyError, build};
use crate::testing::{board_of, cases, every_board, in_either_mode, word_boards};

/// The least worst case, by the plain search.
fn least_depth(board: &Board, plan: &Plan) -> usize {
    let mut plain = PlainSearch::new(board, plan.consistent_only);
    let all = plain.after(&[]);
    let suffices = |&depth: &usize| match plan.opening {
        Some(opening) => plain.suffices_with(&all, opening, depth),
        None => plain.suffices(&all, depth),
    };
    (1..).find(suffices).unwrap()
}

/// Where replies tell little, the plain search meets nearly every subset.
fn small_boards() -> impl Strategy<Value = Board> {
    let any = prop_oneof![
        6 => every_board(1..=4, 2..=6),
        1 => every_board(5..=6, 2..=2),
        1 => word_boards(2..=12),
    ];
    in_either_mode(any).prop_filter("small enough", |board| {
        let tells_little = matches!(board.scoring(), Scoring::Total | Scoring::Exact);
        board.for_guesses().size() <= 81 && (board.size() <= 18 || !tells_little)
    })
}

fn worst_case(board: &Board, plan: &Plan) -> Result<Built, StrategyError> {
    build(board, plan, &Budget::unlimited())
}

fn bounds(built: &Built) -> (usize, usize) {
    (built.worst_lower_bound.unwrap(), built.tree.verify(&Budget::unlimited()).unwrap().worst)
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_worst_case_is_the_exhaustive_one(board in small_boards(), consistent_only: bool, seed: Option<u64>) {
        let openings = if consistent_only { board.clone() } else { board.for_guesses() };
        let opening = seed.map(|seed| Random::new(seed).code(&openings).into());
        let plan = Plan { consistent_only, opening, ..Plan::new(Method::WorstCase) };
        prop_assume!(plan.check(&board).is_ok());
        let (least, built) = (least_depth(&board, &plan), worst_case(&board, &plan).unwrap());
        prop_assert_eq!(bounds(&built), (least, least));
        prop_assert!(opening.is_none_or(|opening| opening == built.tree.root().guess()));
        prop_assert!(!consistent_only || built.tree.root().always_fits());

        let within = |depth| worst_case(&board, &Plan { max_depth: Some(depth), ..plan.clone() });
        prop_assert_eq!(bounds(&within(least).unwrap()).1, least);
        prop_assert_eq!(within(least - 1).err(), Some(StrategyError::NoStrategy { max_depth: least - 1 }));
    }
}

#[test]
fn known_worst_cases_are_proven() {
    for (setup, least) in [
        (json!({ "board": "4x6" }), 5),
        (json!({ "board": "3x7" }), 6),
        (json!({ "board": "2x10" }), 7),
        // These have crowds from the first guess on.
        (json!({ "board": "6x4" }), 5),
        (json!({ "board": "7x4" }), 6),
        (json!({ "board": "5x5", "repeats": false, "scoring": "total" }), 120),
    ] {
        let board = board_of(setup);
        let built = worst_case(&board, &Plan::new(Method::WorstCase)).unwrap();
        assert_eq!(bounds(&built), (least, least), "{board}");
    }
}

/// These sets are large enough for the filter and for several efforts, which the boards above are
/// not.
#[test]
fn a_depth_suffices_for_a_position_just_when_it_does_for_the_plain_search() {
    let budget = Budget::unlimited();
    for (setup, most) in [
        (json!({ "board": "4x4" }), 45),
        (json!({ "board": "8x2" }), 36),
        (json!({ "board": "6x3" }), 36),
        (json!({ "board": "4x5", "repeats": false }), 45),
        (json!({ "board": "3x6", "scoring": "positional" }), 30),
        (json!({ "board": "3x6", "scoring": "positional", "hard_mode": true }), 30),
    ] {
        let (board, mut random) = (board_of(setup), Random::new(16));
        let mut plain = PlainSearch::new(&board, false);
        for _ in 0..6 {
            let (secret, mut clues) = (random.code(&board), Vec::new());
            let mut set = Vec::from_iter(board.codes());
            while set.len() > most {
                let guess = random.code(&board);
                clues.push(board.clue(secret, guess));
                set.retain(|&code| board.fits(code, clues[clues.len() - 1]));
            }
            for left in [2, 3] {
                let plan =
                    Plan { max_depth: Some(clues.len() + left), ..Plan::new(Method::WorstCase) };
                let task = Task::new(Level::new(), &board, &plan, &clues, &budget).unwrap();
                task.context.guesses.prepare(&budget).unwrap();
                let verdict = DepthSearch::new(1 << 20)
                    .suffices(&mut task.searcher(&budget), task.position());
                assert_eq!(
                    verdict,
                    Ok(plain.suffices(&plain.after(&clues), left)),
                    "{board}: {clues:?}"
                );
            }
        }
    }
}

#[test]
fn a_guess_solves_a_crowd_just_when_it_does_for_the_plain_search() {
    let budget = Budget::unlimited();
    for (setup, left, most) in [
        (json!({ "board": "4x4", "repeats": false }), 4, 24),
        (json!({ "board": "3x4", "scoring": "exact" }), 4, 36),
        (json!({ "board": "4x4", "scoring": "lenient" }), 3, 24),
        (json!({ "board": "5x3" }), 3, 24),
        (json!({ "board": "8x2" }), 3, 27),
    ] {
        let (board, mut random) = (board_of(setup), Random::new(32));
        let (guesses, mut plain) =
            (GuessSpace::new(Level::new(), &board), PlainSearch::new(&board, false));
        let all = guesses.all();
        let mut crowd = all.clone();
        crowd.retain(|&id| guesses.totals_key(id) == guesses.totals_key(all[0]));
        let mut counts = Vec::new();
        for size in (6..=most).step_by(3) {
            random.shuffle(&mut crowd);
            let codes = crowd[..size].iter().map(|&id| guesses.code(id));
            let state = plain.state(codes.collect(), &[]);
            let solves = |&&id: &&_| plain.suffices_with(&state, guesses.code(id).into(), left);
            let expected = Vec::from_iter(all.iter().filter(solves).map(|&id| guesses.packed(id)));

            let meter = &mut Meter::new(&budget, Meter::UNIT_WEIGHT);
            let solver = CrowdSolver::new(&guesses, &crowd[..size], left, meter).unwrap();
            let packed = Vec::from_iter(all.iter().map(|&id| guesses.packed(id)));
            assert_eq!(solver.solutions(&packed, usize::MAX, meter).unwrap(), expected, "{board}");
            counts.push(expected.len());
        }
        let is_borderline = |&count: &usize| 0 < count && count < all.len();
        assert!(counts.contains(&0) && counts.iter().any(is_borderline), "{board}: {counts:?}");
    }
}

#[test]
fn the_tree_is_the_same_for_any_threads_level_and_cache() {
    let (board, budget) = (Board::classic(), Budget::unlimited());
    let plan = Plan { consistent_only: true, ..Plan::new(Method::WorstCase) };
    let reference = worst_case(&board, &plan).unwrap();
    for (level, threads) in levels().into_iter().zip(2..) {
        let plan = Plan { threads, memory: plan.bytes_needed(&board) as u64, ..plan.clone() };
        let built =
            StrategyBuilder::at_level(level, &board, &plan, &[], &budget).unwrap().run(&budget);
        assert_eq!(built.unwrap().tree, reference.tree);
    }
}

#[test]
fn the_progress_of_each_pass_rises_from_nothing_to_all() {
    let (board, plan) = (Board::new(4, 7).unwrap(), Plan::new(Method::WorstCase));
    let builder = StrategyBuilder::new(&board, &plan, &[], &Budget::unlimited()).unwrap();
    let reports = std::sync::Mutex::new(Vec::new());
    let report = |fraction| reports.lock().unwrap().push((builder.worst_case_pass(), fraction));
    builder.run(&Budget::unlimited().report_to(&report)).unwrap();
    let reports = reports.into_inner().unwrap();
    let passes = Vec::from_iter(reports.chunk_by(|a, b| a.0 == b.0));
    for pass in &passes {
        assert!(pass.is_sorted_by(|a, b| a.1 < b.1), "{:?}", pass[0]);
        assert_eq!([pass[0].1, pass[pass.len() - 1].1], [0.0, 1.0], "{:?}", pass[0]);
    }
    let last = passes.last().unwrap();
    assert!(matches!(last[0].0, Some((5, 2..))) && last.len() > 20, "{last:?}");
}

#[test]
fn a_search_that_is_stopped_has_a_strategy_and_both_bounds() {
    let (board, plan) = (Board::new(4, 7).unwrap(), Plan::new(Method::WorstCase));
    for steps in [0, 1_000_000] {
        let (lower_bound, worst) = bounds(&build(&board, &plan, &Budget::steps(steps)).unwrap());
        assert!(lower_bound <= 6 && 6 <= worst && lower_bound < worst, "{steps} steps");
    }
    let within_5 = build(&board, &Plan { max_depth: Some(5), ..plan }, &Budget::steps(0));
    assert!(matches!(within_5, Err(StrategyError::Stopped(_))));
}
