//! Picks from a command's text what a script would read, and compares it.

/// How much of a text is held to the release.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    Whole,
    /// Line mode's prompts, rows and endings, and nothing more of their kind.
    Rows,
    /// The helper's board, clues, verdict, codes and repairs. More may stand between them.
    Verdict,
    /// The words with a digit in them. More may stand between them.
    Figures,
    Nothing,
}

const ROW_STARTS: [&str; 14] = [
    "Enter ",
    "I guess ",
    "I found ",
    "I ran out",
    "You did it",
    "You gave up",
    "You ran out",
    "Your guess is",
    "Your game is saved",
    "The secret was",
    "The secret code was",
    "To play this game",
    "Warnings are",
    "Pegwise daily",
];

const VERDICT_STARTS: [&str; 7] =
    ["Board: ", "Only one code", "No code fits", "Next guess", "Best guess", "Reply to ", "Solved"];

fn is_row(line: &str) -> bool {
    ROW_STARTS.iter().any(|start| line.starts_with(start))
        || line.contains(" exact:")
        || line.ends_with("Please retry!")
}

fn is_verdict(line: &str) -> bool {
    let lists_codes = line.starts_with("  ") && line.chars().all(|c| !c.is_lowercase());
    VERDICT_STARTS.iter().any(|start| line.starts_with(start))
        || [" left)", " codes fit.", " code fits."].iter().any(|end| line.ends_with(end))
        || lists_codes
}

impl Extent {
    pub(super) fn pick(self, text: &str) -> Vec<String> {
        let lines = text.lines().map(str::to_owned);
        match self {
            // Spelled out, so that no editor or checkout can change a line's end.
            Self::Whole => text.split_terminator('\n').map(|l| l.replace('\r', "\\r")).collect(),
            Self::Rows => lines.filter(|line| is_row(line)).collect(),
            Self::Verdict => {
                lines.filter(|line| is_verdict(line)).map(|l| l.trim_end().to_owned()).collect()
            }
            Self::Figures => {
                let words = text.split_whitespace();
                let figures = words.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
                let bare = figures.map(|word| word.trim_matches(|c| ".,:;()".contains(c)));
                vec![bare.collect::<Vec<_>>().join(" ")]
            }
            Self::Nothing => Vec::new(),
        }
    }

    pub(super) fn check(self, recorded: &[String], text: &str) -> Result<(), String> {
        let picked = self.pick(text);
        let missing = match self {
            Self::Verdict => first_missing(recorded.iter(), picked.iter()).cloned(),
            Self::Figures => {
                first_missing(recorded[0].split(' '), picked[0].split(' ')).map(str::to_owned)
            }
            _ if recorded == picked => None,
            _ => {
                let same = recorded.iter().zip(&picked).take_while(|(was, is)| was == is).count();
                let (was, is) = (recorded.get(same), picked.get(same));
                return Err(format!("line {} was {was:?}, and is {is:?}", same + 1));
            }
        };
        missing.map_or(Ok(()), |missing| Err(format!("{missing:?} is gone from:\n{text}")))
    }
}

/// The first of `wanted` that `found` does not have in the same order.
fn first_missing<T: PartialEq>(
    mut wanted: impl Iterator<Item = T>,
    mut found: impl Iterator<Item = T>,
) -> Option<T> {
    wanted.find(|wanted| !found.any(|found| found == *wanted))
}

#[test]
fn sentences_may_change_and_what_scripts_read_may_not() {
    let passes = |extent: Extent, was, is| extent.check(&extent.pick(was), is).is_ok();
    assert!(!passes(Extent::Whole, "2 1\n", "2 1\nDone.\n"));
    assert!(passes(Extent::Rows, "Hint: look.\nYou did it!\n", "Look.\nYou did it!\n"));
    assert!(!passes(Extent::Rows, "You did it!\n", "You did it!\nYou did it!\n"));
    assert!(passes(Extent::Verdict, "2 codes fit.\n  12 21\n", "2 codes fit.\nSo:\n  12 21\n"));
    assert!(!passes(Extent::Verdict, "2 codes fit.\n  12 21\n", "2 codes fit.\n  21 12\n"));
    assert!(passes(Extent::Figures, "Total: 73, worst 4.", "27 codes take 73 (4 at most)"));
    assert!(!passes(Extent::Figures, "Total: 73, worst 4.", "Total: 74, worst 4."));
}
