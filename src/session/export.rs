//! Games to and from files. docs/formats.md describes both formats.

use serde::{Deserialize, Serialize};

use super::id::digest;
use super::state::Host;
use super::{Date, Game, Key, Record, Refusal, Response, Saved, Session, words};
use crate::rules::Clue;

const FORMAT: &str = "pegwise-games";
const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Json,
    Csv,
}

/// What became of the games in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Imported {
    pub(crate) added: usize,
    /// Here already, but played further in the file.
    pub(crate) updated: usize,
    /// Here already, with all that the file has.
    pub(crate) known: usize,
}

impl Session<'_> {
    pub(super) fn export(
        &mut self,
        format: Format,
        finished_only: bool,
    ) -> Result<Response, Refusal> {
        let mut games = self.saves.all(None)?;
        games.retain(|saved| saved.game.is_over() || !finished_only);
        games.sort_by_key(|saved| saved.number);
        let text = match format {
            Format::Json => to_json(&games),
            Format::Csv => to_csv(&games),
        };
        Ok(Response::Export { text, games: games.len() })
    }

    pub(super) fn import(&mut self, text: &str) -> Result<Imported, Refusal> {
        let games = from_json(text)?;
        self.atomically(|session| {
            let mut imported = Imported::default();
            games.into_iter().try_for_each(|game| session.merge(game, &mut imported))?;
            Ok(imported)
        })
    }

    /// No move is ever dropped: a game that went two ways is kept twice.
    fn merge(&mut self, mut game: Game, imported: &mut Imported) -> Result<(), Refusal> {
        while let Some(mut here) = self.saves.get(game.key)? {
            let assisted = here.assisted || game.assisted;
            if here.continues(&game) {
                imported.known += 1;
                let newly_assisted = std::mem::replace(&mut here.assisted, assisted) != assisted;
                return if newly_assisted { self.saves.put(&here) } else { Ok(()) };
            }
            if game.continues(&here) {
                imported.updated += 1;
                return self.saves.put(&Game { assisted, ..game });
            }
            // The same next key on every import, so that a second one finds the copy.
            game.key = Key(digest([game.key.0]));
        }
        imported.added += 1;
        self.saves.put(&game)
    }
}

impl Game {
    /// Whether this is `earlier`, with perhaps some more moves.
    fn continues(&self, earlier: &Self) -> bool {
        let same_host = match (self.host, earlier.host) {
            (Host::Evasive(_), Host::Evasive(_)) => true,
            (host, other) => host == other,
        };
        let same_end = self.resigned && self.moves.len() == earlier.moves.len();
        same_host
            && (self.settings, self.origin) == (earlier.settings, earlier.origin)
            && self.given == earlier.given
            && self.moves.starts_with(&earlier.moves)
            && (!earlier.resigned || same_end)
    }
}

/// One game a line, so that the file can be read, searched and compared.
fn to_json(games: &[Saved]) -> String {
    let line = |saved: &Saved| {
        let record = Record { skill: None, ..saved.game.clone().into() };
        format!("\n{}", serde_json::to_string(&record).expect("a record is plain data"))
    };
    let lines: Vec<_> = games.iter().map(line).collect();
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"games\":[{}\n]}}\n", lines.join(","))
}

fn from_json(text: &str) -> Result<Vec<Game>, Refusal> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }
    #[derive(Deserialize)]
    struct Body {
        games: Vec<Record>,
    }
    let refuse = |why: String| Refusal::input(format_args!("{why} Nothing was imported."));
    let foreign =
        |why: String| refuse(format!("This is not a JSON export of Pegwise games: {why}."));
    let text = text.trim_start_matches('\u{feff}');
    let header: Header = serde_json::from_str(text).map_err(|error| foreign(error.to_string()))?;
    if header.format != FORMAT {
        return Err(foreign(format!("its format is not {FORMAT}")));
    }
    if header.version != VERSION {
        let version = header.version;
        return Err(refuse(format!(
            "This export has version {version}, and this Pegwise reads {VERSION}. Update Pegwise."
        )));
    }
    let body: Body = serde_json::from_str(text).map_err(|error| foreign(error.to_string()))?;
    let replay = |(record, number): (Record, usize)| {
        let game = Game::try_from(Record { skill: None, ..record });
        game.map_err(|error| refuse(format!("Game {number} in the file is wrong. {error}")))
    };
    body.games.into_iter().zip(1..).map(replay).collect()
}

/// One game a line, for a spreadsheet.
#[derive(Serialize)]
struct CsvLine {
    number: u32,
    time: String,
    game: String,
    board: String,
    pegs: usize,
    palette: String,
    repeats: bool,
    scoring: String,
    rows: usize,
    status: super::Status,
    guesses: usize,
    assisted: bool,
    secret: String,
    clues: String,
    moves: String,
    loss: Option<f64>,
    luck: Option<f64>,
}

const CSV_HEADER: &str = "number,time,game,board,pegs,palette,repeats,scoring,rows,status,\
                          guesses,assisted,secret,clues,moves,loss,luck";

fn to_csv(games: &[Saved]) -> String {
    // The byte order mark makes Excel read UTF-8.
    let start = format!("\u{feff}{CSV_HEADER}\n").into_bytes();
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(start);
    for saved in games {
        writer.serialize(CsvLine::new(saved)).expect("a line is flat, and memory takes it");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes it")).into_owned()
}

impl CsvLine {
    fn new(Saved { number, game }: &Saved) -> Self {
        let board = game.board();
        let list = |clues: &[Clue]| {
            let write = |Clue { guess, reply }: &Clue| {
                format!("{}:{},{}", board.spell(guess.code()), reply.exact(), reply.misplaced())
            };
            as_text(clues.iter().map(write).collect::<Vec<_>>().join(" "))
        };
        let secret = game.secret().filter(|_| game.is_over());
        Self {
            number: *number,
            time: utc(game.updated),
            game: words::title(game),
            board: words::board_name(&game.nominal_settings()),
            pegs: board.pegs(),
            palette: as_text(board.palette().to_string()),
            repeats: board.repeats(),
            scoring: board.scoring().to_string(),
            rows: game.settings.rows,
            status: game.status(),
            guesses: game.moves.len(),
            assisted: game.assisted,
            secret: as_text(secret.map(|code| board.spell(code)).unwrap_or_default()),
            clues: list(&game.given),
            moves: list(&game.moves),
            loss: game.skill.map(|skill| skill.loss),
            luck: game.skill.map(|skill| skill.luck),
        }
    }
}

/// Keeps a spreadsheet from reading `042` as 42, `1E3` as 1000, `MAR1` as a date or `TRUE`
/// as a truth value. Symbols are letters and digits, so none can close the quotes.
fn as_text(cell: String) -> String {
    let has_digit = cell.chars().any(char::is_numeric);
    // A list of several clues passes for nothing else, and may be too long for a formula.
    let at_risk = !cell.contains(' ') && (has_digit || cell == "TRUE" || cell == "FALSE");
    if at_risk { format!("=\"{cell}\"") } else { cell }
}

fn utc(milliseconds: i64) -> String {
    let seconds = milliseconds / 1000;
    let (date, second) = (Date::after_1970((seconds / 86_400) as u32), seconds % 86_400);
    let clock = format!("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    date.map(|date| format!("{date}T{clock}Z")).unwrap_or_default()
}
