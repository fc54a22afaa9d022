//! The jobs of a split search, and the file that lists them.

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::rules::{Board, Clue, Guess};
use crate::strategy::builder::Builder;
use crate::strategy::plan::{Plan, StrategyError};
use crate::strategy::revision::Revision;
use crate::strategy::sealed::{Terms, checksum, unseal};
use crate::strategy::search::{NEVER, Total};
use crate::strategy::tree::{FileError, FileKind, read_clue, read_guess};

pub(super) const JOB_LIST: FileKind = FileKind { name: "pegwise-jobs", noun: "job list" };

/// One of `of` equal shares of the guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Slice {
    pub(super) index: u64,
    pub(super) of: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ClusterJob {
    pub(super) clue: Clue,
    pub(super) slice: Slice,
    /// The job looks only for totals under this. With none, it finds one for itself.
    pub(super) limit: Option<Total>,
}

#[derive(Debug)]
pub(crate) struct JobList {
    pub(super) board: Board,
    pub(super) plan: Plan,
    /// The openings that are in the running.
    pub(super) openings: Vec<Guess>,
    /// A total that no other opening can beat.
    pub(super) other_openings: Total,
    /// The likely longest first.
    pub(super) jobs: Vec<ClusterJob>,
    /// Of the list's file. It ties each result to this list.
    pub(super) checksum: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredList {
    pub(super) goal: Terms,
    #[serde(default)]
    pub(super) revision: Revision,
    pub(super) openings: Vec<String>,
    pub(super) other_openings: Total,
    pub(super) jobs: Vec<(String, Slice)>,
    /// One for each job, or none.
    #[serde(default)]
    pub(super) limits: Vec<Total>,
}

impl JobList {
    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        let saved: StoredList = unseal(&JOB_LIST, bytes)?;
        saved.revision.check(&JOB_LIST)?;
        let board = saved.goal.board;
        let limit = |job: usize| saved.limits.get(job).map(|&limit| limit.min(NEVER));
        let job = |(job, (clue, slice)): (usize, &(String, Slice))| match slice.index < slice.of {
            true => {
                Ok(ClusterJob { clue: read_clue(&board, clue)?, slice: *slice, limit: limit(job) })
            }
            false => Err(format!("there is no slice {} of {}", slice.index, slice.of)),
        };
        let read = || -> Result<Self, String> {
            Ok(Self {
                board,
                plan: saved.goal.plan()?,
                openings: saved
                    .openings
                    .iter()
                    .map(|text| read_guess(&board, text))
                    .collect::<Result<_, _>>()?,
                other_openings: saved.other_openings,
                jobs: saved.jobs.iter().enumerate().map(job).collect::<Result<_, _>>()?,
                checksum: checksum(bytes.trim_ascii()),
            })
        };
        read().map_err(|cause| JOB_LIST.invalid(cause))
    }

    pub(crate) fn len(&self) -> usize {
        self.jobs.len()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it came from splitting this search.
    pub(crate) fn is_for(&self, board: &Board, plan: &Plan) -> bool {
        Terms::new(board, plan, &[]) == Terms::new(&self.board, &self.plan, &[])
    }

    /// The plan that was split.
    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The search behind job `index`, with the threads and memory of `machine`.
    pub(crate) fn builder(
        &self,
        index: usize,
        machine: &Plan,
        budget: &Budget<'_>,
    ) -> Result<Builder, StrategyError> {
        let plan = Plan {
            opening: None,
            threads: machine.threads,
            memory: machine.memory,
            ..self.plan.clone()
        };
        Builder::new(&self.board, &plan, &[self.jobs[index].clue], budget)
    }
}
