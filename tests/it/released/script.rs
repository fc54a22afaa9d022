//! A script's text. A step is a verb and its arguments, then its input after `<`, then
//! the lines recorded for it, each after `>`. A line that starts with `# ` is a comment.

use std::fmt;

#[derive(Default)]
pub(super) struct Step {
    pub(super) line: usize,
    pub(super) verb: String,
    pub(super) rest: String,
    pub(super) recorded: Vec<String>,
    /// The step as its author wrote it, with the comments above it.
    written: String,
    input: String,
}

pub(super) fn read(text: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut above = String::new();
    for (line, number) in text.lines().zip(1..) {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (verb, steps.last_mut()) {
            ("" | "#", _) => above += &format!("{line}\n"),
            (">", Some(step)) => step.recorded.push(rest.to_owned()),
            ("<", Some(step)) => {
                step.written += &format!("{line}\n");
                step.input += &format!("{rest}\n");
            }
            _ => steps.push(Step {
                line: number,
                verb: verb.to_owned(),
                rest: rest.to_owned(),
                written: format!("{}{line}\n", std::mem::take(&mut above)),
                ..Step::default()
            }),
        }
    }
    assert!(!steps.is_empty(), "the script is empty");
    steps
}

impl Step {
    pub(super) fn input(&self) -> String {
        self.input.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)?;
        self.recorded.iter().try_for_each(|line| match line.as_str() {
            "" => writeln!(out, ">"),
            line => writeln!(out, "> {line}"),
        })
    }
}
