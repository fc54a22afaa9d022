//! Stats and the history as plain text, for line mode and the terminal game alike.

use super::figures::signed;
use crate::session::stats::{Category, Group, Mean};
use crate::session::{Entry, Stats};
use crate::text::counted;

/// Shows a time, given in milliseconds since 1970 UTC, starting with its date.
type Clock = fn(i64) -> String;

const LONGEST_BAR: usize = 30;

impl Stats {
    pub(crate) fn report(&self, clock: Clock) -> String {
        if self.played == 0 {
            return "No game has been finished yet.\n".to_owned();
        }
        let mut lines = vec![format!("All games: {}.", tally(self.played, self.won))];
        let daily = &self.daily;
        if daily.played > 0 {
            let (tally, days) =
                (tally(daily.played, daily.won), counted(daily.streak as u64, "day"));
            lines.push(format!("Daily: {tally}. Streak {days}, best {}.", daily.best_streak));
        }
        for board in &self.boards {
            lines.push(format!("\n{}: {}", board.name, tally(board.played, board.won)));
            board.groups.iter().for_each(|group| group.report(&mut lines, clock));
        }
        if self.boards.iter().flat_map(|board| &board.groups).any(|group| group.mean.is_some()) {
            lines.push(
                "\nLoss is the guesses given away against perfect play: lower is more skill."
                    .into(),
            );
            lines.push("Luck is the guesses that the replies saved. ~ marks an estimate.".into());
        }
        if self.unrated > 0 {
            let games = counted(self.unrated as u64, "game");
            lines.push(format!("\nNot rated yet: {games}. To rate them all: pegwise stats --rate"));
        }
        lines.join("\n") + "\n"
    }
}

impl Group {
    fn report(&self, lines: &mut Vec<String>, clock: Clock) {
        let (label, tally) = (self.label, tally(self.played, self.won));
        lines.push(format!(
            "  {label}: {tally}. Streak {}, best {}.",
            self.streak, self.best_streak
        ));
        if let Some(mean) = self.mean_guesses {
            lines.push(format!("    Guesses to find the code: {mean:.2} on average"));
            let most = self.histogram.iter().copied().max().unwrap_or(1);
            for (guesses, &games) in
                (1..).zip(&self.histogram).skip_while(|&(_, &games)| games == 0)
            {
                let bar = "■".repeat(if most > LONGEST_BAR {
                    (games * LONGEST_BAR).div_ceil(most)
                } else {
                    games
                });
                lines.push(format!("    {guesses:>4} │{bar} {games}"));
            }
        }
        if let Some(mean) = &self.mean {
            lines.push(format!("    A game, on average: {}", mean.figures()));
        }
        if self.category == Category::Unassisted && self.trend.len() > 1 {
            let worst = self.trend.iter().map(|mean| mean.loss).fold(0.01, f64::max);
            lines.push("    Over time, with a bar for the loss".to_owned());
            lines.extend(self.trend.iter().map(|mean| {
                let bar = "■".repeat((mean.loss / worst * 12.0).round() as usize);
                let (date, games) = (clock(mean.time), counted(mean.games as u64, "game"));
                format!("      to {date:.10} {games:>11}  {}  {bar}", mean.figures())
                    .trim_end()
                    .to_owned()
            }));
        }
    }
}

impl Mean {
    fn figures(&self) -> String {
        let about = if self.exact { "" } else { "~" };
        format!("loss {about}{:.2}, luck {:>5}", self.loss, about.to_owned() + &signed(self.luck))
    }
}

fn tally(played: usize, won: usize) -> String {
    format!("{played} played, {won} won ({:.0}%)", 100.0 * won as f64 / played as f64)
}

impl Entry {
    pub(crate) const HEADINGS: &str =
        " Game  Played            Mode                Result               Board";

    /// A line under [`Entry::HEADINGS`].
    pub(crate) fn line(&self, clock: Clock) -> String {
        let Self { number, title, board, .. } = self;
        let result = format!("{}{}", self.result, if self.assisted { ", assisted" } else { "" });
        format!("{number:>5}  {}  {title:<19} {result:<20} {board}", clock(self.time))
    }
}
