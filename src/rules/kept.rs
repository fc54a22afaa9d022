//! Lists that last as long as the process, so that a board which has one is still `Copy`.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::error::BoardError;

/// Room for hundreds of the longest word lists.
const MAX_BYTES: usize = 256 << 20;

static BYTES: AtomicUsize = AtomicUsize::new(0);

/// Each different value is kept once, however often it is read.
pub(super) struct Kept<T: 'static>(Mutex<Vec<&'static T>>);

impl<T: PartialEq> Kept<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn find(&self, test: impl Fn(&T) -> bool) -> Option<&'static T> {
        let values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        values.iter().copied().rfind(|value| test(value))
    }

    /// `bytes` is about the memory that `value` holds.
    pub(super) fn keep(&self, value: T, bytes: usize) -> Result<&'static T, BoardError> {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = values.iter().rfind(|known| ***known == value) {
            return Ok(known);
        }
        let within = |used: usize| Some(used + bytes).filter(|&sum| sum <= MAX_BYTES);
        BYTES.fetch_update(Relaxed, Relaxed, within).map_err(|_| BoardError::TooManyLists)?;
        values.push(Box::leak(Box::new(value)));
        Ok(values[values.len() - 1])
    }
}
