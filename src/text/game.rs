//! What every front end says about a game.

use crate::game::{Game, Origin, Status};
use crate::rules::{Feedback, PRESETS, Palette, Reply, Scoring, Settings};
use crate::session::Kind;

pub(crate) fn guesses(count: usize) -> String {
    format!("{count} {}", if count == 1 { "guess" } else { "guesses" })
}

/// `1 exact, 2 misplaced`, in the terms that the player's game has.
pub(crate) fn reply(settings: &Settings, reply: Reply) -> String {
    let exact = reply.exact();
    match settings.feedback {
        _ if settings.board.scoring() == Scoring::Exact && reply.misplaced() == 0 => {
            format!("{exact} exact")
        }
        Feedback::Misplaced => format!("{exact} exact, {} misplaced", reply.misplaced()),
        Feedback::Total => format!("{exact} exact, {} in total", reply.total()),
    }
}

/// A preset's name; or else the size, and whatever differs from the classic rules.
pub(crate) fn board_name(settings: &Settings) -> String {
    let Settings { board, rows, .. } = *settings;
    let same = |other: Settings| other.board == board && other.rows == rows;
    if let Some(preset) = PRESETS.iter().find(|preset| same(preset.settings())) {
        return preset.name.to_owned();
    }
    let own_palette = Palette::built_in(board.colors()) != Ok(*board.palette());
    let parts = [
        Some(format!("{}x{}", board.pegs(), board.colors())),
        own_palette.then(|| board.palette().to_string()),
        (!board.repeats()).then(|| "no repeats".to_owned()),
        (board.scoring() != Scoring::Standard).then(|| format!("{} scoring", board.scoring())),
        (rows != PRESETS[0].settings().rows).then(|| guesses(rows)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(crate) fn title(game: &Game) -> String {
    let name = match (game.kind(), game.origin) {
        (_, Origin::Retry { turn, .. }) => return format!("Retry from guess {turn}"),
        (Kind::Evasive, _) => "Evasive host",
        (Kind::Puzzle, _) => "Puzzle",
        (Kind::Breaker, _) => "Your code",
        (_, Origin::Daily { date }) => return format!("Daily {date}"),
        (_, Origin::Random) => "Random secret",
        (_, Origin::Seed) => "Seeded secret",
        (_, Origin::Id) => "Shared game",
        (_, Origin::Chosen) => "Chosen secret",
    };
    name.to_owned()
}

pub(crate) fn goal(game: &Game) -> String {
    let rows = guesses(game.settings.rows);
    match game.kind() {
        Kind::Secret => format!("Find the secret code in {rows}."),
        Kind::Daily => format!("Everyone has the same secret on this date. Find it in {rows}."),
        Kind::Evasive => {
            format!("This host has no secret. It dodges, but never lies. Corner it in {rows}.")
        }
        Kind::Puzzle => format!("Exactly one code fits the clues. Find it in {rows}."),
        Kind::Breaker => {
            format!("Think of a code, and score my guesses. I have {rows} to find it.")
        }
    }
}

pub(crate) fn result(game: &Game) -> String {
    let played = game.moves.len();
    match (game.status(), game.kind()) {
        (Status::Playing, _) => format!("at guess {}", played + 1),
        _ if game.resigned => "gave up".to_owned(),
        (Status::Won, Kind::Breaker) => "your code held".to_owned(),
        (Status::Lost, Kind::Breaker) => format!("broken in {played}"),
        (Status::Won, _) => format!("won in {played}"),
        (Status::Lost, _) => "lost".to_owned(),
    }
}

pub(crate) fn ending(game: &Game, streak: usize) -> Vec<String> {
    let headline = match (game.status(), game.kind()) {
        _ if game.resigned => "You gave up.".to_owned(),
        (Status::Won, Kind::Breaker) => "I ran out of guesses. Your code held!".to_owned(),
        (_, Kind::Breaker) => format!("I found your code in {}.", guesses(game.moves.len())),
        (Status::Won, _) => "You did it!".to_owned(),
        _ => "You ran out of guesses.".to_owned(),
    };
    let mut lines = vec![headline];
    if let Some(secret) = game.secret().filter(|_| !game.found()) {
        lines.push(format!("The secret was {}", game.board().spell(secret)));
        lines.push(format!("The secret code was {}.", game.board().spell_in_words(secret)));
    }
    if streak > 0 && game.status() == Status::Won {
        lines.push(format!("Daily streak: {streak}."));
    }
    lines
}

/// The replies alone. The three marks differ in shape as well as in color.
pub(crate) fn share(game: &Game, streak: usize) -> String {
    let score = if game.found() { game.moves.len().to_string() } else { "X".to_owned() };
    let name = match (game.kind(), game.origin) {
        (Kind::Secret, Origin::Random | Origin::Seed | Origin::Id) => String::new(),
        _ => format!(" {}", title(game).to_lowercase()),
    };
    let board = board_name(&game.nominal_settings());
    let assisted = if game.assisted { ", with help" } else { "" };
    let mut lines =
        vec![format!("Pegwise{name} ({board}) {score}/{}{assisted}", game.settings.rows)];
    lines.extend(game.moves.iter().map(|clue| {
        let (exact, misplaced) = (clue.reply.exact(), clue.reply.misplaced());
        let missed = game.board().pegs() - exact - misplaced;
        ["🟢".repeat(exact), "🔶".repeat(misplaced), "➖".repeat(missed)].concat()
    }));
    if streak > 1 && game.status() == Status::Won {
        lines.push(format!("🔥 {streak} days in a row"));
    }
    if let Some(id) = game.id().filter(|_| game.kind() != Kind::Daily) {
        lines.push(format!("Play it: pegwise --id {id}"));
    }
    lines.join("\n")
}
