//! Answers requests. It keeps nothing between two of them, so any number of tabs and
//! copies of the program can share one set of saved games.

use super::id::Deal;
use super::state::Host;
use super::{
    BoardView, Change, Date, Entry, Game, GameView, Job, Key, Menu, Origin, Outcome, Refusal,
    RefusalKind, Request, Response, Saves, Skill, Step, Which, breaker, evasive, stats,
};
use crate::budget::Budget;
use crate::random::Random;
use crate::rules::{Clue, Guess};

/// What a request knows of the outside world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// Milliseconds since 1970 UTC.
    pub(crate) time: i64,
    /// The date where the player is.
    pub(crate) date: Date,
    /// Fresh from the system for each session.
    pub(crate) entropy: u64,
}

/// Cheap to make: make one for each request.
pub(crate) struct Session<'a> {
    pub(super) saves: &'a mut dyn Saves,
    pub(super) now: Now,
    pub(super) random: Random,
}

impl<'a> Session<'a> {
    pub(crate) fn new(saves: &'a mut dyn Saves, now: Now) -> Self {
        Self { saves, now, random: Random::new(now.entropy) }
    }

    /// Takes a request from `step` to its answer, on this thread.
    pub(crate) fn finish(
        &mut self,
        mut step: Step,
        budget: &Budget<'_>,
    ) -> Result<Response, Refusal> {
        loop {
            step = match step {
                Step::Done(response) => return Ok(response),
                Step::Work(job) => match job.run(budget)? {
                    Outcome::Done(response) => return Ok(response),
                    Outcome::Change(change) => self.apply(*change)?,
                },
            };
        }
    }

    /// Does the quick part of a request.
    pub(crate) fn begin(&mut self, request: Request) -> Result<Step, Refusal> {
        let response = match request {
            Request::Menu => Response::Menu(Box::new(self.menu()?)),
            Request::Board { setup } => Response::Board(Box::new(BoardView::new(setup.check()?))),
            Request::Start { setup, mode, remember } => return self.start(&setup, mode, remember),
            Request::Open { game } => self.get(game).and_then(|game| self.show(&game))?,
            Request::Find { which } => self.find(which).and_then(|game| self.show(&game))?,
            Request::Guess { game, guess, warn } => return self.guess(game, &guess, warn),
            Request::Resign { game } => self.resign(game)?,
            Request::Discard { game } => self.discard(game)?,
            Request::Retry { game, turn } => self.retry(game, turn)?,
            Request::Hint { game, step } => {
                expect_guess(&self.get(game)?)?;
                return Ok(Job::Hint { game: self.assist(game)?, step }.into());
            }
            Request::Notebook { game } => {
                return Ok(Job::Notebook { game: self.assist(game)? }.into());
            }
            Request::Review { game } => return Ok(Job::Review { game: self.assist(game)? }.into()),
            Request::Propose { game } => {
                return Ok(Job::Propose { game: breaker::hosted(self.get(game)?)? }.into());
            }
            Request::Reply { game, turn, guess, reply } => {
                self.play(game, |game| breaker::reply(game, turn, &guess, &reply))?
            }
            Request::Check { game, secret } => {
                let game = breaker::hosted(self.get(game)?)?;
                Response::Checked(breaker::check(&game, game.board().parse_code(&secret)?))
            }
            Request::Share { game } => Response::Id { id: self.share(game)? },
            Request::SetCode { setup, secret } => {
                let settings = setup.check()?;
                let secret = Some(settings.board.parse_code(&secret)?);
                Response::Id { id: Deal { settings, secret, given: Vec::new() }.id() }
            }
            Request::History { limit } => Response::History {
                games: self.saves.all(limit)?.iter().rev().map(Entry::new).collect(),
            },
            Request::Stats { rate } => return self.stats(rate),
            Request::Export { format, finished_only } => self.export(format, finished_only)?,
            Request::Import { text } => Response::Imported(self.import(&text)?),
            Request::ReadClues(clues) => clues.read()?,
            Request::Solve(clues) => return Ok(Job::Solve(clues).into()),
            Request::Explain(clues) => return Ok(Job::Explain(clues).into()),
            Request::Strategy(order) => return Ok(Job::Strategy(order).into()),
        };
        Ok(response.into())
    }

    /// Saves what a job has worked out.
    pub(crate) fn apply(&mut self, change: Change) -> Result<Step, Refusal> {
        match change {
            Change::Add { game } => Ok(self.add(&game)?.into()),
            Change::Evaded { game } => self.evaded(&game),
            Change::Reviewed { game, review } => {
                // The review is worth having even where the cache cannot be written.
                let _ = self.keep_skills(&[(game, Skill::from(&review))]);
                Ok(Response::Review(review).into())
            }
            Change::Rated { skills } => self.keep_skills(&skills).and_then(|()| self.stats(0)),
        }
    }

