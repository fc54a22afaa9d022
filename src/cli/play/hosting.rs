//! Line mode, where the computer guesses and the player replies.

use std::io;

use super::console::Console;
use super::instructions;
use crate::cli::coaching::write_wrapped;
use crate::cli::failure::Failure;
use crate::game::Status;
use crate::session::{GameView, Proposal, Request, Response};

struct Host<'a> {
    console: &'a mut Console,
    game: GameView,
    proposal: Proposal,
}

pub(super) fn play(console: &mut Console, game: GameView) -> Result<(), Failure> {
    instructions::write(&game)?;
    let mut host = Host { console, game: game.clone(), proposal: Proposal::default() };
    host.take(Response::Game(Box::new(game)))?;
    // The last reply may be the wrong one, so a game with a mistake in it can go on.
    while host.game.status == Status::Playing || !host.proposal.repairs.is_empty() {
        let prompt = match host.proposal.guess {
            Some(_) => "Enter your reply:",
            None => "Enter the number of a change, or check CODE:",
        };
        let Some(line) = host.console.read(prompt)? else { break };
        match line.to_lowercase().trim_start_matches('/') {
            "quit" | "exit" => break,
            "help" | "?" => instructions::write(&host.game)?,
            line => match host.request(line) {
                Ok(request) => host.ask(&request)?,
                Err(reason) => host.console.say(reason)?,
            },
        }
    }
    if host.game.status == Status::Playing {
        return host.console.leave();
    }
    Ok(host.game.ending.iter().try_for_each(|line| host.console.say(line))?)
}

impl Host<'_> {
    fn request(&self, line: &str) -> Result<Request, &'static str> {
        let game = self.game.key;
        let reply = |turn, guess: &str, reply: &str| Request::Reply {
            game,
            turn,
            guess: guess.to_owned(),
            reply: reply.to_owned(),
        };
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        if let Some(secret) = line.strip_prefix("check") {
            Ok(Request::Check { game, secret: secret.to_owned() })
        } else if let Some(rest) = line.strip_prefix("edit") {
            let edit = rest.trim().split_once(' ').and_then(|(number, text)| {
                let index = index(number)?;
                Some(reply(index + 1, &self.game.rows.get(index)?.guess.text, text))
            });
            edit.ok_or("Give the number of an earlier guess and its reply, such as: edit 1 2,0")
        } else if let Some(guess) = &self.proposal.guess {
            Ok(reply(self.game.rows.len() + 1, &guess.text, line))
        } else {
            let repair = index(line).and_then(|index| self.proposal.repairs.get(index));
            let repair =
                repair.ok_or("That is not a change from the list. Type help for the commands.")?;
            Ok(reply(repair.turn, &repair.guess, &repair.reply))
        }
    }

    fn ask(&mut self, request: &Request) -> Result<(), Failure> {
        match self.console.ask(request)? {
            Ok(response) => self.take(response),
            Err(refusal) => Ok(self.console.say(refusal)?),
        }
    }

    fn take(&mut self, response: Response) -> Result<(), Failure> {
        match response {
            Response::Game(game) => {
                (self.game, self.proposal) = (*game, Proposal::default());
                self.console.history(&self.game)?;
                if self.game.secret.is_none() && !self.game.resigned {
                    self.ask(&Request::Propose { game: self.game.key })?;
                }
            }
            Response::Checked(checked) if checked.repairs.is_empty() => self.write(&checked)?,
            Response::Proposal(proposal) | Response::Checked(proposal) => {
                self.write(&proposal)?;
                self.proposal = proposal;
            }
            _ => {}
        }
        Ok(())
    }

    fn write(&self, proposal: &Proposal) -> io::Result<()> {
        let out = &mut io::stdout();
        proposal.sentences.iter().try_for_each(|sentence| write_wrapped(out, "", sentence))?;
        for (repair, number) in proposal.repairs.iter().zip(1..) {
            write_wrapped(out, &format!("{number:>3}. "), &repair.text)?;
        }
        match &proposal.guess {
            Some(guess) => {
                self.console.say(format_args!("I guess {}: {}.", guess.text, guess.words))
            }
            None => Ok(()),
        }
    }
}
