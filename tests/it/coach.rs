//! `solve --explain`, `review` and `puzzle`.

use serde_json::{Value, json};

use crate::common::{Home, pegwise};

const LOCK: &str = "--board lock 682:1,0 614:0,1 206:0,2 738:0,0 780:0,1";
const GAME: &str = "review --secret 3632 1122 1344 3526 1462 3632";
const SIXTEEN_DIGITS: &str = "5616185650518293:2 3847439647293047:1 5855462940810587:3 \
    9742855507068353:3 4296849643607543:3 3174248439465858:1 4513559094146117:2 \
    7890971548908067:3 8157356344118483:1 2615250744386899:2 8690095851526254:3 \
    6375711915077050:1 6913859173121360:1 6442889055042768:2 2321386104303845:0 \
    2326509471271448:2 5251583379644322:2 1748270476758276:3 4895722652190306:1 \
    3041631117224635:3 1841236454324589:3 2659862637316867:2";

/// The code that the `at` facts spell.
fn placed(answer: &Value) -> String {
    let mut pegs: Vec<_> =
        answer["facts"].as_array().unwrap().iter().filter(|fact| fact["kind"] == "at").collect();
    pegs.sort_by_key(|fact| fact["position"].as_u64());
    pegs.iter().map(|fact| fact["color"].as_str().unwrap()).collect()
}

#[test]
fn a_lock_is_explained_down_to_its_code() {
    let text = pegwise(&format!("solve --explain {LOCK}")).exits(0).stdout;
    assert!(text.contains("(1) 7, 3 and 8 are out: clue 4 scored nothing.\n"), "{text}");
    assert!(text.ends_with("So the code is 042.\n"), "{text}");
    let answer = pegwise(&format!("solve --explain --json {LOCK}")).exits(0).json();
    let text = "7 is out: clue 4 scored nothing.";
    assert_eq!(
        answer["facts"][0],
        json!({"kind": "at_most", "color": "7", "n": 0, "because": [4], "text": text})
    );
    assert_eq!(placed(&answer), "042");
}

#[test]
fn a_puzzle_that_needs_a_search_says_so_and_still_ends_at_its_code() {
    let answer =
        pegwise(&format!("solve --explain --json --time 600 --scoring exact {SIXTEEN_DIGITS}"))
            .exits(0)
            .json();
    assert_eq!(placed(&answer), "4640261571849533");
    assert!(answer["steps"][0].as_str().unwrap().contains("No short argument"));
}

#[test]
fn facts_are_empty_if_nothing_fits_and_absent_unless_asked_for() {
    assert_eq!(
        pegwise("solve --explain --json 1122:1,1 1134:3,0 3564:0,2").exits(1).json()["facts"],
        json!([])
    );
    assert!(!pegwise("solve --explain 1111:0,2").exits(1).stdout.contains("Step by step"));
    assert_eq!(pegwise("solve --json 1122:1,0").exits(0).json().get("facts"), None);
}

#[test]
fn the_interactive_helper_explains_after_each_reply() {
    let text = Home::new().run("solve --explain", "RROO:0,0\n").exits(0).stdout;
    assert!(text.contains("Red and orange are out: clue 1 scored nothing."), "{text}");
}

#[test]
fn a_review_shows_each_turn_and_a_sum() {
    insta::assert_snapshot!(pegwise(GAME).exits(0).stdout);
}

#[test]
fn a_review_in_json_is_not_rounded() {
    let review = pegwise(&format!("{GAME} --json")).exits(0).json();
    assert_eq!(review["par"], json!(5625.0 / 1296.0));
    let first = json!({
        "guess": "1122", "exact": 1, "misplaced": 0, "before": 1296, "after": 256, "fits": true,
        "loss": 77.0 / 1296.0, "best": "1123", "rating": "exact", "label": "good",
    });
    for (field, value) in first.as_object().unwrap() {
        assert_eq!(&review["turns"][0][field], value, "{field}");
    }
    assert_eq!(review["turns"].as_array().unwrap().len(), 5);
}

#[test]
fn a_game_that_cannot_have_been_played_is_bad_input() {
    for (game, cause) in [
        ("--secret 1234", "GUESS"),
        ("1234", "--secret"),
        ("--secret 1234 1234 1122", "the game ended there"),
        ("--secret 1234 112", "112"),
        ("--board bulls --secret 1234 1122", "no repeats"),
        (&format!("--secret 1234 {}", "1122 ".repeat(100)), "99 guesses at most"),
    ] {
        let error = pegwise(&format!("review {game}")).exits(2).stderr;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn solve_agrees_that_a_puzzle_has_one_answer() {
    for (board, level) in
        [("classic", "easy"), ("lock", "medium"), ("bulls", "hard"), ("10x10", "easy")]
    {
        let line = format!("puzzle --json --seed 5 --board {board} --difficulty {level}");
        let puzzle = pegwise(&line).exits(0).json();
        assert_eq!((&puzzle, &puzzle["difficulty"]), (&pegwise(&line).json(), &json!(level)));
        let spell = |clue: &Value| {
            format!("{}:{},{}", clue["guess"].as_str().unwrap(), clue["exact"], clue["misplaced"])
        };
        let clues: Vec<_> = puzzle["clues"].as_array().unwrap().iter().map(spell).collect();
        let answer =
            pegwise(&format!("solve --json --board {board} {}", clues.join(" "))).exits(0).json();
        assert_eq!(
            (&answer["codes"], &answer["board"]),
            (&json!([puzzle["solution"]]), &puzzle["board"])
        );
    }
}

#[test]
fn a_puzzle_with_no_seed_tells_the_one_that_repeats_it() {
    let puzzle = pegwise("puzzle --json").exits(0).json();
    assert_eq!(pegwise(&format!("puzzle --json --seed {}", puzzle["seed"])).json(), puzzle);
}

#[test]
fn a_worksheet_keeps_its_answers_for_a_new_page() {
    let line = "puzzle --board lock --worksheet 2 --seed 1 --difficulty easy";
    let text = pegwise(line).exits(0).stdout;
    insta::assert_snapshot!(text.replace('\u{c}', "[new page]"));
    let sheet = pegwise(&format!("{line} --json")).exits(0).json();
    let (_, answers) = text.split_once('\u{c}').unwrap();
    assert_eq!(sheet["puzzles"].as_array().unwrap().len(), 2);
    for puzzle in sheet["puzzles"].as_array().unwrap() {
        assert_eq!(puzzle["solution"], placed(puzzle));
        assert!(answers.contains(puzzle["conclusion"].as_str().unwrap()));
    }
}

#[test]
fn a_board_too_small_for_the_request_says_so() {
    assert!(
        pegwise("puzzle --board 1x2 --worksheet 5").exits(2).stderr.contains("Only 2 different")
    );
    let error = pegwise("puzzle --board 1x2 --difficulty hard --json").exits(3).json();
    assert!(error["error"].as_str().unwrap().contains("difficulty"));
    pegwise("puzzle --worksheet 0").exits(2);
}

#[test]
fn a_review_takes_guesses_that_are_no_secret_and_tells_marks() {
    let first =
        |args: &str| pegwise(&format!("review --json {args}")).exits(0).json()["turns"][0].clone();
    for args in
        ["--distinct-secret --secret 1234 1177 1234", "--blanks guess --secret ROYG RO-- ROYG"]
    {
        assert_eq!(first(args)["fits"], false, "{args}");
    }
    assert_eq!(first("--board kids --secret RYG RRY RYG")["marks"], "E-M");
}
