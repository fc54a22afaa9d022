//! What a screen may ask for, and the dialogs that offer a choice of that.

use std::rc::Rc;

use super::input::{Key, KeyHint, hint};
use crate::session::Request;

#[derive(Clone)]
pub(super) enum Action {
    Ask(Request),
    /// Shows a line of news until the next key.
    Say(String),
    /// Shows why a key did nothing, until the next one.
    Object(String),
    Show(Dialog),
    /// Closes the screen on top.
    Close,
    Copy(String),
    StopSaving,
    ToggleWarning,
    Quit,
}

/// A question, a line to type, or a page to read.
#[derive(Clone)]
pub(super) struct Dialog {
    pub(super) title: String,
    pub(super) text: String,
    pub(super) choices: Vec<(KeyHint, Vec<Action>)>,
    pub(super) prompt: Option<Prompt>,
    /// Whether it hides the screen beneath it.
    pub(super) is_page: bool,
}

#[derive(Clone)]
pub(super) struct Prompt {
    pub(super) hidden: bool,
    pub(super) submit: Rc<dyn Fn(String) -> Action>,
}

impl Dialog {
    /// Esc closes every dialog; add a choice for it to name or extend that.
    pub(super) fn new(title: &str, text: impl Into<String>) -> Self {
        Self {
            title: title.to_owned(),
            text: text.into(),
            choices: Vec::new(),
            prompt: None,
            is_page: false,
        }
    }

    pub(super) fn page(title: &str, text: impl Into<String>) -> Self {
        Self { is_page: true, ..Self::new(title, text) }
            .choice(hint("Enter", "close", Key::Enter), [])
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
        Self { prompt: Some(Prompt { hidden, submit: Rc::new(submit) }), ..self }
    }
}
