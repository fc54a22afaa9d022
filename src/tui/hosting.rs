//! The screen on which the computer guesses, and the player scores.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::action::{Action, Dialog};
use super::canvas::{Canvas, below, wrap};
use super::draft::Draft;
use super::input::{HELP, Input, Key, KeyHint, MENU, QUIT, Target, hint, moved, turned};
use super::screen::Screen;
use super::theme::Tone;
use super::tray::{self, Scene, Tray};
use crate::game;
use crate::session::{
    CodeView, CorrectionView, GameView, ProposalView, Request, Response, RowView,
};
use crate::text::legend::LegendLine;

/// The lines that the repairs keep, however much the computer has to say.
const REPAIR_LINES: u16 = 7;

pub(super) struct Hosting {
    view: GameView,
    tray: Tray,
    /// The computer's latest word; empty while it thinks.
    proposal: ProposalView,
    /// Whether that word will not come unless it is asked for again.
    failed: bool,
    /// The turn whose reply is being given, from 1. It is an earlier one during an edit.
    turn: usize,
    reply: [usize; 2],
    /// Whether the player has set a count since the guess was shown. Until then Enter sends
    /// nothing, so that a second press cannot answer a guess that was never seen.
    scored: bool,
    /// The count being typed.
    focus: usize,
    /// No repair is picked at first, so that an Enter meant for a reply makes none.
    picked: Option<usize>,
}

/// Asks for the player's code, to hold every reply against it.
pub(super) fn check_dialog(game: game::Key) -> Action {
    let question =
        "Type your code, and I will check each of your replies. I will not use it to guess.";
    let check = move |secret| Action::Ask(Request::Check { game, secret });
    Action::Show(Dialog::new("Check my replies", question).entry(false, check))
}

impl Hosting {
    pub(super) fn new(view: GameView) -> Self {
        Self {
            view,
            tray: Tray::default(),
            proposal: ProposalView::default(),
            failed: false,
            turn: 0,
            reply: [0; 2],
            scored: false,
            focus: 0,
            picked: None,
        }
    }

    fn fields(&self) -> &[LegendLine] {
        &self.view.board.legend
    }

    fn pegs(&self) -> usize {
        self.view.board.settings.board.pegs()
    }

    fn editing(&self) -> Option<&RowView> {
        self.view.rows.get(self.turn.checked_sub(1)?)
    }

    fn is_repairing(&self) -> bool {
        self.editing().is_none() && !self.proposal.repairs.is_empty()
    }

    /// The guess that waits for a reply.
    fn guess(&self) -> Option<&CodeView> {
        self.editing().map(|row| &row.guess).or(self.proposal.guess.as_ref())
    }

    /// Steps back one turn, and from the first round to the one in play.
    fn edit_earlier(&mut self) {
        self.turn = turned(self.turn - 1, -1, self.view.turn()) + 1;
        let feedback = self.view.board.settings.feedback;
        let counts = |row: &RowView| [row.exact, feedback.second_number(row.clue.reply)];
        (self.reply, self.focus) = (self.editing().map_or([0; 2], counts), 0);
        self.scored = self.editing().is_some();
    }

    fn send(&self, turn: usize, guess: &str, reply: &str) -> Vec<Action> {
        vec![Action::Ask(Request::reply(&self.view, turn, guess, reply))]
    }

    fn propose(&mut self) -> Vec<Action> {
        self.failed = false;
        vec![Action::Ask(Request::Propose { game: self.view.key })]
    }

    fn submit(&mut self) -> Vec<Action> {
        let Some(guess) = self.guess() else {
            return if self.failed { self.propose() } else { Vec::new() };
        };
        if !self.scored {
            return vec![Action::Object("Score the guess first. For no marks, type 0.".to_owned())];
        }
        let [exact, second] = self.reply;
        let reply = if exact == self.pegs() && second == 0 {
            self.view.board.settings.feedback.spell(self.view.board.settings.board.winning_reply())
        } else if self.fields().len() == 1 {
            exact.to_string()
        } else {
            format!("{exact},{second}")
        };
        self.send(self.turn, &guess.text, &reply)
    }

