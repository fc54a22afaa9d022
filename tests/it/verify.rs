//! `pegwise verify`, and the reading of strategy files.

use std::fs;

use serde_json::json;

use crate::common::{Home, Run};

/// A file of format version 1. Every later release must read it.
const VERSION_1: &str = r#"{"format":"pegwise-strategy","version":1,
 "board":{"pegs":2,"palette":"12","repeats":true,"scoring":"standard"},
 "root":{"guess":"11","replies":{"0,0":{"guess":"22"},
         "1,0":{"guess":"12","replies":{"0,2":{"guess":"21"}}}}}}"#;

fn verify(file: impl AsRef<[u8]>, options: &str) -> Run {
    let home = Home::new();
    fs::write(home.path().join("s.json"), file).unwrap();
    home.run(&format!("verify s.json {options}"), "")
}

#[test]
fn a_whole_strategy_passes_however_it_is_saved() {
    let sorted = serde_json::to_string_pretty(
        &serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap(),
    )
    .unwrap();
    let guess_last = VERSION_1.replace(
        r#""guess":"12","replies":{"0,2":{"guess":"21"}}"#,
        r#""replies":{"0,2":{"guess":"21"}},"note":[1],"guess":"12""#,
    );
    for file in
        [VERSION_1.to_owned(), format!("\u{feff}{}", sorted.replace('\n', "\r\n")), guess_last]
    {
        let expected = json!({ "codes": 4, "total": 8, "worst": 3, "by_depth": [1, 2, 1] });
        assert_eq!(verify(file, "--json").exits(0).json(), expected);
    }
}

#[test]
fn a_secret_that_is_never_found_is_named() {
    let wrong = VERSION_1.replace(r#"{"guess":"21"}"#, r#"{"guess":"22"}"#);
    let run = verify(&wrong, "").exits(1);
    assert!(
        run.stdout.contains("secret 21 is never found")
            && run.stdout.contains("11:1,0 12:0,2 22:1,0"),
        "{run:?}"
    );
    assert_eq!(verify(&wrong, "--json").exits(1).json()["never_found"], "21");
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        (r#""version":1"#, r#""version":3"#, "newer Pegwise"),
        (r#""version":1,"#, "", "no version"),
        ("pegwise-strategy", "pegwise-checkpoint", "not a strategy file"),
        (r#""pegs":2"#, r#""pegs":17"#, "1 to 16 pegs"),
        (r#""pegs":2,"palette":"12""#, r#""pegs":16,"palette":"1234""#, "stop at 67108864"),
        (r#""21""#, r#""31""#, r#"after 11:1,0 12:0,2, "31" is not a code"#),
        (r#""21""#, "21", "expected a string"),
        (r#""guess":"22""#, "", "after 11:0,0, the guess is missing"),
        (r#""0,0""#, r#""3,0""#, "not a reply"),
        (r#""0,0""#, r#""1,0""#, "stands twice"),
        (r#""0,0""#, r#""2,0""#, "follows the winning reply"),
        (r#""repeats":true"#, r#""repeats":false"#, "not a code"),
    ] {
        let run = verify(VERSION_1.replace(from, to), "").exits(2);
        assert!(run.stderr.contains(cause), "{to}: {run:?}");
    }
    assert!(verify(&VERSION_1[..150], "").exits(2).stderr.contains("cut off"));
    for other in [&b""[..], b"digraph strategy {}", b"[1]", b"\xff\xfe{\0"] {
        assert!(verify(other, "").exits(2).stderr.contains("not a strategy file"));
    }
    assert!(Home::new().run("verify none.json", "").exits(2).stderr.contains("none.json"));
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| {
        let start = &VERSION_1[..VERSION_1.find(r#"{"guess""#).unwrap()];
        let open = r#"{"guess":"11","replies":{"0,0":"#.repeat(depth - 1);
        verify(format!(r#"{start}{open}{{"guess":"22"}}{}}}"#, "}}".repeat(depth - 1)), "")
    };
    nested(60).exits(1);
    for depth in [61, 20_000] {
        assert!(nested(depth).exits(2).stderr.contains("more than 60 guesses deep"));
    }
}
