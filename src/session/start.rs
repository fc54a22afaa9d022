//! Dealing a new game in each mode.

use super::id::{Deal, digest};
use super::state::Host;
use super::{Date, Game, Job, Key, Mode, Origin, Refusal, Response, Session, Step, evasive};
use crate::random::Random;
use crate::rules::{Code, Scoring, Settings, Setup};

/// A puzzle has one answer, so the rows only forgive a slip or two.
const PUZZLE_TRIES: usize = 3;

impl Session<'_> {
    pub(crate) fn start(
        &mut self,
        setup: &Setup,
        mode: Mode,
        remember: bool,
    ) -> Result<Step, Refusal> {
        let settings = setup.check()?;
        if remember {
            self.atomically(|session| session.saves.set_choice(setup))?;
        }
        let board = settings.board;
        let (origin, host) = match mode {
            Mode::Random => (Origin::Random, Host::Fair(self.random.code(&board))),
            Mode::Seed { seed } => (Origin::Seed, Host::Fair(Random::new(seed).code(&board))),
            Mode::Secret { secret } => (Origin::Chosen, Host::Fair(board.parse_code(&secret)?)),
            Mode::Evasive => (Origin::Random, evasive::host(&board)),
            Mode::Breaker => (Origin::Random, Host::Player),
            Mode::Daily { date } => {
                return Ok(self.daily(settings, date.unwrap_or(self.now.date))?.into());
            }
            Mode::Id { id } => {
                let deal = Deal::from_id(&id).map_err(Refusal::input)?;
                let game = self.deal(deal.settings, Origin::Id, deal.host());
                return Ok(self.add(&Game { given: deal.given, ..game })?.into());
            }
            Mode::Puzzle { seed, difficulty } => {
                let origin = if seed.is_some() { Origin::Seed } else { Origin::Random };
                let settings = Settings { rows: settings.rows.min(PUZZLE_TRIES), ..settings };
                let game = self.deal(settings, origin, Host::Player);
                let seed = seed.unwrap_or_else(|| self.random.next_u64()).to_le_bytes();
                return Ok(Job::Puzzle { game, seed, difficulty }.into());
            }
        };
        let game = self.deal(settings, origin, host);
        Ok(self.add(&game)?.into())
    }

    pub(crate) fn retry(&mut self, key: Key, turn: usize) -> Result<Response, Refusal> {
        let old = self.get(key)?;
        if old.host == Host::Player {
            return Err(Refusal::state("The computer made these guesses: you have none to retry."));
        }
        if !old.is_over() {
            return Err(Refusal::state("Finish this game before you retry it."));
        }
        let turns = old.moves.len() + usize::from(old.resigned);
        if !(1..=turns).contains(&turn) {
            return Err(Refusal::input(format_args!("Retry from a turn from 1 to {turns}.")));
        }
        let game = self.deal(old.settings, Origin::Retry { of: key, turn }, old.host);
        self.add(&Game { moves: old.moves[..turn - 1].to_vec(), given: old.given, ..game })
    }

    fn deal(&mut self, settings: Settings, origin: Origin, host: Host) -> Game {
        Game::new(Key(self.random.next_u64()), self.now.time, settings, origin, host)
    }

    fn daily(&mut self, settings: Settings, date: Date) -> Result<Response, Refusal> {
        let same =
            |game: &Game| *game.board() == settings.board && game.settings.rows == settings.rows;
        let game = self.atomically(|session| {
            if let Some(begun) = session.saves.dailies(date)?.into_iter().find(same) {
                return Ok(begun);
            }
            let host = Host::Fair(daily_secret(&settings, date));
            let game = session.deal(settings, Origin::Daily { date }, host);
            session.saves.put(&game).map(|()| game)
        })?;
        self.show(&game)
    }
}

/// The whole board goes into the seed, so that one board's daily spoils no other's.
fn daily_secret(settings: &Settings, date: Date) -> Code {
    let board = &settings.board;
    let scoring = match board.scoring() {
        Scoring::Standard => 0,
        Scoring::Exact => 1,
        Scoring::Lenient => 2,
    };
    let rules = [board.pegs(), board.repeats().into(), scoring, settings.rows].map(|n| n as u64);
    let symbols = board.palette().symbols().iter().map(|&symbol| u64::from(symbol));
    Random::new(digest([date.number().into()].into_iter().chain(rules).chain(symbols))).code(board)
}

impl Game {
    /// The ID that deals this game afresh, if every release would play it alike.
    pub(crate) fn id(&self) -> Option<String> {
        let secret = match self.host {
            Host::Fair(secret) => Some(secret),
            Host::Evasive(_) if evasive::is_exact_on(self.board()) => None,
            Host::Evasive(_) | Host::Player => return None,
        };
        Some(Deal { settings: self.settings, secret, given: self.given.clone() }.id())
    }
}
