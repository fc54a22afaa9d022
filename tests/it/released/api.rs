//! Every public item of the release, with its exact types and the traits that it had.
//!
//! This passes by compiling. `.ci/api` also compiles it against the release, so it cannot be
//! edited to fit a break.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use pegwise::strategy::{
    Built, FileError, Method, Node, Optimizer, Plan, StrategyError, Summary, Tree, Value,
    VerifyError, build, build_with,
};
use pegwise::{
    Board, BoardError, Budget, Clue, Code, CodeError, Guess, Palette, ParseError, Reply, Scoring,
    Stopped, codes_that_fit,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each of the types has all of the traits.
macro_rules! traits {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

/// Each function has this type.
macro_rules! functions {
    ($($function:expr => $type:ty;)+) => { $(const _: $type = $function;)+ };
}

/// Each pattern matches this type, and binds fields of exactly these types.
macro_rules! fields {
    ($type:ty: $($pattern:pat => ($($name:ident: $field:ty),*);)+) => {
        $(const _: fn($type) -> Option<($($field,)*)> = |value| match Some(value) {
            Some($pattern) => Some(($($name,)*)),
            _ => None,
        };)+
    };
}

traits!(
    Board, BoardError, Built, Clue, Code, CodeError, FileError, Guess, Method, Node, Optimizer,
    Palette, ParseError, Plan, Reply, Scoring, Stopped, StrategyError, Summary, Tree, Value,
    VerifyError => Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
traits!(Budget<'static> => Debug + Send + Sync + Unpin);
traits!(Built => Clone);
traits!(Node, Plan, Summary, Tree => Clone + Eq);
traits!(Stopped, Value => Copy + Eq);
traits!(Board, Clue, Code, Guess, Method, Palette, Reply, Scoring => Copy + Eq + Hash);
traits!(Code, Guess, Reply => Ord);
traits!(Board, Method, Palette, Scoring => Display);
traits!(Scoring, Summary => Default);
traits!(Board, Method, Scoring => Serialize + DeserializeOwned);
traits!(Summary, Tree => Serialize);
traits!(
    BoardError, CodeError, FileError, ParseError, Stopped, StrategyError, VerifyError
    => Error + Clone + Eq
);
traits!(Guess => From<Code>);
traits!(StrategyError => From<CodeError> + From<Stopped>);
traits!(VerifyError => From<Stopped>);

type Outcome<T> = Result<T, StrategyError>;
type Fitting = Result<Vec<Code>, Stopped>;

functions! {
    Board::classic => fn() -> Board;
    Board::new => fn(usize, usize) -> Result<Board, BoardError>;
    Board::with_palette => fn(usize, Palette) -> Result<Board, BoardError>;
    Board::with_repeats => fn(Board, bool) -> Result<Board, BoardError>;
    Board::with_scoring => fn(Board, Scoring) -> Board;
    Board::pegs => fn(&Board) -> usize;
    Board::colors => fn(&Board) -> usize;
    Board::palette => fn(&Board) -> &Palette;
    Board::repeats => fn(&Board) -> bool;
    Board::scoring => fn(&Board) -> Scoring;
    Board::size => fn(&Board) -> u128;
    Board::code => fn(&Board, &[u8]) -> Result<Code, CodeError>;
    Board::reply => fn(&Board, usize, usize) -> Option<Reply>;
    Board::winning_reply => fn(&Board) -> Reply;
    Board::score => fn(&Board, Code, Guess) -> Reply;
    Board::fits => fn(&Board, Code, Clue) -> bool;
    Board::spell => fn(&Board, Code) -> String;
    Board::parse_code => fn(&Board, &str) -> Result<Code, ParseError>;
    Board::parse_clue => fn(&Board, &str) -> Result<Clue, ParseError>;
    Palette::new => fn(&str) -> Result<Palette, BoardError>;
    Palette::symbols => fn(&Palette) -> &[char];
    Code::pegs => fn(Code) -> usize;
    Guess::code => fn(Guess) -> Code;
    Reply::exact => fn(Reply) -> usize;
    Reply::misplaced => fn(Reply) -> usize;
    Reply::total => fn(Reply) -> usize;
    codes_that_fit => fn(&Board, &[Clue], usize, &Budget<'_>) -> Fitting;

    build => fn(&Board, &Plan, &Budget<'_>) -> Outcome<Built>;
    Plan::new => fn(Method) -> Plan;
    Tree::board => fn(&Tree) -> &Board;
    Tree::root => fn(&Tree) -> &Node;
    Tree::summary => fn(&Tree) -> Summary;
    Tree::from_json => fn(&[u8]) -> Result<Tree, FileError>;
    Tree::verify => fn(&Tree, &Budget<'_>) -> Result<Summary, VerifyError>;
    Node::guess => fn(&Node) -> Guess;
    Node::after => fn(&Node, Reply) -> Option<&Node>;
    Summary::mean => fn(&Summary) -> f64;
    Optimizer::new => fn(&Board) -> Outcome<Optimizer>;
    Optimizer::least_total => fn(&mut Optimizer, &[Clue], &Budget<'_>) -> Outcome<Value>;
    Optimizer::least_total_with => fn(&mut Optimizer, &[Clue], Guess, &Budget<'_>) -> Outcome<Value>;
    Value::is_proven => fn(&Value) -> bool;
}

// What has a type parameter, a lifetime or an `impl Trait` is called from its own signature.

fn _codes(board: &Board) -> impl Iterator<Item = Code> + Send + Sync + Unpin + use<> {
    Board::codes(board)
}

fn _colors(
    code: Code,
) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator + Clone + Send + Sync + Unpin {
    Code::colors(code)
}

fn _replies(node: &Node) -> impl ExactSizeIterator<Item = (Reply, &Node)> + Send + Sync + Unpin {
    Node::replies(node)
}

fn _build_with<R: Ord>(board: &Board, rank: impl FnMut(&[usize]) -> R) -> Outcome<Tree> {
    build_with::<R>(board, rank)
}

fn _budget<'a>(budget: Budget<'static>) -> Budget<'a> {
    let _: fn() -> Budget<'a> = Budget::unlimited;
    let _: fn(u64) -> Budget<'a> = Budget::steps;
    let _: fn(Budget<'a>, &'a (dyn Fn() -> bool + Sync)) -> Budget<'a> = Budget::stop_when;
    let _: fn(Budget<'a>, &'a (dyn Fn(f64) + Sync)) -> Budget<'a> = Budget::report_to;
    budget
}

// A pattern without `..` also fails on a new field, which would break a program that builds one.

fields! { Clue: Clue { guess, reply } => (guess: Guess, reply: Reply); }
fields! { Plan:
    Plan { method, opening, .. } => (method: Method, opening: Option<Guess>);
    Plan { max_depth, consistent_only, .. } => (max_depth: Option<usize>, consistent_only: bool);
    Plan { threads, memory, .. } => (threads: usize, memory: u64);
}
fields! { Built:
    Built { tree, proven_optimal, .. } => (tree: Tree, proven_optimal: bool);
    Built { lower_bound, .. } => (lower_bound: Option<u64>);
}
fields! { Summary:
    Summary { codes, total, .. } => (codes: u64, total: u64);
    Summary { worst, by_depth, .. } => (worst: usize, by_depth: Vec<u64>);
}
fields! { Value:
    Value { codes, total, .. } => (codes: u64, total: u64);
    Value { lower_bound, guess, .. } => (lower_bound: u64, guess: Guess);
}
fields! { BoardError:
    BoardError::Pegs(n) | BoardError::Colors(n) | BoardError::Rows(n) => (n: usize);
    BoardError::Symbol(symbol) | BoardError::RepeatedSymbol(symbol) => (symbol: char);
    BoardError::PaletteSize { symbols, colors } => (symbols: usize, colors: usize);
    BoardError::NeedsRepeats { pegs, colors } => (pegs: usize, colors: usize);
    BoardError::Name(name) => (name: String);
}
fields! { CodeError:
    CodeError::Length { found, wanted } => (found: usize, wanted: usize);
    CodeError::Color { color, colors } => (color: u8, colors: usize);
    CodeError::Repeat { symbol } => (symbol: char);
}
fields! { StrategyError:
    StrategyError::TooLarge { codes, needed, allowed } => (codes: u128, needed: u128, allowed: u64);
    StrategyError::NoStrategy { max_depth } => (max_depth: usize);
    StrategyError::TooDeep { method, worst, max_depth }
        => (method: Method, worst: usize, max_depth: usize);
    StrategyError::NothingFits => ();
    StrategyError::Guess(error) => (error: CodeError);
    StrategyError::Stopped(why) => (why: Stopped);
}
fields! { VerifyError:
    VerifyError::NeverFound { secret, path } => (secret: String, path: String);
    VerifyError::Stopped(why) => (why: Stopped);
}

/// The variants keep their numbers, since a program may cast them.
macro_rules! numbered {
    ($type:ident: $($variant:ident = $number:literal),+) => {
        $(const _: () = assert!($type::$variant as u8 == $number);)+
    };
}

numbered!(Scoring: Standard = 0, Exact = 1, Lenient = 2);
numbered!(Stopped: OutOfSteps = 0, Cancelled = 1);
numbered!(
    Method: Simple = 0, Knuth = 1, Expected = 2, Entropy = 3, Parts = 4, Optimal = 5, Best = 6
);
