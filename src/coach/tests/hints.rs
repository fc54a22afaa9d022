//! Hints, and the warning that a guess does not fit.

use proptest::prelude::*;

use super::*;
use crate::budget::Stopped;
use crate::coach::{CoachError, HintStep};
use crate::rules::Feedback;
use crate::testing::cases;

pub(super) const STEPS: [HintStep; 3] = [HintStep::Clue, HintStep::Fact, HintStep::Guess];

/// The guesses that following the hints takes, summed over `codes`.
fn total_by_hints(coach: &mut Coach, clues: &mut Vec<Clue>, codes: &[Code]) -> u64 {
    let board = coach.board;
    let hint = coach.hint(clues, HintStep::Guess, &unlimited()).unwrap();
    let guess = board.parse_code(&hint.guess.unwrap()).unwrap();
    let mut total = codes.len() as u64;
    for part in Exhaustive::new(&board).parts(codes, guess.into()) {
        clues.push(clue(&board, part[0], guess));
        total += total_by_hints(coach, clues, &part);
        clues.pop();
    }
    total
}

#[test]
fn following_the_hints_is_perfect_play_on_the_classic_board() {
    let board = Board::classic();
    let codes: Vec<_> = board.codes().collect();
    assert_eq!(total_by_hints(&mut Coach::new(&board, Row::Guess), &mut Vec::new(), &codes), 5625);
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn each_step_is_sound_and_the_guess_is_legal(board in boards(1..=4, 2..=5), seed: u64, turns in 0..4usize) {
        let clues = random_game(&board, seed, turns).1;
        let mut coach = Coach::new(&board, Row::Guess);
        let [look, fact, guess] = STEPS.map(|step| coach.hint(&clues, step, &unlimited()).unwrap());
        prop_assert_eq!(&look.clues, &fact.clues);
        prop_assert_eq!(look.clues.is_empty(), clues.is_empty());
        prop_assert!(look.fact.is_none() && look.guess.is_none() && fact.guess.is_none());
        if let Some(fact) = &fact.fact {
            facts::assert_true_and_minimal(&board, &clues, fact);
        }
        let code = board.parse_code(guess.guess.as_ref().unwrap()).unwrap();
        prop_assert_eq!(coach.next_guess(&clues, &unlimited()), Ok(code.into()));
        prop_assert_eq!(guess.text.contains("probe"), !fitting(&board, &clues).contains(&code));
        [look, fact, guess].iter().for_each(|hint| wording::assert_well_formed(&hint.text));
    }
}

#[test]
fn a_hint_points_to_what_the_last_guess_overlooked() {
    let (mut coach, clues) = read(&Setup::default(), "RROO:0,0 YYGG:1,0 RBBW:0,1", Row::Guess);
    let texts = STEPS.map(|step| coach.hint(&clues, step, &unlimited()).unwrap().text);
    assert_eq!(
        texts[0],
        "Look again at guess 1 (RROO). What does it tell you about which colors are in the code?"
    );
    assert_eq!(texts[1], "Red and orange are out: guess 1 scored nothing.");
}

#[test]
fn a_probe_is_named_with_a_guess_that_can_win() {
    let (mut coach, clues) = read(&Setup::default(), "BGWY:0,1", Row::Guess);
    let text = coach.hint(&clues, HintStep::Guess, &unlimited()).unwrap().text;
    assert!(text.contains("a probe: it cannot be the secret"), "{text}");
    let can_win = text.trim_end_matches('.').rsplit(' ').next().unwrap();
    assert!(coach.board.fits(coach.board.parse_code(can_win).unwrap(), clues[0]));
}

#[test]
fn a_large_board_without_repeats_gets_a_legal_guess() {
    let board = Board::new(10, 12).unwrap().with_repeats(false).unwrap();
    let clues = random_game(&board, 1, 3).1;
    let hint = Coach::new(&board, Row::Guess).hint(&clues, HintStep::Guess, &unlimited()).unwrap();
    assert!(board.parse_code(&hint.guess.unwrap()).is_ok());
    assert!(hint.text.contains("an estimate"), "{}", hint.text);
}

#[test]
fn every_job_can_be_cancelled() {
    let (mut coach, clues) = read(&Setup::default(), "1122:1,0", Row::Guess);
    let stopped = Some(CoachError::Stopped(Stopped::Cancelled));
    for step in STEPS {
        assert_eq!(coach.hint(&clues, step, &cancelled()).err(), stopped);
    }
    assert_eq!(coach.explain(&clues, &cancelled()).err(), stopped);
    assert_eq!(coach.notebook(&clues, &cancelled()).err(), stopped);
    assert_eq!(coach.review(&[], &clues, &cancelled()).err(), stopped);
}

#[test]
fn a_guess_that_cannot_be_the_secret_is_told_why() {
    let (coach, clues) = read(&Setup::default(), "1122:1,0 1344:0,1", Row::Guess);
    let warning = |guess: &str, shown| {
        let guess = coach.board.parse_code(guess).unwrap().into();
        coach.misfit(&clues, guess, shown).map(|misfit| misfit.text)
    };
    let against = |rest: &str| Some(format!("This cannot be the secret: against guess {rest}."));
    assert_eq!(
        warning("1555", Feedback::Misplaced),
        against("2 it would score 1 exact, but you got 0")
    );
    assert_eq!(
        warning("1255", Feedback::Misplaced),
        against("1 it would score 1 misplaced, but you got 0")
    );
    assert_eq!(
        warning("1255", Feedback::Total),
        against("1 it would score 2 in total, but you got 1")
    );
    assert_eq!(warning("3632", Feedback::Misplaced), None);
}