    fn type_digit(&mut self, digit: usize) {
        self.scored = true;
        let longer = self.reply[self.focus] * 10 + digit;
        self.reply[self.focus] = if longer <= self.pegs() { longer } else { digit };
        // Where a count may have two digits, a 1 waits for the other.
        if self.reply[self.focus] != 1 || self.pegs() < 10 {
            self.focus = turned(self.focus, 1, self.fields().len());
        }
    }

    fn turn_field(&mut self, field: usize, motion: isize) {
        self.scored = true;
        (self.focus, self.reply[field]) =
            (field, moved(self.reply[field], motion, self.pegs() + 1));
    }

    fn score(&mut self, input: &Input) -> Option<Vec<Action>> {
        match *input {
            Input::Key(Key::Enter) => return Some(self.submit()),
            Input::Key(Key::Left | Key::Right | Key::Tab) => {
                self.focus = turned(self.focus, 1, self.fields().len());
            }
            Input::Key(Key::Char(' ' | ',')) => self.focus = self.fields().len() - 1,
            Input::Key(Key::Char(typed)) => self.type_digit(typed.to_digit(10)? as usize),
            Input::Key(Key::Backspace | Key::Delete) => (self.reply, self.focus) = ([0; 2], 0),
            Input::Key(Key::Up) => self.turn_field(self.focus, 1),
            Input::Key(Key::Down) => self.turn_field(self.focus, -1),
            Input::Click(Target::Turn(field, motion)) => self.turn_field(field, motion),
            _ => self.tray.back = self.tray.back.saturating_sub_signed(input.motion()?),
        }
        Some(Vec::new())
    }

    fn repair(&mut self, input: &Input) -> Option<Vec<Action>> {
        let picked = match (input, self.picked) {
            (Input::Key(Key::Enter), None) => {
                return Some(vec![Action::Object("Pick a change with ↑ and ↓ first.".to_owned())]);
            }
            (Input::Key(Key::Enter), Some(item)) | (&Input::Click(Target::Item(item)), _) => item,
            (_, picked) => {
                let (motion, repairs) = (input.motion()?, self.proposal.repairs.len());
                self.picked = Some(picked.map_or(0, |item| moved(item, motion, repairs)));
                return Some(Vec::new());
            }
        };
        let CorrectionView { turn, guess, reply, .. } = self.proposal.repairs.get(picked)?;
        Some(self.send(*turn, guess, reply))
    }

    fn draw_fields(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let guess = self.guess().map_or("…", |guess| &guess.text);
        let question = format!("Score guess {}: {guess}", self.turn);
        let mut area = below(canvas.paragraph(area, &question, Style::new().bold()), 1);
        for (field, line) in self.fields().iter().enumerate() {
            let (mark, name) = (tray::symbol(line.mark), line.mark.name());
            let style =
                if field == self.focus { canvas.theme.button() } else { Style::new().bold() };
            let name = if area.width < 19 { " ".to_owned() } else { format!(" {name:<10}") };
            let label = vec![Span::styled(mark, canvas.theme.marks(false)[field]), name.into()];
            let x = canvas.put(area.x, area.y, label).right();
            let x = canvas.put_target(x, area.y, "‹ ", Target::Turn(field, -1)).right();
            let x = canvas
                .put(x, area.y, Span::styled(format!("{:^3}", self.reply[field]), style))
                .right();
            canvas.put_target(x, area.y, " ›", Target::Turn(field, 1));
            area = below(area, 1);
        }
        let (label, ready) = match self.guess() {
            None if self.failed => ("Try again", true),
            guess => ("Submit", guess.is_some() && self.scored),
        };
        canvas.button(area.x, area.y + 1, label, Key::Enter, ready);
        below(area, 3)
    }

