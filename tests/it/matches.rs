//! `pegwise match`, in line mode.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Home, Run};

#[test]
fn json_is_the_result_and_nothing_else() {
    let play = |options: &str, input: &str| {
        Home::new().run(&format!("match --players Ann,Bob --json {options}"), input).exits(0)
    };
    let result = |ann, bob, winner| json!({"players": [{"name": "Ann", "points": ann}, {"name": "Bob", "points": bob}], "winner": winner});
    assert_eq!(play("", "RGBY\nRROO\nRGBY\nOOOO\nOOOO\n").json(), result(2, 1, json!("Ann")));
    assert_eq!(play("--rounds 2", &"RGBY\n".repeat(8)).json(), result(2, 2, json!(null)));
    let held = play("--guesses 2", "RGB\nRGBY\nnonsense\nRROO\nRGBY\nOOOO\nRRRR\nRRRR\n");
    assert_eq!(held.json(), result(2, 3, json!("Bob")));
    assert!(!held.stderr.is_empty());
    assert_eq!(play("", "RGBY\nRROO\n").json()["awaiting"], "guess");
}

#[test]
fn a_match_that_is_killed_goes_on_and_ends_with_both_reviews() {
    let home = Home::new();
    let mut command = home.command(&["match", "--players", "Ann,Bob", "--rounds", "2"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"RGBY\nRROO\nRGBY\nWBGW\nYYYY\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let shown = Vec::from_iter(lines.by_ref().take_while(|line| !line.contains("YYYY"))).join("\n");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(shown.contains("Score: 2 for Ann, 0 for Bob") && !shown.contains("WBGW"), "{shown}");

    let rest = home.run("match --resume", "WBGW\nOOOO\nOOOO\nBBBB\nresign\n").exits(0).stdout;
    for line in [
        "Guess  1: YYYY exact:0 correct:0",
        "The secret was BBBB",
        "Review of Ann, round 1",
        "Review of Bob, round 2",
    ] {
        assert!(rest.contains(line), "{line} is not in {rest}");
    }
    assert!(rest.ends_with("Bob wins, 13 to 3.\n"), "{rest}");
    home.run("match --resume", "").exits(2);
    assert_eq!(home.run("stats --player Bob --json", "").json()["won"], 2);
    assert_eq!(home.run("stats --json", "").json()["played"], 0);
}

#[test]
fn the_computer_makes_and_breaks_codes() {
    let play = || {
        let line = "match --players Ann,computer --board 3x4 --strength best --seed 1";
        Home::new().run(line, "ROY\nresign\n").exits(0).stdout
    };
    let output = play();
    assert!(output.contains("ROY exact:3") && output.contains("Computer wins, 11 to"), "{output}");
    assert_eq!(output.matches("Guess  1:").count(), 1, "{output}");
    assert_eq!(output, play());
}

#[test]
fn two_computers_play_by_link() {
    let (ann, bob) = (Home::new(), Home::new());
    let said = ann.run("match --players Ann,Bob --apart", "RGBY\n").exits(0).stdout;
    let command = said.lines().last().unwrap().strip_prefix("pegwise ").unwrap();
    assert!(bob.run(&command[..command.len() - 2], "").exits(2).stderr.contains("damaged"));
    let back = bob.run(&format!("{command} --json"), "RROO\nRGBY\nOOOO\n").exits(0).json();
    let end = ann.run(&format!("match --json --link {}", back["link"].as_str().unwrap()), "OOOO\n");
    assert_eq!(end.json()["winner"], "Ann");
    assert!(bob.run(command, "").exits(0).stdout.contains("That link is old"));
}

#[test]
fn names_are_any_text() {
    let home = Home::new();
    let input = "RGBY\n".repeat(4);
    let run = home.run_args(&["match", "--players", "\"Smith, Ann\",\u{1b}[2J"], &input).exits(0);
    assert!(run.stdout.contains("Smith, Ann") && !run.stdout.contains('\u{1b}'));
    let run = home.run_args(&["match", "--json", "--players", "-\"x,=1\u{7}"], &input).exits(0);
    assert_eq!(
        run.json()["players"],
        json!([{"name": "-\"x", "points": 1}, {"name": "=1\u{7}", "points": 1}])
    );
    for bad in ["Ann", "A,B,C", "Ann,Ann", "A,B --rounds 0"] {
        assert!(
            home.run(&format!("match --json --players {bad}"), "").exits(2).json()["error"]
                .is_string()
        );
    }
}

#[test]
fn a_link_of_ones_own_is_refused_and_brings_none_of_the_friends_games() {
    let (ann, bob) = (Home::new(), Home::new());
    let play = |home: &Home, link: &str, input: &str| {
        // A phone makes one long dash of the two hyphens.
        let pasted = format!("pegwise match —link {link}");
        let shown = home.run_args(&["match", "--json", "--link", &pasted], input).exits(0).json();
        shown["link"].as_str().unwrap_or_default().to_owned()
    };
    let start = ann.run("match --json --players Ann,Bob --apart --rounds 2", "RGBY\n").json();
    let from_bob = play(&bob, start["link"].as_str().unwrap(), "RROO\nRGBY\nOOOO\n");
    let from_ann = play(&ann, &from_bob, "OOOO\nBBBB\n");
    let own = ann.run(&format!("match --link {from_ann}"), "").exits(2);
    assert!(own.stderr.contains("your own link"), "{own:#?}");
    assert_eq!(ann.run("stats --json", "").json()["played"], 1);
}

#[test]
fn two_computers_are_refused_in_any_letter_case() {
    Home::new().run("match --players computer,Computer", "").exits(2);
}

#[test]
fn matches_are_listed_opened_again_and_deleted() {
    let (ann, bob) = (Home::new(), Home::new());
    let link = |run: Run| run.exits(0).json()["link"].as_str().unwrap().to_owned();
    let start = || link(ann.run("match --json --players Ann,Bob --apart", "RGBY\n"));
    let back = link(bob.run(&format!("match --json --link {}", start()), "RROO\nRGBY\nOOOO\n"));
    let result = link(ann.run(&format!("match --json --link {back}"), "OOOO\n"));
    start();
    ann.run("match --players Ann,computer", "").exits(0);

    let text = ann.run("match --list", "").exits(0).stdout;
    for said in ["In progress:", "Waiting for a link:", "Finished:", "Ann leads Bob, 1 to 0."] {
        assert!(text.contains(said), "{text}");
    }
    let list = ann.run("match --list --json", "").exits(0).json();
    let key = list["finished"][0]["key"].as_str().unwrap();
    assert_eq!(link(ann.run(&format!("match --json --open {key}"), "")), result);

    let delete = format!("match --json --delete {key}");
    ann.run(&format!("{delete} --player Cy"), "").exits(2);
    let rest = ann.run(&delete, "").exits(0).json();
    assert_eq!((&rest["finished"], &rest["waiting"]), (&json!([]), &list["waiting"]));
    ann.run(&delete, "").exits(2);
}

#[test]
fn play_leads_back_to_a_match_in_progress() {
    let home = Home::new();
    let said = home.run("match --players Ann,Bob", "RGBY\nRROO\nhint\n").exits(0).stdout;
    assert!(said.contains("no help in a match"), "{said}");
    for (command, status) in [("--resume", 2), ("play", 0)] {
        let run = home.run(&format!("{command} --player Bob"), "").exits(status);
        assert!(run.stderr.contains("pegwise match --resume --player Bob\n"), "{run:#?}");
        assert!(!run.stdout.contains("match"), "{run:#?}");
    }
    let rest = home.run("--game 1 --player Bob", "RGBY\nOOOO\nOOOO\n").exits(0).stdout;
    assert!(rest.ends_with("Ann wins, 2 to 1.\n"), "{rest}");
}

#[test]
fn a_link_finds_the_player_whom_it_answers() {
    let (here, there) = (Home::new(), Home::new());
    let sent = here.run("match --json --apart --player Ann", "RGBY\n").json();
    let open = |link: &Value| format!("match --link {}", link["link"].as_str().unwrap());
    let back = open(&there.run(&(open(&sent) + " --json"), "RGBY\nOOOO\n").json());
    let refused = here.run(&format!("{back} --player Cy"), "").exits(2);
    assert!(refused.stderr.contains("--player Ann"), "{refused:#?}");
    assert!(here.run(&back, "OOOO\n").exits(0).stderr.contains("playing as Ann"));
    assert_eq!(here.run("stats --json --player Ann", "").json()["won"], 1);
}
