//! The screen on which the player guesses.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::action::{Action, Dialog};
use super::canvas::{Canvas, below};
use super::draft::Draft;
use super::input::{HELP, Input, Key, KeyHint, MENU, Target, hint, moved};
use super::panel::Panel;
use super::screen::Screen;
use super::theme::PegSize;
use super::tray::{self, NARROWEST_SIDE, Scene, Tray};
use crate::coach::HintStep;
use crate::rules::{Board, Palette};
use crate::session::{GameView, Request, Response};
use crate::text::plural;

pub(super) struct Playing {
    view: GameView,
    draft: Draft,
    tray: Tray,
    panel: Panel,
    coaching: bool,
    asked: Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Help {
    Hint(HintStep),
    Notebook,
}

impl Help {
    fn request(self, view: &GameView, warn: bool) -> Request {
        match self {
            Self::Hint(step) => Request::Hint { game: view.key, step, warn },
            Self::Notebook => Request::Notebook { game: view.key, warn },
        }
    }
}

impl Playing {
    pub(super) fn new(view: GameView) -> Self {
        let draft = Draft::new(view.board.settings.board.pegs());
        let (tray, panel) = Default::default();
        Self { view, draft, tray, panel, coaching: false, asked: Help::Notebook }
    }

    fn board(&self) -> &Board {
        &self.view.board.settings.board
    }

    fn palette(&self) -> &Palette {
        self.board().palette()
    }

    fn last_row(&self) -> Option<Vec<u8>> {
        self.view.rows.last().or(self.view.clues.last()).map(|row| row.guess.colors.clone())
    }

    /// The color of a key, read as a guess of one peg would be.
    fn color_of(&self, typed: char) -> Result<u8, String> {
        if let Some(color) = self.palette().color(typed) {
            return Ok(color);
        }
        if self.view.board.has_words {
            return Err(format!("No word of the list has {}.", typed.to_uppercase()));
        }
        let one_peg = Board::with_palette(1, *self.palette()).map_err(|error| error.to_string())?;
        let code = one_peg.parse_code(&typed.to_string()).map_err(|error| error.to_string())?;
        Ok(code.color(0))
    }

    /// Whether a letter is free to be a command. In a word game none is.
    fn is_free(&self, letter: char) -> bool {
        !self.view.board.has_words && self.palette().color(letter).is_none()
    }

    fn place(&mut self, color: u8) -> Vec<Action> {
        unless(
            self.draft.place(color),
            "The row is full. Enter submits it, and Backspace takes a peg back.",
        )
    }

    fn hold(&mut self, position: usize) -> Vec<Action> {
        let last = self.last_row();
        unless(
            self.draft.toggle_hold(position, last.as_deref()),
            "There is no peg here to hold yet.",
        )
    }

    fn fill(&mut self, text: &str) -> Vec<Action> {
        match self.board().for_guesses().parse_code(text) {
            Ok(code) => self.draft.fill(code.colors()),
            Err(error) => return vec![Action::Object(error.to_string())],
        }
        Vec::new()
    }

    /// What the row still lacks.
    fn waiting_for(&self) -> Option<String> {
        let missing = self.draft.missing() as u64;
        (missing > 0).then(|| format!("{missing} more {}", plural(missing, "peg")))
    }

    fn guess(&self, warn: bool) -> Action {
        let guess = self.draft.pegs.iter().flatten().map(|&color| self.palette().symbol(color));
        Action::Ask(Request::guess(&self.view, &guess.collect::<String>(), warn))
    }

    fn submit(&self) -> Action {
        match self.waiting_for() {
            Some(pegs) => Action::Object(format!("Place {pegs} before you submit the row.")),
            // With every peg held, a second Enter would spend a row on the same guess.
            None if self.draft.is_left_over(self.last_row().as_deref()) => {
                Action::Object("Every peg is held from the last row. Change one first.".to_owned())
            }
            None => self.guess(true),
        }
    }

    /// Asks for help, and keeps the way to ask again once its cost is accepted.
    fn ask_for(&mut self, help: Help, warn: bool) -> Action {
        self.asked = help;
        Action::Ask(help.request(&self.view, warn))
    }

    fn notebook(&mut self) -> Vec<Action> {
        let wanted = self.coaching && self.panel.notebook.is_none();
        Vec::from_iter(wanted.then(|| self.ask_for(Help::Notebook, true)))
    }

