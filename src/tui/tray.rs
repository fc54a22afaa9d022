//! The rows of pegs and marks. They grow or shrink to suit the window, and then scroll.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centered, window, wrap};
use super::draft::Draft;
use super::input::Target;
use super::theme::{PegSize, Theme};
use crate::rules::{Feedback, Reply, Scoring, Settings};
use crate::session::{BoardView, Color, GameView, RowView};
use crate::text::legend::{LegendLine, Mark, legend};

/// The columns of a row's number, with the pointer before it.
const NUMBER: u16 = 5;
const GUTTER: u16 = 2;
/// Four pegs of the palette, side by side. This leaves room for 16 pegs in 80 columns.
pub(super) const NARROWEST_SIDE: u16 = 12;
const WIDEST_SIDE: u16 = 44;
/// More marks than this are easier to read as a number.
const MOST_DOTS: usize = 8;

/// What the tray shows besides the game.
pub(super) struct Scene<'a> {
    pub(super) view: &'a GameView,
    pub(super) draft: &'a Draft,
    /// Whether the player works on the draft; otherwise it is the computer's guess.
    pub(super) editing: bool,
    /// The rows to point at, from 1.
    pub(super) marked: &'a [usize],
    /// The columns to leave for the side.
    pub(super) side: u16,
}

/// How far the tray is scrolled.
#[derive(Debug, Default)]
pub(super) struct Tray {
    /// Rows back from the one in play.
    pub(super) back: usize,
    first_peg: usize,
}

/// The sizes that suit one frame.
struct Fit {
    peg: PegSize,
    dots: bool,
    /// The pegs and rows in sight.
    pegs: usize,
    rows: usize,
    /// The lines from one row to the next.
    pitch: u16,
}

impl Fit {
    fn new(scene: &Scene<'_>, area: Rect) -> Self {
        let settings = &scene.view.board.settings;
        let (pegs, room) =
            (settings.board.pegs(), area.width.saturating_sub(scene.side + GUTTER + 2));
        let mut fit =
            Self { peg: PegSize::Wide, dots: uses_dots(settings), pegs, rows: 0, pitch: 1 };
        if fit.width() > room {
            fit.peg = PegSize::Narrow;
        }
        fit.dots &= fit.width() <= room;
        while fit.width() > room && fit.pegs > 1 {
            fit.pegs -= 1;
        }
        let (given, lines) = (scene.view.clues.len(), usize::from(area.height));
        let (all, used) = (given + settings.rows, given + scene.view.rows.len() + 1);
        (fit.pitch, fit.rows) = if fit.peg == PegSize::Wide && 3 * all + 2 <= lines {
            (3, all)
        } else if 2 * used < lines {
            (2, all.min((lines - 1) / 2))
        } else {
            (1, all.min(lines - 2))
        };
        fit
    }

    fn marks_at(&self) -> u16 {
        NUMBER + self.pegs as u16 * self.peg as u16 + 1
    }

    fn width(&self) -> u16 {
        self.marks_at() + 2 + if self.dots { 2 * self.pegs as u16 + 1 } else { 8 }
    }

    fn height(&self) -> u16 {
        self.rows as u16 * self.pitch + if self.pitch == 2 { 1 } else { 2 }
    }
}

impl Tray {
    /// Draws the tray, and returns the area beside it.
    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, scene: &Scene<'_>) -> Rect {
        let fit = Fit::new(scene, area);
        let whole = centered(area, (fit.width() + GUTTER + WIDEST_SIDE).min(area.width - 2));
        let top = area.y + (area.height - fit.height()).min(1);
        let tray = Rect::new(whole.x, top, fit.width(), fit.height());
        canvas.fill(tray, canvas.theme.tray());
        let played: Vec<&RowView> = scene.view.clues.iter().chain(&scene.view.rows).collect();
        let pegs = scene.draft.pegs.len();
        self.first_peg = window(self.first_peg, scene.draft.position(), fit.pegs, pegs);
        let all = scene.view.clues.len() + scene.view.board.settings.rows;
        let latest = (played.len() + 1).min(all).saturating_sub(fit.rows);
        self.back = self.back.min(latest);
        let first = latest - self.back;
        let rule = Span::styled("│", canvas.theme.faint_on_tray());
        for y in tray.y + 1..tray.bottom() - 1 {
            canvas.put(tray.x + fit.marks_at(), y, rule.clone());
        }
        let line_of = |row: usize| tray.y + 1 + (row - first) as u16 * fit.pitch + fit.pitch / 3;
        // From the foot up, so that the word under a held peg is drawn over the row below.
        for row in (first..first + fit.rows).rev() {
            let mut pen = Pen {
                canvas,
                fit: &fit,
                scene,
                first_peg: self.first_peg,
                x: tray.x,
                y: line_of(row),
            };
            pen.number(row, played.len());
            match played.get(row) {
                Some(view) => pen.played(view, row + 1 == played.len()),
                None if row == played.len() => pen.draft(),
                None => pen.positions().for_each(|position| pen.peg(position, None)),
            }
        }
        let later = all - first - fit.rows;
        self.draw_more(
            canvas,
            tray,
            [first, later, self.first_peg, pegs - self.first_peg - fit.pegs],
        );
        let x = tray.right() + GUTTER;
        Rect::new(x, top + 1, whole.right().saturating_sub(x), area.bottom() - top - 1)
    }

    /// Says how much is out of sight: rows above and below, pegs to the left and right.
    fn draw_more(&self, canvas: &mut Canvas<'_>, tray: Rect, [up, down, left, right]: [usize; 4]) {
        let style = canvas.theme.faint_on_tray();
        let (foot, end) = (tray.bottom() - 1, tray.right() - 6);
        let places = [
            ("▲", up, end, tray.y),
            ("▼", down, end, foot),
            ("◀", left, tray.x + NUMBER, tray.y),
            ("▶", right, end - 8, tray.y),
        ];
        for (arrow, count, x, y) in places.into_iter().filter(|&(_, count, ..)| count > 0) {
            canvas.put(x, y, Span::styled(format!("{arrow} {count}"), style));
        }
    }
}

