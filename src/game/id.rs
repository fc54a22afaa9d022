//! Game IDs. An ID spells out its whole game, so it rests on no generator that may change.
//!
//! docs/formats.md has the layout. It is scrambled to keep the secret from the eye, and
//! is no cipher.

use super::evasive;
use super::key::digest;
use super::objection::Objection;
use super::play::{Game, Host};
use super::record::MAX_GIVEN;
use crate::random::Random;
use crate::rules::{Board, Clue, Code, Feedback, MAX_ROWS, Palette, Scoring, Settings};

/// Crockford's base 32, which has no letters that pass for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_LETTERS: usize = 3;
const DIGIT_PALETTES: [&str; 2] = ["0123456789", "123456789"];
const SCORINGS: [Scoring; 3] = [Scoring::Standard, Scoring::Exact, Scoring::Lenient];

/// What an ID holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(crate) settings: Settings,
    /// None for the evasive host.
    pub(crate) secret: Option<Code>,
    pub(crate) given: Vec<Clue>,
}

impl Deal {
    /// What deals this game afresh, if every release would play it alike.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let secret = match game.host {
            Host::Fair(secret) => Some(secret),
            Host::Evasive(_) if evasive::is_exact_on(game.board()) => None,
            Host::Evasive(_) | Host::Player => return None,
        };
        Some(Self { settings: game.settings, secret, given: game.given.clone() })
    }

    pub(crate) fn host(&self) -> Host {
        self.secret.map_or_else(|| evasive::host(&self.settings.board), Host::Fair)
    }

    pub(crate) fn id(&self) -> String {
        let mut bits = Bits::default();
        let kind = if self.secret.is_none() { 1 } else { 2 * usize::from(!self.given.is_empty()) };
        bits.push(kind, 2);
        bits.push_settings(&self.settings);
        if !self.given.is_empty() {
            debug_assert!(self.given.len() <= MAX_GIVEN);
            bits.push(self.given.len(), 8);
        }
        for code in self.secret.into_iter().chain(self.given.iter().map(|c| c.guess.code())) {
            code.colors().for_each(|color| bits.push(color.into(), width(&self.settings.board)));
        }
        seal(&bits.letters())
    }

    /// Reads an ID, alone or in what it was shared in: a link, or a command.
    pub(crate) fn from_id(text: &str) -> Result<Self, Objection> {
        let letters = unseal(id_within(text)).ok_or(Objection::MistypedId)?;
        let mut bits = Bits::from_letters(&letters);
        let deal = match bits.take(2) {
            Some(3) => return Err(Objection::NewerId),
            kind => kind.and_then(|kind| bits.take_deal(kind)),
        };
        // Only the one spelling of a game counts, which also catches spare letters.
        deal.filter(|deal| deal.id() == seal(&letters)).ok_or(Objection::MistypedId)
    }
}

/// What follows the last `--id` or `#/id/`, without the marks of a sentence around it.
fn id_within(text: &str) -> &str {
    let is_mark = |symbol: char| !symbol.is_ascii_alphanumeric();
    // A phone's keyboard makes one long dash of two hyphens.
    let leads = ["#/id/", "--id", "—id", "–id"].into_iter();
    let Some((_, rest)) = leads.filter_map(|lead| text.rsplit_once(lead)).next() else {
        return text.trim_matches(is_mark);
    };
    let mut words = rest.trim_start_matches(is_mark).split(|c| is_mark(c) && c != '-');
    words.next().unwrap_or_default()
}

/// The check letters, then the others, each masked by a stream that the check seeds.
fn seal(letters: &[u8]) -> String {
    let sum = digest(letters.iter().map(|&letter| letter.into()));
    let check: Vec<u8> = (0..CHECK_LETTERS).map(|place| (sum >> (5 * place) & 31) as u8).collect();
    let sealed = [&check[..], &mask(&check, letters)].concat();
    let spell =
        |group: &[u8]| group.iter().map(|&l| char::from(ALPHABET[usize::from(l)])).collect();
    sealed.chunks(6).map(spell).collect::<Vec<String>>().join("-")
}

/// Any bytes as an ID whose check letters match, so that a fuzzer gets past them.
#[cfg(any(fuzzing, test))]
pub(crate) fn sealed_id(bytes: &[u8]) -> String {
    seal(&Vec::from_iter(bytes.iter().map(|byte| byte % 32)))
}

