//! Performs a script's steps.
//!
//! | step | does |
//! |---|---|
//! | `## TITLE` | starts afresh, in an empty folder |
//! | `whole`, `rows`, `verdict`, `figures`, `status` `ARGS` | runs a command; see `Extent` |
//! | `json ARGS` | runs a command that prints JSON |
//! | `vary FIELDS` | from here on, holds these JSON fields to their types alone |
//! | `options COMMAND` | tries each option on the parser |
//! | `jobs` | runs each command that the last one printed |
//! | `write FILE`, `file FILE` | writes the input to a file; reads a file whole |
//! | `keep FILE`, `use FILE` | makes a file a sample, if there is none yet; copies the sample in |
//! | `sql STATEMENT` | changes the database behind the program's back |
//! | `post JSON` | sends a request; `$game` is the key of the last game that came back |
//! | `http LINE \| HEADER...` | sends the input as it is |
//! | `flood MIB` | sends a body of that size |
//! | `hold JSON` | starts a search, and leaves it running after its first report |

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::script::Step;
use super::server::{Answer, Server};
use super::text::Extent;
use super::{json, options};
use crate::common::{Home, Run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released/samples");

pub(super) struct Stage {
    binary: PathBuf,
    /// Before `home`, so that it ends before its folder goes.
    server: Option<Server>,
    home: Home,
    searches: Vec<BufReader<TcpStream>>,
    varying: Vec<String>,
    game: String,
    printed: String,
}

/// What came of a step. `outcome` is its exit status or HTTP status.
pub(super) enum Seen<'a> {
    Nothing,
    Text { outcome: String, text: String, extent: Extent },
    Json { outcome: String, text: String, varying: &'a [String] },
    Options { home: &'a Home, command: String },
}

impl Stage {
    pub(super) fn new(binary: &Path) -> Self {
        Self {
            binary: binary.to_owned(),
            server: None,
            home: Home::running(binary),
            searches: Vec::new(),
            varying: Vec::new(),
            game: String::new(),
            printed: String::new(),
        }
    }

    /// A sample is never replaced: its keys and times are in the recordings.
    pub(super) fn keep_sample(&self, name: &str) {
        let sample = Path::new(SAMPLES).join(name);
        if !sample.exists() {
            fs::copy(self.home.path().join(name), sample).unwrap();
        }
    }

    pub(super) fn perform(&mut self, step: &Step) -> Seen<'_> {
        let (rest, folder) = (step.rest.as_str(), self.home.path());
        match step.verb.as_str() {
            "whole" => return self.text(step, Extent::Whole),
            "rows" => return self.text(step, Extent::Rows),
            "verdict" => return self.text(step, Extent::Verdict),
            "figures" => return self.text(step, Extent::Figures),
            "status" => return self.text(step, Extent::Nothing),
            "json" => {
                let run = self.run(rest, &step.input());
                let outcome = format!("exit {}", run.status);
                return Seen::Json { outcome, text: run.stdout, varying: &self.varying };
            }
            "options" => return Seen::Options { home: &self.home, command: rest.to_owned() },
            "file" => {
                let text = fs::read_to_string(folder.join(rest));
                let outcome = if text.is_ok() { "written" } else { "missing" }.to_owned();
                return Seen::Text {
                    outcome,
                    text: text.unwrap_or_default(),
                    extent: Extent::Whole,
                };
            }
            "post" => return self.send("POST /api", &rest.replace("$game", &self.game)),
            "http" => return self.send(rest, &step.input()),
            "flood" => {
                return self.send("POST /api", &" ".repeat(rest.parse::<usize>().unwrap() << 20));
            }
            "hold" => return self.hold(rest),
            "jobs" => {
                for line in std::mem::take(&mut self.printed).lines() {
                    self.run(line.strip_prefix("pegwise ").unwrap(), "").exits(0);
                }
            }
            "##" => *self = Self::new(&self.binary),
            "vary" => self.varying = rest.split_whitespace().map(str::to_owned).collect(),
            "write" => fs::write(folder.join(rest), step.input()).unwrap(),
            "use" => _ = fs::copy(Path::new(SAMPLES).join(rest), folder.join(rest)).unwrap(),
            "sql" => {
                let database = rusqlite::Connection::open(folder.join("games.db")).unwrap();
                database.execute_batch(rest).unwrap();
            }
            "keep" => assert!(folder.join(rest).exists(), "{rest} was not written"),
            verb => panic!("line {}: there is no step {verb}", step.line),
        }
        Seen::Nothing
    }

    fn run(&self, line: &str, input: &str) -> Run {
        let args = shlex::split(line).unwrap();
        self.home.run_args(&args.iter().map(String::as_str).collect::<Vec<_>>(), input)
    }

    fn text(&mut self, step: &Step, extent: Extent) -> Seen<'_> {
        let run = self.run(&step.rest, &step.input());
        let says_why = if run.status > 1 && !run.stderr.is_empty() { ", and why" } else { "" };
        self.printed.clone_from(&run.stdout);
        Seen::Text { outcome: format!("exit {}{says_why}", run.status), text: run.stdout, extent }
    }

    fn server(&mut self) -> &Server {
        self.server.get_or_insert_with(|| Server::start(&self.home))
    }

    fn send(&mut self, head: &str, body: &str) -> Seen<'_> {
        let head: Vec<_> = head.split(" | ").collect();
        let Answer { outcome, body } = self.server().send(head[0], &head[1..], body);
        if !outcome.ends_with("json") {
            return Seen::Text { outcome, text: body, extent: Extent::Nothing };
        }
        if let Ok(answer) = serde_json::from_str::<Value>(&body)
            && let Some(key) = answer["key"].as_str()
        {
            self.game = key.to_owned();
        }
        Seen::Json { outcome, text: body, varying: &self.varying }
    }

    fn hold(&mut self, order: &str) -> Seen<'_> {
        let stream = self.server().open("POST /api", &["Accept: application/x-ndjson"], order);
        let mut stream = BufReader::new(stream);
        let mut lines = (&mut stream).lines().map(Result::unwrap);
        let outcome = lines.find(|line| line.starts_with("content-type")).unwrap();
        let text = lines.find(|line| line.starts_with('{')).unwrap();
        self.searches.push(stream);
        Seen::Json { outcome, text, varying: &self.varying }
    }
}

