//! The stack of screens, and the traffic between them and the session.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::action::{Action, Dialog};
use super::canvas::{Canvas, below, wrap};
use super::dialog::DialogBox;
use super::help;
use super::history::History;
use super::hosting::Hosting;
use super::input::{HELP, Input, Key, KeyHint, QUIT, Target, hint};
use super::menu::NewGame;
use super::message::Message;
use super::playing::Playing;
use super::recap::Recap;
use super::screen::Screen;
use super::theme::{Theme, Tone};
use super::worker::Worker;
use crate::game::Awaiting;
use crate::session::{GameView, Outcome, Refusal, RefusalKind, Request, Response, Step};
use crate::store::{LocalSession, local_time};
use crate::text;

const SMALLEST: (u16, u16) = (44, 14);
pub(super) const SPINNER_FRAME: Duration = Duration::from_millis(90);
const SPINNER: [&str; 4] = ["◐", "◓", "◑", "◒"];
/// Work that ends sooner than this shows no spinner.
const QUIET_START: Duration = Duration::from_millis(120);

pub(super) struct App {
    session: LocalSession,
    worker: Worker,
    theme: Theme,
    /// The game's own screen is at the bottom, once there is a game.
    screens: Vec<Box<dyn Screen>>,
    game: Option<GameView>,
    /// To send again, if it fails for want of a disk.
    last_request: Option<Request>,
    warn: bool,
    notice: Option<(Tone, String)>,
    targets: Vec<(Rect, Target)>,
    pressed: Option<Target>,
    copied: Option<String>,
    busy_since: Instant,
    quit: bool,
}

impl App {
    pub(super) fn new(
        session: LocalSession,
        theme: Theme,
        results: Sender<Message>,
        warn: bool,
    ) -> Self {
        Self {
            session,
            worker: Worker::new(results),
            theme,
            screens: Vec::new(),
            game: None,
            last_request: None,
            warn,
            notice: None,
            targets: Vec::new(),
            pressed: None,
            copied: None,
            busy_since: Instant::now(),
            quit: false,
        }
    }

    pub(super) fn open(&mut self, first: Step) {
        self.advance(Ok(first));
        if let Ok(Step::Done(Response::Menu(menu))) = self.session.begin(Request::Menu)
            && let (Some(other), Some(game)) = (menu.unfinished, &self.game)
            && other.key != game.key
        {
            let news = "You also have an unfinished game: press Esc to continue it.";
            self.act(Action::Say(news.to_owned()));
        }
    }

    pub(super) fn has_quit(&self) -> bool {
        self.quit
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.activity().is_some()
    }

    pub(super) fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// The lines to leave on the ordinary screen.
    pub(super) fn leave(mut self) -> String {
        match self.put_game_away() {
            Some(GameView { share: Some(share), .. }) => format!("{share}\n"),
            Some(GameView { awaiting: Awaiting::Nothing, .. }) => String::new(),
            Some(game) if !game.rows.is_empty() && self.session.is_saving() => {
                "Your game is saved. To pick it up again: pegwise --resume\n".to_owned()
            }
            _ => String::new(),
        }
    }

    /// Keeps the history free of games that were only looked at.
    fn put_game_away(&mut self) -> Option<GameView> {
        let game = self.game.take()?;
        let _ = self.session.begin(Request::Discard { game: game.key });
        Some(game)
    }

    pub(super) fn take(&mut self, message: Message) {
        match message {
            _ if self.quit => {}
            Message::Input(Event::Key(key)) if key.kind != KeyEventKind::Release => self.key(key),
            Message::Input(Event::Mouse(mouse)) => self.mouse(mouse),
            Message::Input(Event::Paste(text)) => self.input(&Input::Paste(text)),
            Message::Input(_) => {}
            Message::Finished(finished) => match self.worker.collect(finished) {
                Some(Ok(Outcome::Done(response))) => self.receive(response),
                Some(Ok(Outcome::Change(change))) => {
                    let step = self.session.apply(*change);
                    self.advance(step);
                }
                Some(Err(refusal)) => self.refuse(&refusal),
                None => {}
            },
            Message::HangUp => self.quit = true,
            // The hook has restored the terminal and printed the message.
            Message::Panicked => std::panic::resume_unwind(Box::new("a job panicked")),
        }
    }