fn unseal(id: &str) -> Option<Vec<u8>> {
    let read = |symbol: char| {
        let symbol = match symbol.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        ALPHABET.iter().position(|&letter| char::from(letter) == symbol).map(|place| place as u8)
    };
    let symbols = id.chars().filter(|&symbol| symbol != '-' && !symbol.is_whitespace());
    let sealed: Vec<u8> = symbols.map(read).collect::<Option<_>>()?;
    let (check, masked) = sealed.split_at_checked(CHECK_LETTERS)?;
    let letters = mask(check, masked);
    let sum = digest(letters.iter().map(|&letter| letter.into()));
    let matches = |place: usize| u64::from(check[place]) == sum >> (5 * place) & 31;
    (0..CHECK_LETTERS).all(matches).then_some(letters)
}

fn mask(check: &[u8], letters: &[u8]) -> Vec<u8> {
    let mut stream = Random::new(digest(check.iter().map(|&letter| letter.into())));
    letters.iter().map(|letter| letter ^ (stream.next_u64() & 31) as u8).collect()
}

/// The bits of one peg.
fn width(board: &Board) -> usize {
    board.colors().next_power_of_two().ilog2() as usize
}

fn classic() -> Settings {
    Settings { board: Board::classic(), rows: 10, feedback: Feedback::Misplaced }
}

/// The palette that `kind` stands for: built-in, digits from 0, or digits from 1.
fn common_palette(kind: usize, colors: usize) -> Option<Palette> {
    match kind {
        0 => Palette::built_in(colors).ok(),
        _ => Palette::new(DIGIT_PALETTES.get(kind - 1)?.get(..colors)?).ok(),
    }
}

/// A queue of bits, the highest of each number first.
#[derive(Default)]
struct Bits(std::collections::VecDeque<bool>);

impl Bits {
    fn from_letters(letters: &[u8]) -> Self {
        let mut bits = Self::default();
        letters.iter().for_each(|&letter| bits.push(letter.into(), 5));
        bits
    }

    fn letters(mut self) -> Vec<u8> {
        self.0.resize(self.0.len().next_multiple_of(5), false);
        std::iter::from_fn(|| self.take(5).map(|letter| letter as u8)).collect()
    }

    fn push(&mut self, number: usize, width: usize) {
        self.0.extend((0..width).rev().map(|bit| number >> bit & 1 == 1));
    }

    fn take(&mut self, width: usize) -> Option<usize> {
        (0..width).try_fold(0, |number, _| Some(number << 1 | usize::from(self.0.pop_front()?)))
    }

    fn push_settings(&mut self, settings: &Settings) {
        self.push(usize::from(*settings != classic()), 1);
        if *settings == classic() {
            return;
        }
        let board = settings.board;
        self.push(board.pegs() - 1, 4);
        self.push(board.colors() - 1, 4);
        let common = (0..3).find(|&k| common_palette(k, board.colors()) == Some(*board.palette()));
        self.push(common.unwrap_or(3), 2);
        for &symbol in board.palette().symbols().iter().filter(|_| common.is_none()) {
            self.push(usize::from(!symbol.is_ascii()), 1);
            self.push(symbol as usize, if symbol.is_ascii() { 7 } else { 21 });
        }
        self.push(board.repeats().into(), 1);
        self.push(SCORINGS.iter().take_while(|&&rule| rule != board.scoring()).count(), 2);
        self.push(settings.rows, 7);
        self.push(usize::from(settings.feedback == Feedback::Total), 1);
    }

    fn take_settings(&mut self) -> Option<Settings> {
        if self.take(1)? == 0 {
            return Some(classic());
        }
        let (pegs, colors) = (self.take(4)? + 1, self.take(4)? + 1);
        let palette = match self.take(2)? {
            3 => {
                let symbols = (0..colors).map(|_| {
                    let width = if self.take(1)? == 0 { 7 } else { 21 };
                    char::from_u32(self.take(width)? as u32)
                });
                Palette::new(&symbols.collect::<Option<String>>()?).ok()?
            }
            kind => common_palette(kind, colors)?,
        };
        let board = Board::with_palette(pegs, palette).ok()?.with_repeats(self.take(1)? == 1);
        let board = board.ok()?.with_scoring(*SCORINGS.get(self.take(2)?)?);
        let rows = self.take(7).filter(|rows| (1..=MAX_ROWS).contains(rows))?;
        let feedback = if self.take(1)? == 1 { Feedback::Total } else { Feedback::Misplaced };
        Some(Settings { board, rows, feedback })
    }

