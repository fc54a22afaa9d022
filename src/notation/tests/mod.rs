//! The reader as a whole.

mod files;
mod layouts;
mod replies;
mod wordings;