impl Seen<'_> {
    pub(super) fn record(self) -> Vec<String> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Text { outcome, text, extent } => [vec![outcome], extent.pick(&text)].concat(),
            Self::Json { outcome, text, varying } => {
                let answer = serde_json::from_str(&text).unwrap_or_else(|_| panic!("{text}"));
                vec![outcome, json::pattern(&answer, varying).to_string()]
            }
            Self::Options { home, command } => vec![options::listed(home, &command).join(" ")],
        }
    }

    pub(super) fn check(self, recorded: &[String]) -> Result<(), String> {
        match (self, recorded) {
            (Self::Nothing, _) => Ok(()),
            (_, []) => Err("it has not been recorded".to_owned()),
            (Self::Text { outcome, text, .. } | Self::Json { outcome, text, .. }, [was, ..])
                if outcome != *was =>
            {
                Err(format!("it gave {was}, and gives {outcome}:\n{text}"))
            }
            (Self::Text { text, extent, .. }, [_, lines @ ..]) => extent.check(lines, &text),
            (Self::Json { text, .. }, [_, pattern @ ..]) => {
                let answer = serde_json::from_str(&text).map_err(|why| format!("{why}: {text}"))?;
                json::check(&serde_json::from_str(&pattern.concat()).unwrap(), &answer, "")
            }
            (Self::Options { home, command }, [forms, ..]) => {
                let refused = |form: &&str| !options::accepts(home, &command, form);
                let refused: Vec<_> = forms.split_whitespace().filter(refused).collect();
                if refused.is_empty() { Ok(()) } else { Err(format!("it refuses {refused:?}")) }
            }
        }
    }
}
