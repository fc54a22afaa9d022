//! What every screen does.

use ratatui::layout::Rect;

use super::action::Action;
use super::canvas::Canvas;
use super::input::{Input, KeyHint};
use crate::session::Response;

pub(super) trait Screen {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect);

    /// None leaves the input to the keys that work everywhere.
    fn input(&mut self, input: &Input) -> Option<Vec<Action>>;

    fn receive(&mut self, _: Response) -> Vec<Action> {
        Vec::new()
    }

    /// A request was turned down, so its answer will not come.
    fn refused(&mut self) {}

    /// The most needed come first: a narrow screen drops those at the end.
    fn keys(&self) -> Vec<KeyHint>;

    /// What the top line says; None for a screen that lies over another.
    fn title(&self) -> Option<String>;
}