    fn take_code(&mut self, board: &Board) -> Option<Code> {
        let colors = (0..board.pegs()).map(|_| self.take(width(board)).map(|color| color as u8));
        board.code(&colors.collect::<Option<Vec<_>>>()?).ok()
    }

    fn take_deal(&mut self, kind: usize) -> Option<Deal> {
        let settings = self.take_settings()?;
        if kind == 1 {
            return Some(Deal { settings, secret: None, given: Vec::new() });
        }
        let clues = if kind == 2 { self.take(8)? } else { 0 };
        let board = settings.board;
        let secret = self.take_code(&board)?;
        let given = (0..clues).map(|_| {
            let guess = self.take_code(&board).filter(|&code| code != secret)?.into();
            Some(Clue { guess, reply: board.score(secret, guess) })
        });
        Some(Deal { settings, secret: Some(secret), given: given.collect::<Option<_>>()? })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{boards, cases};

    fn plain(secret: Code) -> Deal {
        Deal { settings: classic(), secret: Some(secret), given: Vec::new() }
    }

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn an_id_gives_its_game_back(
            board in boards(1..=16, 2..=16), rows in 1..=MAX_ROWS, clues in 0..5, seed: u64,
        ) {
            let mut random = Random::new(seed);
            let secret = random.code(&board);
            let guesses = (0..clues).map(|_| random.code(&board)).filter(|&code| code != secret);
            let clue = |code: Code| Clue { guess: code.into(), reply: board.score(secret, code.into()) };
            let settings = Settings { board, rows, feedback: Feedback::Total };
            let deal = Deal { settings, secret: Some(secret), given: guesses.map(clue).collect() };
            prop_assert_eq!(Deal::from_id(&deal.id().to_lowercase()), Ok(deal));
        }

        #[test]
        fn sealed_noise_is_read_without_a_panic(letters in prop::collection::vec(0..32_u8, 0..30)) {
            if let Ok(deal) = Deal::from_id(&seal(&letters)) {
                prop_assert_eq!(deal.id(), seal(&letters));
            }
        }
    }

    #[test]
    fn own_palettes_and_the_evasive_host_travel_too() {
        for symbols in ["0123456789", "123456", "XYZ", "ÄÖ字7"] {
            let board = Board::with_palette(3, Palette::new(symbols).unwrap()).unwrap();
            let deal =
                Deal { settings: Settings { board, ..classic() }, secret: None, given: vec![] };
            assert_eq!(Deal::from_id(&deal.id()), Ok(deal));
        }
    }

    #[test]
    fn a_classic_id_is_six_letters_and_a_slip_is_noticed() {
        let id = plain(Code::from_colors([0, 4, 0, 5])).id();
        assert_eq!(id.len(), 6);
        for (place, &letter) in (0..6).flat_map(|p| ALPHABET.iter().map(move |l| (p, l))) {
            let mut slip = id.clone().into_bytes();
            slip[place] = letter;
            let slip = String::from_utf8(slip).unwrap();
            assert_eq!(Deal::from_id(&slip).is_ok(), slip == id, "{slip}");
        }
    }

    #[test]
    fn no_letter_of_an_id_gives_the_first_peg_away() {
        let red_first: Vec<_> = Board::classic().codes().take(216).map(|c| plain(c).id()).collect();
        for place in 0..6 {
            let letters = red_first.iter().map(|id| id.as_bytes()[place]);
            assert!(letters.collect::<std::collections::BTreeSet<_>>().len() > 28);
        }
    }

    #[test]
    fn an_id_is_read_out_of_what_it_was_shared_in() {
        let deal = Deal::from_id("ES881N-M2TPV");
        assert!(deal.is_ok());
        for text in [
            " es881n m2tpv.",
            "\"ES881N-M2TPV\"",
            "Play it: pegwise --id ES881N-M2TPV",
            "pegwise play --id=ES881N-M2TPV --plain",
            "Pegwise (super) 1/12\n🟢🟢🟢🟢🟢\nPlay it: pegwise —id ES881N-M2TPV\n",
            "Try <https://example.org/id/pegwise/#/id/ES881N-M2TPV>. Good luck!",
        ] {
            assert_eq!(Deal::from_id(text), deal, "{text}");
        }
    }

    #[test]
    fn a_later_format_is_told_from_a_slip() {
        assert_eq!(Deal::from_id(&seal(&[0b11000, 7])), Err(Objection::NewerId));
        assert_eq!(Deal::from_id(""), Err(Objection::MistypedId));
    }
}
