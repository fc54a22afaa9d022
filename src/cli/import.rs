//! `pegwise import`: adds the records of a JSON export or a backup to the saved ones. Given a
//! folder, such as a class's exports, it imports each file for its own player.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use pegwise_engine::notation;
use pegwise_session::game::{Player, export};
use pegwise_session::text::counted;
use pegwise_session::text::game::player_option;
use pegwise_session::text::players::label;
use pegwise_session::{Imported, Query, Recipient};
use serde_json::json;

use super::error::{CommandError, Outcome};
use super::files::visible_entries;
use super::input::read_with;
use super::options::PlayerArg;
use super::output::{print_json, printable};
use super::progress::ProgressLine;
use super::saved_games::{query, records, whose};
use crate::signals;
use crate::store::LocalSession;

/// The most that is read of a file that does not start like an export. It may be an endless device.
const MAX_IMPORT_MIB: usize = 128;

const EXAMPLES: &str = "\
Examples:
  pegwise import backup.json              for the players named in the file
  pegwise import ann.json --player Ann    for Ann, whoever the file names
  pegwise import class/    each *.json goes to the player named in it,
                           or else to a player named after the file";

#[derive(Debug, clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// A JSON export or backup, a folder of them, or - for standard input. Importing never removes a game or
    /// a move
    file: PathBuf,
    #[command(flatten)]
    player: PlayerArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    if args.file != Path::new("-") && args.file.is_dir() {
        return import_folder(args);
    }
    let text = read_export(&args.file)?;
    let imported =
        import(&mut whose::open(&args.player)?, text, recipient(args, Recipient::Named))?;
    if args.json {
        print_json(&imported)?;
    } else {
        writeln!(io::stdout(), "{}", describe_counts(&imported))?;
        write_recipients(&imported.players)?;
    }
    Ok(Outcome::Success)
}

/// Imports every export in the folder. A bad file is reported at the end, and does not keep the
/// others out.
fn import_folder(args: &Args) -> Result<Outcome, CommandError> {
    let paths = exports_in(&args.file)?;
    let (mut session, mut files, mut errors) = (whose::open(&args.player)?, Vec::new(), Vec::new());
    for path in &paths {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        if signals::is_stopping() {
            return Err(CommandError::Interrupted);
        }
        let imported = read_export(path).and_then(|text| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            import(&mut session, text, recipient(args, Recipient::OneOfMany(stem)))
        });
        match imported {
            Ok(imported) => {
                if !args.json {
                    let whose = describe_players(&imported.players);
                    let line = format!("{whose} ({file}): {}", describe_counts(&imported));
                    writeln!(io::stdout(), "{}", printable(&line))?;
                }
                let mut entry = json!(imported);
                entry["file"] = json!(file);
                entry["player"] = json!(imported.players.first().map_or("", Player::name));
                files.push(entry);
            }
            Err(CommandError::Input(why)) => errors.push(format!("{file}: {why}")),
            Err(error) => return Err(error),
        }
    }
    if !errors.is_empty() {
        let (done, all) = (files.len(), counted(paths.len() as u64, "file"));
        return Err(CommandError::input(format!(
            "Imported {done} of {all}.\n{}",
            errors.join("\n")
        )));
    }
    if args.json {
        print_json(&json!({ "files": files }))?;
    } else {
        writeln!(io::stdout(), "For a table of them all: pegwise players")?;
    }
    Ok(Outcome::Success)
}

fn import(
    session: &mut LocalSession,
    text: String,
    to: Recipient,
) -> Result<Imported, CommandError> {
    Ok(ProgressLine::new("Importing").show_during(|| query(session, Query::import(text, to)))?)
}

fn exports_in(folder: &Path) -> Result<Vec<PathBuf>, CommandError> {
    let mut paths = visible_entries(folder)?;
    let is_json = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    paths.retain(|path| path.is_file() && is_json(path));
    if paths.is_empty() {
        let folder = folder.display();
        return Err(CommandError::input(format!(
            "{folder} holds no *.json file. Put the exports in it."
        )));
    }
    Ok(paths)
}

/// Who gets a file's records: the `--player` if there is one, and otherwise `usual`.
fn recipient(args: &Args, usual: Recipient) -> Recipient {
    if args.player.given().is_some() { Recipient::Sender } else { usual }
}

fn read_export(path: &Path) -> Result<String, CommandError> {
    let bytes = read_with(path, |source, bytes| {
        let count = source.take((MAX_IMPORT_MIB << 20) as u64 + 1).read_to_end(bytes)?;
        let is_large_export = count > MAX_IMPORT_MIB << 20 && export::looks_like_export(bytes);
        if is_large_export { source.read_to_end(bytes) } else { Ok(count) }
    })?;
    if bytes.len() > MAX_IMPORT_MIB << 20 && !export::looks_like_export(&bytes) {
        let name = path.display();
        return Err(CommandError::input(format!(
            "{name} does not start as an export does, and is over the limit of {MAX_IMPORT_MIB} MiB."
        )));
    }
    Ok(notation::decode(&bytes).into_owned())
}

fn describe_counts(&Imported { added, updated, known, matches, ladders, .. }: &Imported) -> String {
    let added = records(added, matches, ladders);
    format!("Added {added}; {updated} brought up to date; {known} already here.")
}

fn describe_players(players: &[Player]) -> String {
    match players {
        [player] => label(player),
        _ => counted(players.len() as u64, "player"),
    }
}

/// Says who got a file's records, unless that is only the default player.
fn write_recipients(players: &[Player]) -> io::Result<()> {
    let command = match players {
        _ if players.iter().all(Player::is_default) => return Ok(()),
        [player] => format!("history{}", player_option(player)),
        _ => "players".to_owned(),
    };
    let whose = describe_players(players);
    writeln!(io::stdout(), "The records went to {whose}. To see them: pegwise {command}")
}