/// Draws one row.
struct Pen<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    fit: &'a Fit,
    scene: &'a Scene<'a>,
    first_peg: usize,
    x: u16,
    y: u16,
}

impl Pen<'_, '_> {
    fn positions(&self) -> std::ops::Range<usize> {
        self.first_peg..self.first_peg + self.fit.pegs
    }

    fn cell(&self, position: usize) -> Rect {
        let width = self.fit.peg as u16;
        Rect::new(self.x + NUMBER + (position - self.first_peg) as u16 * width, self.y, width, 1)
    }

    fn target(&mut self, position: usize, target: Target) {
        let tall = self.fit.pitch / 3;
        let area = Rect { y: self.y - tall, height: 1 + 2 * tall, ..self.cell(position) };
        self.canvas.targets.push((area, target));
    }

    fn number(&mut self, row: usize, current: usize) {
        let theme = self.canvas.theme;
        let (pointer, style) = if self.scene.marked.contains(&(row + 1)) {
            ('»', theme.bright_on_tray().reversed())
        } else if row == current {
            ('▸', theme.bright_on_tray())
        } else {
            (' ', theme.faint_on_tray())
        };
        self.canvas.put(
            self.x + 1,
            self.y,
            Span::styled(format!("{pointer}{:>2}", row + 1), style),
        );
    }

    fn peg(&mut self, position: usize, color: Option<u8>) {
        let (cell, theme) = (self.cell(position), self.canvas.theme);
        let Some(color) = color.map(|color| &self.scene.view.board.colors[usize::from(color)])
        else {
            self.canvas.put(
                cell.x + cell.width / 2,
                self.y,
                Span::styled("·", theme.faint_on_tray()),
            );
            return;
        };
        self.paint(cell, color);
    }

    fn paint(&mut self, cell: Rect, color: &Color) {
        let theme = self.canvas.theme;
        self.canvas.put(cell.x, self.y, theme.peg(color, self.fit.peg).to_vec());
        if self.fit.pitch == 3 && theme != Theme::NoColor {
            self.canvas.put(cell.x, self.y - 1, Span::styled("▗▄▄▄▖", theme.rim(color)));
            self.canvas.put(cell.x, self.y + 1, Span::styled("▝▀▀▀▘", theme.rim(color)));
        }
    }

    fn played(&mut self, row: &RowView, last: bool) {
        for position in self.positions() {
            self.peg(position, Some(row.guess.colors[position]));
            if let Some(mark) = row.clue.reply.marks().nth(position) {
                self.mark(position, row, mark.into());
            }
            if last {
                self.target(position, Target::LastRow(position));
            }
        }
        let theme = self.canvas.theme;
        let marks = marks(&self.scene.view.board.settings, row, self.fit.dots, |mark| {
            theme.mark(mark, true)
        });
        self.canvas.put(self.x + self.fit.marks_at() + 2, self.y, marks);
    }

    fn mark(&mut self, position: usize, row: &RowView, mark: Mark) {
        let (cell, theme, board) = (self.cell(position), self.canvas.theme, &self.scene.view.board);
        let color = tile(board, row.guess.colors[position], mark);
        self.paint(cell, &color);
        self.canvas.put(cell.x, self.y, marked_peg(theme, &color, mark, self.fit.peg));
    }

    fn draft(&mut self) {
        let (draft, bright) = (self.scene.draft, self.canvas.theme.bright_on_tray());
        for position in self.positions() {
            self.peg(position, draft.pegs[position]);
            self.target(position, Target::Slot(position));
            let cell = self.cell(position);
            if self.scene.editing && position == draft.cursor {
                self.cursor(cell, bright);
            }
            if draft.held[position] {
                let label = if self.fit.peg == PegSize::Wide { "hold " } else { " ^ " };
                self.canvas.put(
                    cell.x,
                    self.y + 1 + self.fit.pitch / 3,
                    Span::styled(label, bright),
                );
            }
        }
    }