    fn key(&mut self, key: KeyEvent) {
        // AltGr, which types many symbols, arrives as Control and Alt together.
        let control =
            key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (control, key.code) {
            (true, Key::Char('c' | 'd' | 'q')) => self.quit = true,
            (true, Key::Char('j')) => self.input(&Input::Key(Key::Enter)),
            (true, Key::Char('h')) => self.input(&Input::Key(Key::Backspace)),
            (true, _) => {}
            (false, code) => self.input(&Input::Key(code)),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let target = self.targets.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, t)| t);
        let input = match (mouse.kind, self.pressed, target) {
            (MouseEventKind::ScrollUp, ..) => Input::Scroll(-1),
            (MouseEventKind::ScrollDown, ..) => Input::Scroll(1),
            (MouseEventKind::Down(MouseButton::Right), _, Some(target)) => {
                Input::RightClick(target)
            }
            (MouseEventKind::Up(MouseButton::Left), Some(from), Some(to)) => match to {
                _ if from != to => Input::Drag { from, to },
                Target::Key(key) => Input::Key(key),
                _ => Input::Click(to),
            },
            (MouseEventKind::Down(button), ..) => {
                self.pressed = target.filter(|_| button == MouseButton::Left);
                return;
            }
            _ => return,
        };
        self.input(&input);
    }

    fn input(&mut self, input: &Input) {
        self.notice = None;
        let handled = self.screens.last_mut().and_then(|screen| screen.input(input));
        let on_game = self.screens.len() <= usize::from(self.game.is_some());
        let actions = handled.unwrap_or_else(|| match input.key() {
            Some(Key::Char('?') | Key::F(1)) => {
                let legend = self.game.as_ref().map_or(&[][..], |game| &game.board.legend);
                vec![Action::Show(help::page(legend))]
            }
            Some(Key::Char('q')) => vec![Action::Quit],
            Some(Key::Esc) if on_game => vec![Action::Ask(Request::Menu)],
            Some(Key::Esc) => vec![Action::Close],
            _ => Vec::new(),
        });
        actions.into_iter().for_each(|action| self.act(action));
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Ask(mut request) => {
                if let Request::Guess { warn, .. } = &mut request {
                    *warn &= self.warn;
                }
                self.last_request = Some(request.clone());
                let step = self.session.begin(request);
                self.advance(step);
            }
            Action::Say(text) => self.notice = Some((Tone::Accent, text)),
            Action::Object(text) => self.notice = Some((Tone::Bad, text)),
            Action::Show(dialog) => self.screens.push(Box::new(DialogBox::new(dialog))),
            Action::Close => drop(self.screens.pop()),
            Action::Copy(text) => {
                self.copied = Some(text);
                self.act(Action::Say("Copied, if your terminal lets programs copy.".to_owned()));
            }
            Action::StopSaving => self.session.stop_saving(),
            Action::ToggleWarning => {
                self.warn = !self.warn;
                let on = "Warnings are on. One that appears marks the game as assisted.";
                self.act(Action::Say(if self.warn { on } else { "Warnings are off." }.to_owned()));
            }
            Action::Quit => self.quit = true,
        }
    }

    fn advance(&mut self, step: Result<Step, Refusal>) {
        match step {
            Ok(Step::Done(response)) => self.receive(response),
            Ok(Step::Work(job)) => {
                self.busy_since = Instant::now();
                self.worker.start(*job);
            }
            Err(refusal) => self.refuse(&refusal),
        }
    }

    fn refuse(&mut self, refusal: &Refusal) {
        if refusal.kind == RefusalKind::State {
            self.catch_up();
        }
        if refusal.kind != RefusalKind::Storage || !self.session.is_saving() {
            self.screens.iter_mut().for_each(|screen| screen.refused());
            return self.act(Action::Object(refusal.message.clone()));
        }
        let again = self.last_request.clone().map(Action::Ask);
        let unsaved = [Action::StopSaving].into_iter().chain(again.clone());
        let dialog = Dialog::new("Cannot save", format!("{refusal}\n\nPlay on without saving?"))
            .choice(hint("Enter", "play unsaved", Key::Enter), unsaved)
            .choice(hint("T", "try again", Key::Char('t')), again)
            .choice(QUIT, [Action::Quit]);
        self.act(Action::Show(dialog));
    }

    /// Shows the game as it stands, if another copy of the program has moved it on.
    fn catch_up(&mut self) {
        let Some(shown) = &self.game else { return };
        if let Ok(Step::Done(Response::Game(game))) =
            self.session.begin(Request::Open { game: shown.key })
            && game.revision != shown.revision
        {
            self.receive(Response::Game(game));
        }
    }

    pub(super) fn receive(&mut self, response: Response) {
        let actions = match response {
            Response::Game(view) => self.show_game(*view),
            Response::Menu(menu) => {
                return self.screens.push(Box::new(NewGame::new(*menu, self.game.as_ref())));
            }
            Response::History { games } => return self.screens.push(Box::new(History::new(games))),
            Response::Stats(view) => {
                vec![Action::Show(Dialog::page(
                    "Stats",
                    text::stats::report(&view.stats, local_time),
                ))]
            }
            // These answer a line that was typed into a dialog, which has now done its job.
            Response::Board(_) | Response::Id { .. } | Response::Checked(_) => {
                self.screens.pop_if(|screen| screen.title().is_none());
                self.screens.last_mut().map(|screen| screen.receive(response)).unwrap_or_default()
            }
            _ => {
                self.screens.first_mut().map(|screen| screen.receive(response)).unwrap_or_default()
            }
        };
        actions.into_iter().for_each(|action| self.act(action));
    }

    fn show_game(&mut self, view: GameView) -> Vec<Action> {
        // Whatever was being worked out is about another position.
        self.worker.cancel_all();
        let same = self.game.as_ref().is_some_and(|game| game.key == view.key);
        let playing = |game: &GameView| game.awaiting != Awaiting::Nothing;
        if same && playing(&view) && self.game.as_ref().is_some_and(playing) {
            self.screens.truncate(1);
        } else {
            if !same {
                self.put_game_away();
            }
            self.screens = vec![match view.awaiting {
                Awaiting::Guess => Box::new(Playing::new(view.clone())),
                Awaiting::Reply | Awaiting::Repair => Box::new(Hosting::new(view.clone())),
                Awaiting::Nothing => Box::new(Recap::new(view.clone())),
            }];
        }
        self.game = Some(view.clone());
        self.screens[0].receive(Response::Game(Box::new(view)))
    }

    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.theme);
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let (columns, lines) = SMALLEST;
            let advice =
                format!("Pegwise needs {columns}x{lines}. Enlarge the window, or use --plain.");
            canvas.paragraph(area, &advice, Style::new());
            return self.targets.clear();
        }
        let body = Rect { height: area.height - 3, ..below(area, 1) };
        let base = self.screens.iter().rposition(|screen| screen.title().is_some()).unwrap_or(0);
        for screen in &mut self.screens[base..] {
            // Only the screen on top can be clicked.
            canvas.targets.clear();
            screen.draw(&mut canvas, body);
        }
        let inset = area.inner(Margin::new(1, 0));
        self.draw_title(
            &mut canvas,
            inset,
            self.screens.get(base).and_then(|screen| screen.title()),
        );
        self.draw_notice(&mut canvas, Rect { height: area.height - 1, ..inset });
        self.draw_keys(&mut canvas, below(inset, area.height - 1));
        self.targets = canvas.targets;
    }

    fn draw_title(&self, canvas: &mut Canvas<'_>, area: Rect, title: Option<String>) {
        let name = Span::styled("Pegwise  ", self.theme.tone(Tone::Accent).bold());
        canvas.lines(area, [Line::from(vec![name, title.unwrap_or_default().into()])]);
        if !self.session.is_saving() {
            let label = Span::styled(" not saved", self.theme.tone(Tone::Caution).bold());
            canvas.put(area.right() - label.width() as u16, area.y, label);
        }
    }

    /// At the foot of `area`, growing upward if one line is too short.
    fn draw_notice(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let waited = self.busy_since.elapsed();
        let frame =
            SPINNER[(waited.as_millis() / SPINNER_FRAME.as_millis()) as usize % SPINNER.len()];
        let activity = self.worker.activity().filter(|_| waited > QUIET_START);
        let busy = activity.map(|activity| (Tone::Accent, format!("{frame} {activity}…")));
        if let Some((tone, text)) = self.notice.clone().or(busy) {
            let lines = wrap(&text, area.width, self.theme.tone(tone).bold());
            let foot = below(area, area.height.saturating_sub(lines.len().min(4) as u16));
            canvas.widget(foot, Clear);
            canvas.lines(foot, lines);
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let mut keys = self.screens.last().map_or_else(|| vec![QUIT], |screen| screen.keys());
        let line = |key: &KeyHint| Line::from(vec![key.label.bold(), " ".into(), key.effect.dim()]);
        // Help stays on a narrow screen, since it has all the other keys.
        while keys.iter().map(|key| line(key).width() + 2).sum::<usize>()
            > usize::from(area.width) + 2
            && let Some(last) = keys.iter().rposition(|key| key.key != HELP.key)
        {
            keys.remove(last);
        }
        let mut x = area.x;
        for key in keys {
            x = canvas.put_target(x, area.y, line(&key), Target::Key(key.key)).right() + 2;
        }
    }
}
