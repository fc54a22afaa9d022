//! The options that a command's parser accepts.

use crate::common::Home;

/// Each way to give each option that the help lists: `--flag`, or `--name=` before a value.
pub(super) fn listed(home: &Home, command: &str) -> Vec<String> {
    // With no command, `pegwise` takes the options of `play`, and does not list them.
    let help =
        home.run(&format!("{} --help", if command.is_empty() { "play" } else { command }), "");
    let mut forms = Vec::new();
    for line in help.stdout.lines().filter(|line| line.trim_start().starts_with("--")) {
        let mut words = line.split_whitespace();
        let (name, value) = (words.next().unwrap(), words.next().unwrap_or_default());
        if !value.starts_with('<') {
            forms.push(name.to_owned());
        }
        if value.starts_with('<') || value.starts_with("[<") {
            forms.push(format!("{name}="));
        }
    }
    forms.retain(|form| accepts(home, command, form));
    forms
}

/// Asks the parser, so that an option may leave the help and still count. `--help` ends the
/// run once the option is read.
pub(super) fn accepts(home: &Home, command: &str, form: &str) -> bool {
    let value = if form.ends_with('=') { "1" } else { "" };
    let run = home.run(&format!("{command} {form}{value} --help"), "");
    run.status == 0 || run.stderr.contains("invalid value '1'")
}

#[test]
fn an_unknown_option_or_a_wrong_form_is_not_accepted() {
    let home = Home::new();
    for form in ["--dance", "--dance=", "--json=", "--limit"] {
        assert!(!accepts(&home, "solve", form), "{form}");
    }
}
