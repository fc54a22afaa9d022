//! The list of saved games, each of which opens.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::action::Action;
use super::canvas::{Canvas, below, centered, window};
use super::input::{BACK, Input, Key, KeyHint, QUIT, Target, hint, moved};
use super::screen::Screen;
use crate::session::{Entry, Request};
use crate::store::local_time;

pub(super) struct History {
    games: Vec<Entry>,
    picked: usize,
    first: usize,
}

impl History {
    pub(super) fn new(games: Vec<Entry>) -> Self {
        Self { games, picked: 0, first: 0 }
    }
}

impl Screen for History {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let area = below(centered(area, (area.width - 2).min(100)), 1);
        let area = canvas.lines(area, [Entry::HEADINGS.dim().into()]);
        self.first = window(self.first, self.picked, area.height.into(), self.games.len());
        for (row, (item, game)) in area.rows().zip(self.games.iter().enumerate().skip(self.first)) {
            let style = if item == self.picked { canvas.theme.button() } else { Style::new() };
            canvas.fill(row, style);
            canvas.widget(row, Span::styled(game.line(local_time), style));
            canvas.targets.push((row, Target::Item(item)));
        }
    }

    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        let item = match *input {
            Input::Key(Key::Enter) => self.picked,
            Input::Click(Target::Item(item)) => item,
            _ => {
                self.picked = moved(self.picked, input.motion()?, self.games.len());
                return Some(Vec::new());
            }
        };
        Some(vec![Action::Ask(Request::Open { game: self.games.get(item)?.key })])
    }

    fn keys(&self) -> Vec<KeyHint> {
        vec![hint("↑↓", "pick", Key::Down), hint("Enter", "open", Key::Enter), BACK, QUIT]
    }

    fn title(&self) -> Option<String> {
        Some("History".to_owned())
    }
}
