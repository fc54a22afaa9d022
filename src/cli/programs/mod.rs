//! Other people's programs, as `grade` and `arena` run them and rank them.

pub(super) mod process;
pub(super) mod ranking;
pub(super) mod roster;