    fn cursor(&mut self, cell: Rect, style: Style) {
        self.canvas.put(
            cell.x,
            self.y,
            Span::styled(if self.fit.pitch == 3 { "│" } else { "[" }, style),
        );
        self.canvas.put(
            cell.right() - 1,
            self.y,
            Span::styled(if self.fit.pitch == 3 { "│" } else { "]" }, style),
        );
        if self.fit.pitch == 3 {
            self.canvas.put(cell.x, self.y - 1, Span::styled("╭───╮", style));
            self.canvas.put(cell.x, self.y + 1, Span::styled("╰───╯", style));
        }
    }
}

/// A peg's color. A word's letters have none of their own, so they take that of the mark.
fn tile(board: &BoardView, color: u8, mark: Mark) -> Color {
    let color = &board.colors[usize::from(color)];
    if board.has_words { color.marked(mark) } else { color.clone() }
}

/// A peg with its mark beside its symbol.
fn marked_peg(theme: Theme, color: &Color, mark: Mark, size: PegSize) -> Vec<Span<'static>> {
    let [left, face, right] = theme.peg(color, size);
    let marked = Span::styled(format!("{}{}", color.symbol, symbol(mark)), face.style);
    match (size, marked.width()) {
        (PegSize::Letter, _) => vec![face],
        (PegSize::Wide, 2) => vec![left, Span::styled(" ", face.style), marked, right],
        (PegSize::Wide, _) => vec![left, marked, right],
        (PegSize::Narrow, 2) => vec![left, marked],
        (PegSize::Narrow, _) => vec![marked],
    }
}

/// A row's pegs, each with its mark if it has one.
pub(super) fn marked_pegs(
    theme: Theme,
    board: &BoardView,
    row: &RowView,
    size: PegSize,
) -> Vec<Span<'static>> {
    let marks = row.clue.reply.marks().map(Mark::from);
    if marks.len() == 0 {
        return theme.pegs(&board.colors, &row.guess.colors, size);
    }
    let peg = |(&color, mark)| marked_peg(theme, &tile(board, color, mark), mark, size);
    row.guess.colors.iter().zip(marks).flat_map(peg).collect()
}

pub(super) fn uses_dots(settings: &Settings) -> bool {
    let is_total =
        settings.feedback == Feedback::Total || settings.board.scoring() == Scoring::Total;
    settings.board.pegs() <= MOST_DOTS && !is_total
}

/// How many pegs of a reply have this mark.
pub(super) fn count(reply: Reply, mark: Mark) -> usize {
    match mark {
        Mark::Exact => reply.exact(),
        Mark::Misplaced => reply.misplaced(),
        Mark::Total => reply.total(),
        Mark::Absent => reply.marks().len() - reply.total(),
    }
}

/// A reply, as one mark a peg or else as counts. Marks that belong to no peg in particular
/// have the exact ones first.
pub(super) fn marks(
    settings: &Settings,
    row: &RowView,
    dots: bool,
    style: impl Fn(Mark) -> Style,
) -> Line<'static> {
    let reply = row.clue.reply;
    let span = |mark, text: String| Span::styled(text, style(mark));
    let dot = |mark| span(mark, format!("{} ", symbol(mark)));
    let counted = legend(settings).into_iter().map(|line| line.mark).take(2);
    match (dots, reply.marks().len()) {
        (true, 0) => {
            let dots = counted.flat_map(|mark| vec![dot(mark); count(reply, mark)]);
            dots.chain(["· ".repeat(settings.board.pegs() - row.total).dim()]).collect()
        }
        (true, _) => reply.marks().map(|mark| dot(mark.into())).collect(),
        (false, _) => counted
            .map(|mark| span(mark, format!("{}{:<2} ", symbol(mark), count(reply, mark))))
            .collect(),
    }
}

pub(super) fn symbol(mark: Mark) -> &'static str {
    match mark {
        Mark::Exact => "●",
        Mark::Misplaced => "○",
        Mark::Total => "Σ",
        Mark::Absent => "×",
    }
}

/// The legend, explained if `width` allows.
pub(super) fn legend_lines(legend: &[LegendLine], theme: Theme, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for &LegendLine { mark, text } in legend {
        let style = theme.mark(mark, false);
        let mut line = Line::from(vec![Span::styled(symbol(mark), style), " ".into()]);
        line.push_span(mark.name());
        let fits = width >= 37 && line.width() + 2 + text.len() <= width.into();
        line.extend(fits.then(|| format!(": {text}").dim()));
        lines.push(line);
        if !fits && width >= 37 {
            lines.extend(wrap(&format!("  {text}"), width, Style::new().dim()));
        }
    }
    lines
}

/// "Daily 2026-03-29 · classic · guess 3 of 10"
pub(super) fn title(view: &GameView) -> String {
    let (turn, rows) = (view.turn().min(view.board.settings.rows), view.board.settings.rows);
    let assisted = if view.assisted { " · assisted" } else { "" };
    format!("{} · guess {turn} of {rows}{assisted} · {}", view.title, view.board.name)
}