    fn hint(&mut self) -> Action {
        let help = Help::Hint(self.panel.next_step());
        match &self.view.help_cost {
            // H lies between G, Y and B, and a slip of the finger must not end a streak.
            Some(cost) if !self.coaching && !self.view.assisted => self.offer(help, cost),
            _ => self.ask_for(help, true),
        }
    }

    fn offer(&self, help: Help, cost: &str) -> Action {
        let title = if help == Help::Notebook { "Call the coach?" } else { "Take a hint?" };
        let take = Action::Ask(help.request(&self.view, false));
        Action::Show(Dialog::new(title, cost).choice(hint("Enter", "take it", Key::Enter), [take]))
    }

    fn typed(&mut self, typed: char) -> Option<Vec<Action>> {
        Some(match (self.color_of(typed), typed.to_ascii_lowercase()) {
            (Ok(color), _) => self.place(color),
            (_, ' ') => self.hold(self.draft.position()),
            (_, letter) if letter == '/' || (letter == 'h' && self.is_free('h')) => {
                vec![self.hint()]
            }
            (_, '!') => vec![Action::ToggleWarning],
            (_, '+') => {
                self.draft.fill(self.panel.hint.as_ref()?.advised?.code().colors());
                Vec::new()
            }
            (_, '=') => {
                self.draft.fill(self.last_row()?);
                Vec::new()
            }
            (Err(reason), other)
                if other.is_alphanumeric() && !(other == 'q' && self.is_free('q')) =>
            {
                vec![Action::Object(reason)]
            }
            _ => return None,
        })
    }

