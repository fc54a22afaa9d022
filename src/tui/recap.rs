//! The screen of a finished game: the result, and the review of each turn.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::action::{Action, Dialog};
use super::canvas::{Canvas, below, centered, window, wrap};
use super::hosting::check_dialog;
use super::input::{HELP, Input, Key, KeyHint, MENU, QUIT, Target, hint, moved};
use super::screen::Screen;
use super::theme::{PegSize, Theme, Tone};
use super::tray;
use crate::coach::{Certainty, TurnLabel};
use crate::game::Status;
use crate::session::coaching::{ReviewView, TurnView};
use crate::session::{GameView, Kind, Request, Response, RowView};
use crate::text::figures::{bar, count, signed};

const WIDEST: u16 = 92;
/// The columns of a turn's figures: the codes left, loss, luck and label.
const FIGURES: usize = 34;
const LONGEST_BAR: usize = 20;

pub(super) struct Recap {
    view: GameView,
    review: Option<ReviewView>,
    picked: usize,
    first: usize,
}

impl Recap {
    pub(super) fn new(view: GameView) -> Self {
        Self { view, review: None, picked: 0, first: 0 }
    }

    fn again(&self) -> Action {
        Action::Ask(Request::Again { game: self.view.key })
    }

    fn can_retry(&self) -> bool {
        self.picked < self.view.retries
    }

    fn share(&self) -> Option<Action> {
        let text = self.view.share.clone()?;
        let dialog = Dialog::new("Share", text.clone());
        Some(Action::Show(dialog.choice(hint("Enter", "copy", Key::Enter), [Action::Copy(text)])))
    }

    fn peg_size(&self, width: u16) -> PegSize {
        let pegs = self.view.board.settings.board.pegs();
        if 3 * pegs + FIGURES + 20 <= width.into() { PegSize::Narrow } else { PegSize::Letter }
    }

    fn headline(&self, theme: Theme, width: u16) -> Vec<Line<'static>> {
        let tone = if self.view.status == Status::Won { Tone::Good } else { Tone::Caution };
        let mut top = Line::from(Span::styled(self.view.headline.clone(), theme.tone(tone).bold()));
        if let Some(secret) = &self.view.secret {
            top.push_span("  The code was ");
            top.extend(theme.pegs(&self.view.board.colors, &secret.colors, self.peg_size(width)));
        }
        let mut lines = vec![top];
        lines.extend(self.view.remarks.iter().flat_map(|line| wrap(line, width, Style::new())));
        lines
    }

    /// A turn's number, pegs and marks.
    fn played(&self, theme: Theme, index: usize, row: &RowView, width: u16) -> Line<'static> {
        let number = self.view.clues.len() + index + 1;
        let mut line = Line::from(if index == self.picked {
            Span::styled(format!("▸{number:>2} "), theme.tone(Tone::Accent).bold())
        } else {
            format!(" {number:>2} ").dim()
        });
        line.extend(tray::marked_pegs(theme, &self.view.board, row, self.peg_size(width)));
        line.push_span("  ");
        let settings = &self.view.board.settings;
        let dots = tray::uses_dots(settings) && settings.board.pegs() <= 6;
        line.extend(tray::marks(settings, row, dots, |mark| theme.mark(mark, false)));
        line
    }

    fn draw_turns(&mut self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let (theme, turns) = (canvas.theme, self.view.rows.len());
        let pitch = if 2 * turns < area.height.into() { 2 } else { 1 };
        let shown = turns.min(usize::from(area.height.saturating_sub(1)) / pitch);
        self.first = window(self.first, self.picked, shown, turns);
        for (place, index) in (self.first..turns).take(shown).enumerate() {
            let y = area.y + 1 + (place * pitch) as u16;
            let x = canvas
                .put(area.x, y, self.played(theme, index, &self.view.rows[index], area.width))
                .right()
                + 1;
            canvas.targets.push((Rect { y, height: 1, ..area }, Target::Item(index)));
            let Some(review) = &self.review else { continue };
            let bar = usize::from(area.right().saturating_sub(x))
                .saturating_sub(FIGURES)
                .min(LONGEST_BAR);
            canvas.put(x, area.y, format!("{:>1$}   loss   luck", "codes left", bar + 9).dim());
            canvas.put(x, y, figures(theme, &review.turns[index], review.turns[0].before, bar));
        }
        if shown < turns {
            canvas.put(
                area.x + 1,
                area.y,
                format!("{} to {} of {turns}", self.first + 1, self.first + shown).dim(),
            );
        }
        below(area, (shown * pitch + 3 - pitch) as u16)
    }

    /// What there is to say about the turn that is picked, and about the whole game.
    fn comments(&self, theme: Theme, width: u16) -> Vec<Line<'static>> {
        let Some(review) = &self.review else { return Vec::new() };
        let mut lines = Vec::new();
        if let Some(turn) = review.turns.get(self.picked) {
            let fits =
                if turn.fits { "could have been the secret" } else { "could not be the secret" };
            let number = self.view.clues.len() + self.picked + 1;
            let mut line = Line::from(format!("Guess {number} {fits}. "));
            match turn.better {
                Some(best) => {
                    line.push_span("Best was ");
                    let colors: Vec<u8> = best.code().colors().collect();
                    line.extend(theme.pegs(&self.view.board.colors, &colors, self.peg_size(width)));
                }
                _ if turn.rating == Certainty::Exact => line.push_span("No guess was better."),
                _ => line.push_span("No better guess was found."),
            }
            lines.push(line);
        }
        lines.extend(wrap(&review.summary, width, Style::new().bold()));
        let estimate = if review.rating == Certainty::Exact { "" } else { " ~ marks an estimate." };
        let key = format!(
            "Loss: guesses given away, on average. Luck: guesses that the reply saved.{estimate}"
        );
        lines.extend(wrap(&key, width, Style::new().dim()));
        lines
    }
}