    /// Runs `work` with other writers shut out, and keeps all of its writes or none.
    pub(super) fn atomically<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.saves.lock()?;
        let result = work(self).and_then(|value| self.saves.commit().map(|()| value));
        result.inspect_err(|_| self.saves.roll_back())
    }

    pub(super) fn get(&mut self, key: Key) -> Result<Game, Refusal> {
        let missing =
            || Refusal::new(RefusalKind::Missing, "That game is not among the saved ones.");
        self.saves.get(key)?.ok_or_else(missing)
    }

    fn find(&mut self, which: Which) -> Result<Game, Refusal> {
        self.saves.find(which)?.ok_or_else(|| {
            let message = match which {
                Which::Unfinished => "There is no unfinished game. Start a new one.".to_owned(),
                Which::Finished => "There is no finished game yet. Play one first.".to_owned(),
                Which::Number(n) => format!("There is no game {n}. The history lists them all."),
            };
            Refusal::new(RefusalKind::Missing, message)
        })
    }

    pub(super) fn show(&mut self, game: &Game) -> Result<Response, Refusal> {
        let streak = match game.origin {
            Origin::Daily { date } if game.is_over() => stats::streak_up_to(self.saves, date)?,
            _ => 0,
        };
        Ok(Response::Game(Box::new(GameView::new(game, streak))))
    }

    pub(super) fn add(&mut self, game: &Game) -> Result<Response, Refusal> {
        self.atomically(|session| session.saves.put(game))?;
        self.show(game)
    }

    /// Changes the game as it is saved now, whatever another copy has done to it.
    fn update(
        &mut self,
        key: Key,
        change: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<Game, Refusal> {
        self.atomically(|session| {
            let mut game = session.get(key)?;
            change(&mut game)?;
            game.updated = session.now.time;
            session.saves.put(&game).map(|()| game)
        })
    }

    fn play(
        &mut self,
        key: Key,
        change: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<Response, Refusal> {
        self.update(key, change).and_then(|game| self.show(&game))
    }

    fn guess(&mut self, key: Key, text: &str, warn: bool) -> Result<Step, Refusal> {
        let game = self.get(key)?;
        expect_guess(&game)?;
        let guess = Guess::from(game.board().parse_code(text)?);
        if warn && let Some(misfit) = super::coaching::misfit(&game, guess) {
            self.assist(key)?;
            return Ok(Response::Warning(misfit).into());
        }
        let Host::Fair(secret) = game.host else {
            if evasive::is_instant_on(game.board()) {
                return self.evaded(&evasive::answer(game, guess, &Budget::unlimited())?);
            }
            return Ok(evasive::job(game, guess).into());
        };
        let reply = game.board().score(secret, guess);
        let push =
            |game: &mut Game| expect_guess(game).map(|()| game.moves.push(Clue { guess, reply }));
        Ok(self.play(key, push)?.into())
    }

    /// Saves the evasive host's reply, unless another copy has moved in the meantime:
    /// then the reply could be a lie, and the host must think again.
    fn evaded(&mut self, played: &Game) -> Result<Step, Refusal> {
        let (last, earlier) =
            played.moves.split_last().ok_or(Refusal::state("No move to save."))?;
        let mut overtaken = false;
        let game = self.update(played.key, |game| {
            expect_guess(game)?;
            overtaken = game.moves != earlier;
            if !overtaken {
                game.moves.push(*last);
                game.host = played.host;
            }
            Ok(())
        })?;
        Ok(if overtaken { evasive::job(game, last.guess).into() } else { self.show(&game)?.into() })
    }

    fn resign(&mut self, key: Key) -> Result<Response, Refusal> {
        self.play(key, |game| expect_unfinished(game).map(|()| game.resigned = true))
    }

    fn discard(&mut self, key: Key) -> Result<Response, Refusal> {
        self.atomically(|session| match session.saves.get(key)? {
            Some(game) if game.is_blank() => session.saves.remove(key),
            _ => Ok(()),
        })?;
        Ok(Response::Done)
    }

    /// The game, marked as assisted if the coach can still help the player to win it.
    fn assist(&mut self, key: Key) -> Result<Game, Refusal> {
        let game = self.get(key)?;
        if game.assisted || game.is_over() || game.host == Host::Player {
            return Ok(game);
        }
        self.update(key, |game| {
            game.assisted |= !game.is_over();
            Ok(())
        })
    }

    fn share(&mut self, key: Key) -> Result<String, Refusal> {
        let id = self.get(key)?.id();
        id.ok_or_else(|| Refusal::state("This game has no ID: it could not be dealt again."))
    }

    fn menu(&mut self) -> Result<Menu, Refusal> {
        let unfinished = self.saves.find(Which::Unfinished)?.filter(|game| !game.is_blank());
        let streak = stats::current_streak(self.saves, self.now.date)?;
        Ok(Menu::new(self.saves.choice()?, unfinished.as_ref(), self.now.date, streak))
    }

    fn stats(&mut self, rate: usize) -> Result<Step, Refusal> {
        let games: Vec<Game> = self.saves.all(None)?.into_iter().map(|saved| saved.game).collect();
        let unrated = games.iter().rev().filter(|game| game.is_ratable() && game.skill.is_none());
        let unrated: Vec<Game> = unrated.take(rate).cloned().collect();
        Ok(if unrated.is_empty() {
            Response::Stats(stats::Stats::new(&games, self.now.date)).into()
        } else {
            Job::Rate { games: unrated }.into()
        })
    }

    fn keep_skills(&mut self, skills: &[(Key, Skill)]) -> Result<(), Refusal> {
        self.atomically(|session| {
            skills.iter().try_for_each(|&(key, skill)| match session.saves.get(key)? {
                Some(game) => session.saves.put(&Game { skill: Some(skill), ..game }),
                None => Ok(()),
            })
        })
    }
}

fn expect_unfinished(game: &Game) -> Result<(), Refusal> {
    if game.is_over() { Err(Refusal::state("This game is over. Start a new one.")) } else { Ok(()) }
}

fn expect_guess(game: &Game) -> Result<(), Refusal> {
    if game.host == Host::Player {
        return Err(Refusal::state("In this game the computer guesses, and you reply."));
    }
    expect_unfinished(game)
}
