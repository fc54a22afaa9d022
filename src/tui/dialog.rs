//! A box over the screen: a question, a line to type, or a page to read.

use std::rc::Rc;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear};

use super::canvas::{Canvas, centered, wrap};
use super::screen::{Action, Input, Key, KeyHint, Screen, hint};
use super::theme::Tone;
use crate::notation::MAX_LINE_BYTES;

const HELP: &str = "\
Find the hidden row of pegs. The marks count pegs, and do not say which:
  ●  exact: a peg of the right color in the right place
  ○  misplaced: a peg of the right color in the wrong place

Making a guess
  letter, number  place that color      ← →        move along the row
  Backspace, Del  take a peg back       ↑ ↓        change the color
  Space           hold a peg            =          copy the last row
  Enter           submit the row        PgUp PgDn  scroll
  Mouse: click or drag a color; click a peg of the last row to hold it.

The coach, whose help marks a game as assisted
  Tab   codes left and the notebook     H or /     a hint; again for more
  !     warn me when a guess cannot be the secret

Anywhere
  Esc   new game, history, stats        Q, Ctrl-C  quit, keeping the game";

#[derive(Clone)]
pub(super) struct Dialog {
    title: String,
    text: String,
    choices: Vec<(KeyHint, Vec<Action>)>,
    entry: Option<Entry>,
    scroll: usize,
    /// Whether it hides the screen beneath it.
    is_page: bool,
}

#[derive(Clone)]
struct Entry {
    text: String,
    hidden: bool,
    submit: Rc<dyn Fn(String) -> Action>,
}

impl Dialog {
    /// Esc closes every dialog; add a choice for it to name or extend that.
    pub(super) fn new(title: &str, text: impl Into<String>) -> Self {
        Self {
            title: title.to_owned(),
            text: text.into(),
            choices: Vec::new(),
            entry: None,
            scroll: 0,
            is_page: false,
        }
    }

    pub(super) fn page(title: &str, text: impl Into<String>) -> Self {
        Self { is_page: true, ..Self::new(title, text) }
            .choice(hint("Enter", "close", Key::Enter), [])
    }

    pub(super) fn help() -> Self {
        Self::page("Help", HELP)
    }

    /// Offers a key that closes the dialog, and then does `actions`.
    pub(super) fn choice(
        mut self,
        key: KeyHint,
        actions: impl IntoIterator<Item = Action>,
    ) -> Self {
        self.choices.push((key, [Action::Close].into_iter().chain(actions).collect()));
        self
    }

    /// Asks for a line. The dialog stays until a response replaces it, so that a slip
    /// can be mended.
    pub(super) fn entry(self, hidden: bool, submit: impl Fn(String) -> Action + 'static) -> Self {
        Self { entry: Some(Entry { text: String::new(), hidden, submit: Rc::new(submit) }), ..self }
    }
}

impl Entry {
    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        match input {
            Input::Key(Key::Enter) => {
                // What cannot be seen cannot be mended, so a hidden line starts over.
                let text =
                    if self.hidden { std::mem::take(&mut self.text) } else { self.text.clone() };
                return Some(vec![(self.submit)(text)]);
            }
            Input::Key(Key::Backspace) => drop(self.text.pop()),
            Input::Key(Key::Char(typed)) => self.push(&typed.to_string()),
            Input::Paste(text) => self.push(text),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn push(&mut self, text: &str) {
        let room = MAX_LINE_BYTES.saturating_sub(self.text.len());
        self.text.extend(text.chars().filter(|symbol| !symbol.is_control()).take(room));
    }

    fn shown(&self) -> String {
        let shown = |symbol| if self.hidden { '•' } else { symbol };
        format!("> {}▏", self.text.chars().map(shown).collect::<String>())
    }
}

impl Screen for Dialog {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let widest = self.text.lines().map(|line| Span::raw(line).width()).max().unwrap_or(0);
        // A page has its own line breaks; a question reads best in short lines.
        let width = widest.clamp(44, if self.is_page { 76 } else { 56 });
        let column = centered(area, width as u16 + 4);
        let width = column.width.saturating_sub(4);
        let mut lines: Vec<Line<'_>> = Vec::new();
        let mut text = self.text.lines().peekable();
        while let Some(line) = text.next() {
            let heads =
                !line.starts_with(' ') && text.peek().is_some_and(|next| next.starts_with(' '));
            lines.extend(wrap(line, width, if heads { Style::new().bold() } else { Style::new() }));
        }
        if let Some(entry) = &self.entry {
            lines.push(Line::default());
            lines.extend(wrap(&entry.shown(), width, Style::new().bold()));
            self.scroll = usize::MAX;
        }
        // Empty lines that the buttons are drawn over.
        lines.resize(lines.len() + if self.is_page { 0 } else { 2 }, Line::default());
        let padding = u16::from(lines.len() + 4 <= area.height.into());
        let height = (lines.len() + 2 + 2 * usize::from(padding)).min(area.height.into()) as u16;
        let frame = Rect { y: area.y + (area.height - height) / 2, height, ..column };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(canvas.theme.tone(Tone::Accent))
            .title(format!(" {} ", self.title).bold());
        canvas.widget(frame, Clear);
        canvas.widget(frame, block);
        let inside = frame.inner(Margin::new(2, 1 + padding));
        canvas.scrolled(inside, &lines, &mut self.scroll);
        let mut x = inside.x;
        for (place, key) in self.keys().into_iter().enumerate().filter(|_| !self.is_page) {
            let label = format!("{}: {}", key.label, key.effect);
            if x + label.len() as u16 + 4 <= inside.right() {
                x = canvas.button(x, inside.bottom() - 1, &label, key.key, place == 0).right() + 1;
            }
        }
    }

    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        if let Some(actions) = self.entry.as_mut().and_then(|entry| entry.input(input)) {
            return Some(actions);
        }
        if let Some((_, actions)) =
            self.choices.iter().find(|(hint, _)| input.key() == Some(hint.key))
        {
            return Some(actions.clone());
        }
        self.scroll = self.scroll.saturating_add_signed(input.motion().unwrap_or(0));
        let closes = matches!(input.key(), Some(Key::Esc | Key::Char('?' | 'q')));
        Some(if closes { vec![Action::Close] } else { Vec::new() })
    }

    fn keys(&self) -> Vec<KeyHint> {
        let mut keys: Vec<_> = self.choices.iter().map(|&(hint, _)| hint).collect();
        keys.extend(self.entry.as_ref().map(|_| hint("Enter", "done", Key::Enter)));
        if keys.iter().all(|hint| hint.key != Key::Esc) {
            keys.push(super::screen::BACK);
        }
        keys
    }

    fn title(&self) -> Option<String> {
        self.is_page.then(String::new)
    }
}