/// A bar of the codes left out of `all`, and then the turn's numbers.
fn figures(theme: Theme, turn: &TurnView, all: u64, width: usize) -> Line<'static> {
    let bar =
        if width == 0 { String::new() } else { bar(turn.after, all, width).replace('█', "━") };
    let left = count(turn.after, turn.counts_exact && turn.after < 100_000_000);
    let tone = match turn.label {
        TurnLabel::Best | TurnLabel::Good => Tone::Good,
        TurnLabel::Inaccuracy => Tone::Caution,
        TurnLabel::Mistake => Tone::Bad,
    };
    let estimate = if turn.rating == Certainty::Exact { ' ' } else { '~' };
    Line::from(vec![
        Span::styled(format!("{bar:<width$}"), theme.tone(Tone::Accent)),
        format!("{left:>9} {:>6.2} {:>6} {estimate}", turn.loss, signed(turn.luck)).into(),
        Span::styled(turn.label.to_string(), theme.tone(tone).bold()),
    ])
}

impl Screen for Recap {
    fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        let area = below(centered(area, WIDEST.min(area.width - 2)), 1);
        let area = below(canvas.lines(area, self.headline(canvas.theme, area.width)), 1);
        let comments = self.comments(canvas.theme, area.width);
        // The room for comments is kept while the coach thinks, so that nothing jumps.
        let table =
            Rect { height: area.height.saturating_sub(comments.len().max(3) as u16 + 1), ..area };
        let taken = self.draw_turns(canvas, table).y - area.y;
        canvas.lines(below(area, taken + u16::from(taken == table.height)), comments);
    }

    fn input(&mut self, input: &Input) -> Option<Vec<Action>> {
        let (game, hosted) = (self.view.key, self.view.kind == Kind::Breaker);
        match (input.key(), input) {
            (Some(Key::Char('n')), _) => return Some(vec![self.again()]),
            (Some(Key::Char('s')), _) => return Some(vec![self.share()?]),
            (Some(Key::Char('c')), _) if hosted => return Some(vec![check_dialog(game)]),
            (Some(Key::Char('r')), _) if self.can_retry() => {
                return Some(vec![Action::Ask(Request::Retry { game, turn: self.picked + 1 })]);
            }
            (_, Input::Click(Target::Item(index))) => self.picked = *index,
            _ => self.picked = moved(self.picked, input.motion()?, self.view.rows.len()),
        }
        Some(Vec::new())
    }

    fn receive(&mut self, response: Response) -> Vec<Action> {
        match response {
            Response::Game(_) if !self.view.rows.is_empty() => {
                return vec![Action::Ask(Request::Review { game: self.view.key })];
            }
            Response::Review(review) if review.turns.len() == self.view.rows.len() => {
                self.review = Some(review);
            }
            Response::Checked(checked) => {
                let lines = checked
                    .sentences
                    .into_iter()
                    .chain(checked.repairs.into_iter().map(|r| r.text));
                let text = lines.collect::<Vec<_>>().join("\n");
                return vec![Action::Show(Dialog::new("Your replies", text))];
            }
            _ => {}
        }
        Vec::new()
    }

    fn keys(&self) -> Vec<KeyHint> {
        let own = [
            (self.view.kind == Kind::Breaker, hint("C", "check my replies", Key::Char('c'))),
            (self.can_retry(), hint("R", "retry from here", Key::Char('r'))),
            (self.view.share.is_some(), hint("S", "share", Key::Char('s'))),
        ];
        let offered = own.into_iter().filter_map(|(is_offered, key)| is_offered.then_some(key));
        let last = [hint("N", "new game", Key::Char('n')), MENU, HELP, QUIT];
        [hint("↑↓", "turn", Key::Down)].into_iter().chain(offered).chain(last).collect()
    }

    fn title(&self) -> Option<String> {
        let assisted = if self.view.assisted { " · assisted" } else { "" };
        Some(format!("{} · review{assisted} · {}", self.view.title, self.view.board.name))
    }
}
