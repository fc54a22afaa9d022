//! The least total, proven.

mod exact;
mod look_ahead;
mod root;

pub(super) use exact::{contest, grow_optimal, preferred, preferred_among, solve, try_guess};
pub(super) use look_ahead::{Candidate, candidates, recall};
pub(super) use root::{build, least_total};
