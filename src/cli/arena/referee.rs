//! The arena's line protocol, and the rules that a bot is held to.

use serde::Serialize;

use crate::budget::Budget;
use crate::rules::{Blanks, Board, Clue, Code, Settings};
use crate::strategy::{Summary, spell_reply};

/// The most of an illegal guess that a report repeats.
const QUOTED_CHARS: usize = 60;

/// The other end of the protocol.
pub(super) trait Contestant {
    /// Sends a line that has no answer.
    fn tell(&mut self, line: &str);
    /// Sends a line, and waits for the answer.
    fn ask(&mut self, line: &str) -> Result<String, (BotFaultKind, String)>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BotFaultKind {
    Hang,
    Crash,
    IllegalGuess,
    OutOfGuesses,
}

/// What a bot did wrong, with the game that shows it.
#[derive(Debug)]
pub(super) struct BotFault {
    pub(super) kind: BotFaultKind,
    pub(super) reason: String,
    pub(super) secret: Code,
    pub(super) clues: Vec<Clue>,
}

/// Plays each secret, up to the first fault. The summary is of the games won.
pub(super) fn play_all(
    player: &mut impl Contestant,
    settings: &Settings,
    secrets: &[Code],
    budget: &Budget<'_>,
) -> (Summary, Option<BotFault>) {
    if let Some([secrets, others]) = settings.board.word_list().map(|words| words.text()) {
        player.tell(&format!("words {secrets}"));
        player.tell(format!("guess-words {others}").trim_end());
    }
    let mut summary = Summary::default();
    for &secret in secrets.iter().take_while(|_| budget.spend(0).is_ok()) {
        let mut clues = Vec::new();
        if let Err((kind, reason)) = play(player, settings, secret, &mut clues) {
            return (summary, Some(BotFault { kind, reason, secret, clues }));
        }
        summary.record(clues.len());
        budget.report(summary.codes as f64 / secrets.len() as f64);
    }
    (summary, None)
}

fn play(
    player: &mut impl Contestant,
    Settings { board, rows, .. }: &Settings,
    secret: Code,
    clues: &mut Vec<Clue>,
) -> Result<(), (BotFaultKind, String)> {
    let mut line = new_game(board);
    while clues.len() < *rows {
        let answer = player.ask(&line)?;
        let guess = board.for_guesses().parse_code(&answer).map_err(|error| {
            let answer: String = answer.chars().take(QUOTED_CHARS).collect();
            (BotFaultKind::IllegalGuess, format!("The bot's guess {answer:?} is illegal. {error}"))
        })?;
        let reply = board.score(secret, guess.into());
        clues.push(Clue { guess: guess.into(), reply });
        if reply == board.winning_reply() {
            player.tell("won");
            return Ok(());
        }
        line = format!("reply {}", spell_reply(board, reply).replace(',', " "));
    }
    let reason = format!("The bot ran out of guesses after {rows}. --guesses allows more.");
    Err((BotFaultKind::OutOfGuesses, reason))
}

/// A word more for each rule that the first four cannot state.
fn new_game(board: &Board) -> String {
    let repeats = if board.repeats() { "repeats" } else { "no-repeats" };
    let house = board.house_rules();
    let more = [
        (house.distinct_secret, " distinct-secret"),
        (house.no_leading_zero, " no-leading-zero"),
        (house.blanks == Blanks::Guess, " blanks-guess"),
        (house.blanks == Blanks::Both, " blanks-both"),
        (board.word_list().is_some(), " words"),
    ];
    let more: String = more.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect();
    format!("new {} {} {repeats} {}{more}", board.pegs(), board.palette(), board.scoring())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::rules::Setup;

    /// Gives these answers in turn, and keeps what it is sent.
    struct Script(std::vec::IntoIter<&'static str>, Vec<String>);

    impl Contestant for Script {
        fn tell(&mut self, line: &str) {
            self.1.push(line.to_owned());
        }

        fn ask(&mut self, line: &str) -> Result<String, (BotFaultKind, String)> {
            self.tell(line);
            Ok(self.0.next().unwrap().to_owned())
        }
    }

    fn referee(answers: Vec<&'static str>) -> (Summary, Option<BotFault>, Vec<String>) {
        let setup = Setup { guesses: Some(2), repeats: Some(false), ..Setup::default() };
        let settings = setup.check().unwrap();
        let secrets = ["ROYG", "WBGY"].map(|text| settings.board.parse_code(text).unwrap());
        let mut script = Script(answers.into_iter(), Vec::new());
        let (summary, fault) = play_all(&mut script, &settings, &secrets, &Budget::unlimited());
        (summary, fault, script.1)
    }

    #[test]
    fn speaks_the_documented_protocol_and_counts_a_win_on_the_last_row() {
        let (summary, fault, sent) = referee(vec!["ROYG", "WOYG", "WBGY"]);
        let new = "new 4 ROYGBW no-repeats standard";
        assert_eq!(sent, [new, "won", new, "reply 1 2", "won"]);
        assert_eq!((summary.total, summary.by_depth), (3, vec![1, 1]));
        assert!(fault.is_none());
    }

    #[test]
    fn states_every_rule_and_takes_guesses_that_are_no_secrets() {
        let sent = |setup, answers: [&'static str; 2]| {
            let settings = serde_json::from_value::<Setup>(setup).unwrap().check().unwrap();
            let secret = settings.board.parse_code(answers[1]).unwrap();
            let mut script = Script(Vec::from(answers).into_iter(), Vec::new());
            let (summary, fault) =
                play_all(&mut script, &settings, &[secret], &Budget::unlimited());
            assert!(summary.total == 2 && fault.is_none(), "{fault:?}");
            script.1.join("|")
        };
        let words = json!({"words": "cat dog", "guess_words": "act", "scoring": "positional"});
        assert_eq!(
            sent(words, ["act", "CAT"]),
            "words CAT DOG|guess-words ACT|new 3 ACDGOT repeats positional words|reply MME|won"
        );
        let house = json!({
            "pegs": 3, "palette": "0123", "scoring": "total",
            "distinct_secret": true, "no_leading_zero": true, "blanks": "guess",
        });
        assert_eq!(
            sent(house, ["11-", "123"]),
            "new 3 0123- repeats total distinct-secret no-leading-zero blanks-guess|reply 1|won"
        );
    }

    #[test]
    fn a_fault_comes_with_its_game() {
        for (last, kind, clues) in
            [("RRRR", BotFaultKind::IllegalGuess, 1), ("ROYG", BotFaultKind::OutOfGuesses, 2)]
        {
            let (summary, fault, _) = referee(vec!["ROYG", "WOYG", last]);
            let fault = fault.unwrap();
            assert_eq!((summary.codes, fault.kind, fault.clues.len()), (1, kind, clues));
        }
    }
}
