//! Games to and from the JSON export. docs/formats.md describes it.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::play::Game;
use super::record::{Record, RecordError};

const FORMAT: &str = "pegwise-games";
pub(crate) const VERSION: u64 = 1;

/// Why a file is not imported. Games count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ImportError {
    Empty,
    /// Not JSON from its very start: a table, such as the CSV export, or any other text.
    NotJson,
    /// It ends before its JSON does.
    Cut,
    Broken {
        line: usize,
    },
    /// JSON, of something else.
    Foreign,
    Version(u64),
    /// A field of this game is missing, or of the wrong kind.
    Malformed(usize),
    False(usize, RecordError),
}

/// One game a line, so that the file can be read, searched and compared.
pub(crate) fn write<'a>(games: impl Iterator<Item = &'a Game>) -> String {
    let line = |game: &Game| {
        let record = Record { skill: None, ..game.into() };
        format!("\n{}", serde_json::to_string(&record).expect("a record is plain data"))
    };
    let lines: Vec<_> = games.map(line).collect();
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"games\":[{}\n]}}\n", lines.join(","))
}

/// All the games of an export, each replayed.
pub(crate) fn read(text: &str) -> Result<Vec<Game>, ImportError> {
    #[derive(Deserialize)]
    struct File<'a> {
        format: String,
        version: u64,
        #[serde(borrow)]
        games: Option<&'a RawValue>,
    }
    let text = text.trim_start_matches('\u{feff}');
    let file: File<'_> =
        serde_json::from_str(text).map_err(|error| match text.trim().chars().next() {
            None => ImportError::Empty,
            _ if error.is_data() && text.trim_start().starts_with(['{', '[']) => {
                ImportError::Foreign
            }
            Some('{') if error.is_eof() => ImportError::Cut,
            Some('{') => ImportError::Broken { line: error.line() },
            _ => ImportError::NotJson,
        })?;
    if file.format != FORMAT {
        return Err(ImportError::Foreign);
    }
    if file.version != VERSION {
        return Err(ImportError::Version(file.version));
    }
    let games = file.games.and_then(|games| serde_json::from_str(games.get()).ok());
    let games: Vec<&RawValue> = games.ok_or(ImportError::Foreign)?;
    games.into_iter().zip(1..).map(|(json, number)| read_game(json.get(), number)).collect()
}

fn read_game(json: &str, number: usize) -> Result<Game, ImportError> {
    let record = serde_json::from_str(json).map_err(|_| match Record::fault_in(json) {
        Some(fault) => ImportError::False(number, fault),
        None => ImportError::Malformed(number),
    })?;
    Game::try_from(Record { skill: None, ..record }).map_err(|e| ImportError::False(number, e))
}
