//! Games to and from the rows of the tables.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Params, Row, params};
use serde::de::value::StrDeserializer;
use serde::de::{Deserialize, DeserializeOwned};

use super::error::StoreError;
use crate::game::{Game, Record, RecordedClue, Skill};
use crate::session::Saved;

/// The games that the rest of a `SELECT` picks out. Each is replayed as it is read.
pub(super) fn select(
    connection: &Connection,
    rest: &str,
    values: impl Params,
) -> Result<Vec<Saved>, StoreError> {
    let mut games = connection.prepare_cached(&format!(
        "SELECT number, key, board, rows, feedback, origin, host, secret, assisted, resigned,
                started, updated, loss, luck, exact
         FROM games LEFT JOIN ratings ON game = number {rest}"
    ))?;
    let mut moves = connection.prepare_cached(
        "SELECT given, guess, exact, misplaced FROM moves WHERE game = ?1 ORDER BY turn",
    )?;
    // The moves are read while the outer statement runs, so both see the same moment.
    let read = |row: &Row<'_>| {
        let number: u32 = row.get(0)?;
        let mut record = read_record(row)?;
        let mut found = moves.query([number])?;
        while let Some(row) = found.next()? {
            let (given, guess, exact, misplaced): (bool, String, u8, u8) = row.try_into()?;
            let list = if given { &mut record.clues } else { &mut record.moves };
            list.push(RecordedClue { guess, exact: exact.into(), misplaced: misplaced.into() });
        }
        let damaged = |error| StoreError::Damaged(format!("game {number} is wrong. {error}"));
        Ok(Saved { number, game: record.try_into().map_err(damaged)? })
    };
    games.query_and_then(values, read)?.collect()
}

fn read_record(row: &Row<'_>) -> Result<Record, StoreError> {
    let skill = |loss| -> rusqlite::Result<Skill> {
        Ok(Skill { loss, luck: row.get(13)?, exact: row.get(14)? })
    };
    Ok(Record {
        key: word(row.get_ref(1)?)?,
        board: serde_json::from_str(text(row.get_ref(2)?)?)?,
        rows: row.get::<_, u8>(3)?.into(),
        feedback: word(row.get_ref(4)?)?,
        origin: serde_json::from_str(text(row.get_ref(5)?)?)?,
        host: row.get(6)?,
        secret: row.get(7)?,
        clues: Vec::new(),
        moves: Vec::new(),
        assisted: row.get(8)?,
        resigned: row.get(9)?,
        started: row.get(10)?,
        updated: row.get(11)?,
        skill: row.get::<_, Option<f64>>(12)?.map(skill).transpose()?,
    })
}

fn text(value: ValueRef<'_>) -> Result<&str, StoreError> {
    value.as_str().map_err(|error| StoreError::Damaged(error.to_string()))
}

/// Reads what JSON would hold as a string.
fn word<T: DeserializeOwned>(value: ValueRef<'_>) -> Result<T, StoreError> {
    Ok(Deserialize::deserialize(StrDeserializer::<serde_json::Error>::new(text(value)?))?)
}

/// Writes a game over the one with its key. The caller holds a transaction.
pub(super) fn write(connection: &Connection, game: &Game) -> Result<(), StoreError> {
    let record = Record::from(game);
    let mut upsert = connection.prepare_cached(
        "INSERT INTO games (key, board, rows, feedback, origin, host, secret, assisted, resigned,
                            started, updated, progress)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
         ON CONFLICT (key) DO UPDATE
         SET secret = ?7, assisted = ?8, resigned = ?9, updated = ?11, progress = ?12
         RETURNING number",
    )?;
    let feedback = serde_json::to_value(record.feedback)?;
    let values = params![
        record.key.to_string(),
        serde_json::to_string(&record.board)?,
        record.rows as u8,
        feedback.as_str(),
        serde_json::to_string(&record.origin)?,
        record.host,
        record.secret,
        record.assisted,
        record.resigned,
        record.started,
        record.updated,
        progress(game),
    ];
    let number: u32 = upsert.query_one(values, |row| row.get(0))?;

    connection.prepare_cached("DELETE FROM moves WHERE game = ?1")?.execute([number])?;
    let mut insert = connection.prepare_cached("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)")?;
    for (index, clue) in record.clues.iter().chain(&record.moves).enumerate() {
        let (turn, given) = (index as u32 + 1, index < record.clues.len());
        insert.execute((
            number,
            turn,
            given,
            &clue.guess,
            clue.exact as u8,
            clue.misplaced as u8,
        ))?;
    }

    if let Some(Skill { loss, luck, exact }) = record.skill {
        let mut rate = connection.prepare_cached("REPLACE INTO ratings VALUES (?, ?, ?, ?)")?;
        rate.execute((number, loss, luck, exact))?;
    }
    Ok(())
}

/// Follows from the moves; it is stored so that an index can find the game to resume.
fn progress(game: &Game) -> &'static str {
    match (game.is_blank(), game.is_over()) {
        (true, _) => "blank",
        (_, false) => "playing",
        (_, true) => "over",
    }
}
