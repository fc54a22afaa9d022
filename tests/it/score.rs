//! `pegwise score`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use pegwise::Board;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::common::{Home, pegwise};

#[test]
fn scores_the_reference_pairs() {
    for (secret, guess, exact, misplaced) in [
        ("RGWB", "RWOB", 2, 1),
        ("ROBW", "GRYR", 0, 1),
        ("red blue red white", "orange red green yellow", 0, 1),
        ("red blue red white", "red red yellow red", 1, 1),
        ("red blue red white", "blue red red orange", 1, 2),
        ("1234", "1122", 1, 1),
        ("042", "024", 1, 2),
    ] {
        let text = Home::new().run_args(&["score", secret, guess], "").exits(0).stdout;
        assert_eq!(text, format!("exact:{exact} correct:{misplaced}\n"));
        assert_eq!(
            pegwise(&format!("score --json {secret} {guess}")).exits(0).json(),
            json!({ "exact": exact, "misplaced": misplaced, "total": exact + misplaced })
        );
    }
}

#[test]
fn follows_the_scoring_and_feedback_options() {
    for (option, reply) in [
        ("--scoring exact", "exact:1 correct:0\n"),
        ("--scoring lenient", "exact:1 correct:3\n"),
        ("--feedback total", "exact:1 total:2\n"),
    ] {
        assert_eq!(pegwise(&format!("score 1234 1122 {option}")).exits(0).stdout, reply);
    }
}

#[test]
fn every_classic_pair_has_the_reference_hash() {
    let board = Board::classic();
    let codes: Vec<_> = board.codes().map(|code| board.spell(code)).collect();
    let mut pairs = String::new();
    for secret in &codes {
        codes.iter().for_each(|guess| pairs.extend([secret, " ", guess, "\n"]));
    }
    let replies = Home::new().run("score --batch", pairs).exits(0).stdout;
    let hash: String = Sha256::digest(replies).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "40a18e69d04c4e642d69f3bf804e096a20beb9855afd384f2c30d99bf2f49275");
}

#[test]
fn a_batch_infers_each_line_and_stops_at_a_bad_one() {
    let pairs = "\u{feff}RGWB RWOB\r\n\n# digits\n042,907\nr g b\tb g r\nRGWB RWOK\nRRRR RRRR\n";
    let run = Home::new().run("score --batch", pairs).exits(2);
    assert_eq!(run.stdout, "2 1\n0 1\n1 2\n");
    assert!(run.stderr.contains("line 6: RWOK: K is not a color here"), "{run:?}");
}

#[test]
fn standard_input_may_be_utf_16() {
    let text = || "\u{feff}RGWB RWOB\r\n042 907\r\n".encode_utf16();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = text().flat_map(order).collect();
        assert_eq!(Home::new().run("score --batch", bytes).exits(0).stdout, "2 1\n0 1\n");
    }
}

#[test]
fn a_batch_answers_each_line_at_once_and_ends_quietly_at_a_closed_pipe() {
    let home = Home::new();
    let mut command = home.command(&["score", "--batch"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, mut reply) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "RGWB RWOB").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut reply).unwrap();
    assert_eq!(reply, "2 1\n");
    writeln!(input, "RGWB RWOB").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bad_codes_exit_2_with_the_cause() {
    for (line, cause) in [
        ("score RGB RGBY", "RGB: That is 3 pegs, and a code here has 4."),
        ("score RGBY", "Give a secret and a guess"),
        ("score 1123 1234 --no-repeats", "1 appears more than once"),
        ("score 42 682 --board lock", "leading zero"),
    ] {
        let run = pegwise(line).exits(2);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn every_rule_gives_its_own_form_of_reply() {
    for (arguments, reply, in_batch) in [
        ("1234 1122 --scoring positional", "E-M-", "E-M-"),
        ("1234 4321 --scoring total", "total:4", "4"),
        ("1234 1234 --scoring total", "total:4 found", "4 found"),
        ("1234 1122 --distinct-secret", "exact:1 correct:1", "1 1"),
        ("RGBY R-G- --blanks guess", "exact:1 correct:1", "1 1"),
    ] {
        assert_eq!(pegwise(&format!("score {arguments}")).exits(0).stdout.trim_end(), reply);
        let (pair, options) = arguments.split_at(9);
        let batch =
            Home::new().run(&format!("score --batch{options}"), format!("{pair}\n").repeat(2));
        assert_eq!(batch.exits(0).stdout, format!("{in_batch}\n").repeat(2));
    }
    assert_eq!(
        pegwise("score 1234 1122 --scoring positional --json").exits(0).json()["marks"],
        "E-M-"
    );
    pegwise("score 1122 1234 --distinct-secret").exits(2);
    assert!(pegwise("score RGB- R-GB").exits(2).stderr.contains("--blanks"));
}
