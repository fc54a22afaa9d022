//! The coach's panel: the codes left, a hint and the notebook.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::canvas::{Canvas, wrap};
use super::theme::{PegSize, Theme, Tone};
use crate::coach::HintStep;
use crate::session::coaching::{HintView, NotebookView};
use crate::session::{Color, Left};

/// What the coach has said about the position on the board.
#[derive(Debug, Default)]
pub(super) struct Panel {
    pub(super) notebook: Option<(Left, NotebookView)>,
    pub(super) hint: Option<HintView>,
    pub(super) scroll: usize,
}

impl Panel {
    /// Room for 16 colors in the notebook, and for a sentence.
    pub(super) const WIDTH: u16 = 39;

    pub(super) fn next_step(&self) -> HintStep {
        self.hint.as_ref().map_or(HintStep::Clue, |hint| hint.step.next())
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>, area: Rect, palette: &[Color]) {
        let theme = canvas.theme;
        let width = area.width.saturating_sub(4);
        let mut lines = Vec::new();
        if let Some(hint) = &self.hint {
            lines.extend(wrap(&hint.text, width, Style::new()));
            let more = if hint.advised.is_some() {
                "+ puts it in the row."
            } else {
                "Ask again for more."
            };
            lines.push(more.dim().into());
        }
        match &self.notebook {
            Some((_, notebook)) => lines.extend(grid(notebook, palette, theme, width)),
            None => lines.push("Thinking…".dim().into()),
        }
        let left = self.notebook.as_ref().map(|(left, _)| format!("· {} ", left.text));
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme.tone(Tone::Accent))
            .title(format!(" Coach {}", left.unwrap_or_default()).bold());
        let area = Rect { height: area.height.min(lines.len() as u16 + 2), ..area };
        canvas.widget(area, block);
        canvas.scrolled(area.inner(Margin::new(2, 1)), &lines, &mut self.scroll);
    }
}

/// A line for each position, with the colors still possible; then each color's counts.
fn grid(
    notebook: &NotebookView,
    palette: &[Color],
    theme: Theme,
    width: u16,
) -> Vec<Line<'static>> {
    let roomy = 6 + 3 * palette.len() <= width.into();
    let label = |long: String, short: String| {
        if roomy { format!("{long:<6}") } else { format!("{short:>2} ") }.dim()
    };
    let cell =
        |text: String| Span::raw(if roomy { format!("{text:^3}") } else { format!("{text:<2}") });
    let mut lines = Vec::new();
    for (possible, position) in notebook.possible.iter().zip(1..) {
        let mut line = Line::from(label(format!("peg {position}"), format!("{position}")));
        for (number, color) in (0..).zip(palette) {
            if !possible.contains(&number) {
                line.push_span(cell("·".to_owned()).dim());
            } else if roomy {
                line.extend(theme.peg(color, PegSize::Narrow));
            } else {
                line.push_span(Span::styled(
                    cell(color.symbol.to_string()).content,
                    theme.face(color),
                ));
            }
        }
        lines.push(line);
    }
    let mut symbols = Line::from(label("count".to_owned(), "#".to_owned()));
    symbols.extend(palette.iter().map(|color| cell(color.symbol.to_string()).bold()));
    let mut least = Line::from(label("least".to_owned(), "≥".to_owned()));
    least.extend(notebook.colors.iter().map(|count| cell(count.least.to_string())));
    let mut most = Line::from(label("most".to_owned(), "≤".to_owned()));
    most.extend(notebook.colors.iter().map(|count| cell(count.most.to_string())));
    lines.extend([symbols, least, most]);
    if !notebook.exact {
        lines.push("The clues may rule out more.".dim().into());
    }
    lines
}
