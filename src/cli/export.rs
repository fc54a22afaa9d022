//! `pegwise export`: writes a player's records, or a backup of everyone's, as JSON that
//! `pegwise import` can read back. A player's games can also be written as CSV for a spreadsheet.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pegwise_session::text::counted;
use pegwise_session::{ExportFormat, Exported, Query};
use serde_json::json;

use super::error::{CommandError, Outcome};
use super::files::write_atomically;
use super::options::PlayerArg;
use super::output::{print_json, printable};
use super::progress::ProgressLine;
use super::saved_games::{damage, query, records, whose};

#[derive(Debug, clap::Args)]
#[command(before_help = "\
Examples:
  pegwise export --all --out backup.json    everything, of every player
  pegwise export --out games.json           one player's records
  pegwise export --out games.csv            a line a game, for a spreadsheet")]
pub(super) struct Args {
    /// Write to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Make a backup of everything that is stored, of every player
    #[arg(long, conflicts_with_all = ["player", "csv"])]
    all: bool,
    #[command(flatten)]
    player: PlayerArg,
    /// Write CSV [default if the file is named *.csv]
    #[arg(long)]
    csv: bool,
    /// Write JSON [default for any other file]
    #[arg(long, conflicts_with = "csv")]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome, CommandError> {
    let extension = args.out.as_deref().and_then(Path::extension).unwrap_or_default();
    let csv = args.csv || (!args.json && extension.eq_ignore_ascii_case("csv"));
    let format = if csv { ExportFormat::Csv } else { ExportFormat::Json };
    let mut session = whose::open_or_warn(&args.player)?;
    let export = || query(&mut session, Query::export(format, args.all));
    let Exported { text, games, matches, ladders, players, players_left_out, damaged } =
        ProgressLine::new("Exporting").show_during(export)?;
    damage::report(&damaged)?;
    drop(session);
    if players_left_out > 0 {
        writeln!(
            io::stderr(),
            "note: This leaves out {}. For a backup of everything: pegwise export --all",
            counted(players_left_out as u64, "other player")
        )?;
    }
    let Some(path) = args.out.as_deref().filter(|&path| path != "-") else {
        io::stdout().write_all(text.as_bytes())?;
        return Ok(Outcome::Success);
    };
    let name = printable(&path.display().to_string());
    write_atomically(path, |out| out.write_all(text.as_bytes()))?;
    if args.json {
        print_json(&json!({
            "games": games,
            "matches": matches,
            "ladders": ladders,
            "players": players,
            "players_left_out": players_left_out,
            "damaged": damaged,
        }))?;
    } else {
        let whose = if players > 1 { format!(" of {players} players") } else { String::new() };
        writeln!(io::stdout(), "Wrote {}{whose} to {name}.", records(games, matches, ladders))?;
    }
    Ok(Outcome::Success)
}