    fn key(&mut self, key: Key) -> Option<Vec<Action>> {
        let (pegs, colors) = (self.board().pegs(), self.board().colors());
        match key {
            Key::Char(typed) => return self.typed(typed),
            Key::Enter => return Some(vec![self.submit()]),
            Key::Tab => {
                self.coaching ^= true;
                return Some(self.notebook());
            }
            Key::Left => self.draft.cursor = moved(self.draft.cursor, -1, pegs),
            Key::Right => self.draft.cursor = moved(self.draft.cursor, 1, pegs),
            Key::Home => self.draft.cursor = 0,
            Key::End => self.draft.cursor = pegs - 1,
            Key::Up => self.draft.turn(-1, colors),
            Key::Down => self.draft.turn(1, colors),
            Key::Backspace => self.draft.take_back(),
            Key::Delete => self.draft.clear(),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn pointer(&mut self, input: &Input) -> Option<Vec<Action>> {
        match *input {
            Input::Click(Target::Color(color)) => return Some(self.place(color)),
            Input::RightClick(Target::Slot(position)) => return Some(self.hold(position)),
            Input::Click(Target::LastRow(position)) => {
                self.draft.pegs[position] = None;
                return Some(self.hold(position));
            }
            Input::Click(Target::Slot(position)) if position == self.draft.cursor => {
                self.draft.turn(1, self.board().colors());
            }
            Input::Click(Target::Slot(position)) => self.draft.cursor = position,
            Input::Drag { from, to: Target::Slot(position) } => {
                let color = match from {
                    Target::Color(color) => color,
                    Target::Slot(other) => self.draft.pegs[other]?,
                    Target::LastRow(other) => self.last_row()?[other],
                    _ => return None,
                };
                self.draft.cursor = position;
                self.draft.place(color);
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    /// The colors to pick from, each over its number. Returns the rest of the area.
    fn draw_palette(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let colors = &self.view.board.colors;
        let wide = colors.len() * PegSize::Wide as usize <= area.width.into();
        let size = if wide { PegSize::Wide } else { PegSize::Narrow };
        let lines = colors.len().div_ceil(usize::from(area.width / size as u16).max(1));
        let across = colors.len().div_ceil(lines);
        // Letters have no numbers, and a long alphabet is typed, not picked.
        let pitch = if self.view.board.has_words { 1 } else { 2 };
        if pitch == 1 && lines > 4 {
            return area;
        }
        for (number, color) in colors.iter().enumerate() {
            let x = area.x + (number % across) as u16 * size as u16;
            let y = area.y + pitch * (number / across) as u16;
            let peg = canvas.theme.peg(color, size).to_vec();
            canvas.put_target(x, y, peg, Target::Color(number as u8));
            let digit = char::from_digit(number as u32, 10).filter(|&digit| digit != color.symbol);
            if let Some(digit) = digit.filter(|&digit| self.color_of(digit) == Ok(number as u8)) {
                canvas.put(x + size as u16 / 2, y + 1, digit.to_string().dim());
            }
        }
        below(area, pitch * lines as u16)
    }

    fn draw_submit(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let waiting = self.waiting_for();
        let button = canvas.button(area.x, area.y, "Submit", Key::Enter, waiting.is_none());
        let reason =
            Span::raw(waiting.map_or("or Enter".to_owned(), |pegs| format!("needs {pegs}")));
        if button.width + 1 + "needs 16 more pegs".len() as u16 <= area.width {
            canvas.put(button.right() + 1, area.y, reason.dim());
            below(area, 2)
        } else {
            canvas.paragraph(below(area, 1), &reason.content, Style::new().dim());
            below(area, 4)
        }
    }
}

fn unless(done: bool, objection: &str) -> Vec<Action> {
    if done { Vec::new() } else { vec![Action::Object(objection.to_owned())] }
}

impl Screen for Playing {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let hinted = self.panel.hint.as_ref().filter(|_| self.coaching);
        let scene = Scene {
            view: &self.view,
            draft: &self.draft,
            editing: true,
            marked: hinted.map_or(&[], |hint| &hint.clues),
            side: if self.coaching { Panel::WIDTH.min(area.width / 2) } else { NARROWEST_SIDE },
        };
        let side = self.tray.draw(canvas, area, &scene);
        let side = self.draw_palette(canvas, side);
        let side = self.draw_submit(canvas, below(side, (!self.coaching).into()));
        let legend = tray::legend_lines(&self.view.board.legend, canvas.theme, side.width);
        let side = below(canvas.lines(side, legend), 1);
        if self.coaching {
            self.panel.draw(canvas, side, &self.view.board.colors);
        } else if side.width >= 2 * NARROWEST_SIDE {
            let side = canvas.paragraph(side, &self.view.goal, Style::new());
            let rules = &self.view.board.rules;
            let typing = if self.view.board.has_words { "a word" } else { "letters or numbers" };
            let how = format!(
                "{rules}\n\nType {typing}, pick with the arrows, or click. Tab calls the coach, and marks the game as assisted."
            );
            canvas.paragraph(side, &how, Style::new().dim());
        }
    }

    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        if let Input::Scroll(_) | Input::Key(Key::PageUp | Key::PageDown) = input {
            let motion = input.motion()?;
            self.tray.back = self.tray.back.saturating_add_signed(-motion);
            self.panel.scroll = self.panel.scroll.saturating_add_signed(motion);
            return Some(Vec::new());
        }
        self.tray.back = 0;
        match input {
            Input::Key(key) => self.key(*key),
            Input::Paste(text) => Some(self.fill(text)),
            _ => self.pointer(input),
        }
    }

    fn receive(&mut self, response: Response) -> Vec<Action> {
        match response {
            Response::Game(view) => {
                if view.rows != self.view.rows {
                    self.draft.next_row();
                    self.panel = Panel::default();
                }
                self.view = *view;
                return self.notebook();
            }
            Response::Notebook { left, notebook, assisted } => {
                self.coaching |= assisted && !self.view.assisted;
                (self.panel.notebook, self.view.assisted) = (Some((left, notebook)), assisted);
            }
            Response::Hint { hint, assisted, .. } => {
                (self.panel.hint, self.panel.scroll, self.view.assisted) =
                    (Some(hint), 0, assisted);
                if !std::mem::replace(&mut self.coaching, true) {
                    return self.notebook();
                }
            }
            Response::Caution { text } => {
                self.coaching &= self.asked != Help::Notebook;
                return vec![self.offer(self.asked, &text)];
            }
            Response::Warning(misfit) => {
                self.view.assisted = true;
                let dialog = Dialog::new("Wait", format!("{} Play it anyway?", misfit.text))
                    .choice(hint("Enter", "play it", Key::Enter), [self.guess(false)])
                    .choice(hint("Esc", "change it", Key::Esc), []);
                return vec![Action::Show(dialog)];
            }
            _ => {}
        }
        Vec::new()
    }

    fn keys(&self) -> Vec<KeyHint> {
        let free = |letter| self.is_free(letter);
        let mut keys = vec![
            hint("Enter", "submit", Key::Enter),
            hint("Space", "hold", Key::Char(' ')),
            hint(if free('h') { "H" } else { "/" }, "hint", Key::Char('/')),
            hint("Tab", "coach", Key::Tab),
            MENU,
            HELP,
        ];
        keys.extend(free('q').then_some(super::input::QUIT));
        keys.push(hint("←→↑↓", "pick", Key::Down));
        keys
    }

    fn title(&self) -> Option<String> {
        Some(tray::title(&self.view))
    }
}
