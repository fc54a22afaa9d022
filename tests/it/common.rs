//! Runs the real binary, with a data folder of its own.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_pegwise");

/// A scratch folder that is both the working folder and `PEGWISE_HOME`.
pub(crate) struct Home {
    folder: TempDir,
    binary: PathBuf,
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self::running(BINARY.as_ref())
    }

    pub(crate) fn running(binary: &Path) -> Self {
        Self { folder: TempDir::new().unwrap(), binary: binary.to_owned() }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn command(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(&self.binary);
        command.args(args).current_dir(self.path()).env("PEGWISE_HOME", self.path());
        command.env("TZ", "UTC");
        command
    }

    pub(crate) fn run_args(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        let output = command.write_stdin(input.as_ref()).output().unwrap();
        Run {
            status: output.status.code().expect("ended by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs a command line that is split at spaces.
    pub(crate) fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>(), input)
    }
}

/// Runs a command line that is split at spaces, with no input and nothing saved.
pub(crate) fn pegwise(line: &str) -> Run {
    Home::new().run(line, "")
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