    fn draw_repairs(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        // Each takes up to three lines, and the one that is picked must be in sight.
        let skipped =
            self.picked.unwrap_or(0).saturating_sub(usize::from(area.height / 3).saturating_sub(1));
        for (item, repair) in self.proposal.repairs.iter().enumerate().skip(skipped) {
            let picked = Some(item) == self.picked;
            let style = if picked { canvas.theme.tone(Tone::Accent).bold() } else { Style::new() };
            let lines = wrap(&repair.text, area.width.saturating_sub(2), style);
            if lines.len() > area.height.into() {
                break;
            }
            let place = Rect { height: lines.len() as u16, ..area };
            canvas.put(area.x, area.y, Span::styled(if picked { "▸" } else { "·" }, style));
            canvas
                .lines(Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..place }, lines);
            canvas.targets.push((place, Target::Item(item)));
            area = below(area, place.height);
        }
    }
}

impl Screen for Hosting {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let mut draft = Draft::new(self.pegs());
        if let Some(guess) = &self.proposal.guess {
            draft.fill(guess.colors.iter().copied());
        }
        let repaired = self
            .picked
            .filter(|_| self.is_repairing())
            .and_then(|item| self.proposal.repairs.get(item));
        let marked = repaired.map(|repair| repair.turn).or(self.editing().map(|_| self.turn));
        let scene = Scene {
            view: &self.view,
            draft: &draft,
            editing: false,
            marked: marked.as_slice(),
            side: tray::NARROWEST_SIDE,
        };
        let side = self.tray.draw(canvas, area, &scene);
        let said = self.proposal.sentences.join("\n");
        if self.is_repairing() {
            let top = Rect { height: side.height.saturating_sub(REPAIR_LINES), ..side };
            let taken = canvas.paragraph(top, &said, Style::new()).y - side.y;
            return self.draw_repairs(canvas, below(side, taken + 1));
        }
        let side = self.draw_fields(canvas, side);
        let side = below(canvas.paragraph(side, &said, Style::new()), 1);
        let side = below(canvas.paragraph(side, &self.view.goal, Style::new().dim()), 1);
        canvas.lines(side, tray::legend_lines(self.fields(), canvas.theme, side.width));
    }

    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        match input.key() {
            Some(Key::Char('c')) => Some(vec![check_dialog(self.view.key)]),
            Some(Key::Char('e')) => {
                self.edit_earlier();
                Some(Vec::new())
            }
            _ if self.is_repairing() => self.repair(input),
            _ => self.score(input),
        }
    }

    fn receive(&mut self, response: Response) -> Vec<Action> {
        match response {
            Response::Game(view) => {
                *self = Self { turn: view.turn(), ..Self::new(*view) };
                return self.propose();
            }
            Response::Checked(checked) if checked.repairs.is_empty() => {
                return vec![Action::Say(checked.sentences.join(" "))];
            }
            Response::Proposal(proposal) | Response::Checked(proposal) => {
                if !proposal.repairs.is_empty() {
                    (self.turn, self.picked) = (self.view.turn(), None);
                }
                self.proposal = proposal;
            }
            _ => {}
        }
        Vec::new()
    }

    fn refused(&mut self) {
        self.failed = self.proposal == ProposalView::default();
    }

    fn keys(&self) -> Vec<KeyHint> {
        let (pick, enter) = if self.is_repairing() { ("↑↓", "fix") } else { ("0-9", "submit") };
        vec![
            hint(pick, if self.is_repairing() { "pick" } else { "score" }, Key::Up),
            hint("Enter", enter, Key::Enter),
            hint("E", "edit a reply", Key::Char('e')),
            hint("C", "check", Key::Char('c')),
            MENU,
            HELP,
            QUIT,
        ]
    }

    fn title(&self) -> Option<String> {
        Some(tray::title(&self.view))
    }
}
