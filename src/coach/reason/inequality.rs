//! Counting arguments. A clue says that some things add up to a number; once enough of
//! them are known, the rest are forced. Comparing two clues is the same argument about
//! their difference.

use super::claim::Claim;
use super::deduction::{Deduction, Tactic};
use super::known::KnownClaims;
use super::places::distinct_colors;
use crate::rules::{Board, Clue, Code, Scoring};

/// A reader cannot follow a comparison in which more pegs than this change.
const MOST_CHANGED: usize = 3;

/// Something about the secret that can be counted.
#[derive(Clone, Copy, Debug)]
enum Term {
    /// 1 if the color is at the position.
    Peg(u8, usize),
    /// The pegs of a color, leaving out the first `skip` and counting `up_to` at most.
    Copies { color: u8, skip: usize, up_to: usize },
    /// All of `weight` if the color appears at all, as lenient scoring counts.
    Present { color: u8, weight: usize },
}

impl Term {
    fn limit(self) -> usize {
        match self {
            Self::Peg(..) => 1,
            Self::Copies { up_to: limit, .. } | Self::Present { weight: limit, .. } => limit,
        }
    }

    /// The least and the most that it can still be.
    #[inline]
    fn range(self, known: &KnownClaims) -> (usize, usize) {
        match self {
            Self::Peg(color, position) => {
                let bit = |places| usize::from(places >> position & 1u16);
                (bit(known.placed(color)), bit(known.possible(color)))
            }
            Self::Copies { color, skip, up_to } => {
                let counted = |count: usize| count.saturating_sub(skip).min(up_to);
                (counted(known.least(color)), counted(known.most(color)))
            }
            Self::Present { color, weight } => {
                (weight * known.least(color).min(1), weight * known.most(color).min(1))
            }
        }
    }

    /// The claim that it is `value` or more, which must be above 0.
    fn at_least(self, value: usize) -> Claim {
        match self {
            Self::Peg(color, position) => Claim::At(color, position),
            Self::Copies { color, skip, .. } => Claim::AtLeast(color, skip + value),
            Self::Present { color, .. } => Claim::AtLeast(color, 1),
        }
    }

    fn at_most(self, value: usize) -> Claim {
        self.at_least(value + 1).opposite()
    }
}

/// The `capped` terms, less the `raised` ones, add up to `bound` at most.
#[derive(Debug)]
pub(super) struct Inequality {
    tactic: Tactic,
    clues: Vec<usize>,
    capped: Vec<Term>,
    raised: Vec<Term>,
    bound: isize,
}

impl Inequality {
    /// The two halves of "`plus` less `minus` is exactly `sum`".
    fn both(
        tactics: [Tactic; 2],
        clues: &[usize],
        [plus, minus]: [Vec<Term>; 2],
        sum: isize,
    ) -> [Self; 2] {
        let [at_most, at_least] = tactics;
        let half = |tactic, capped, raised, bound| Self {
            tactic,
            clues: clues.to_vec(),
            capped,
            raised,
            bound,
        };
        [half(at_most, plus.clone(), minus.clone(), sum), half(at_least, minus, plus, -sum)]
    }

    pub(super) fn terms(&self) -> usize {
        self.capped.len() + self.raised.len()
    }

    /// How far the terms can stray from their most favorable values, and the widest
    /// range among them.
    #[inline]
    fn slack(&self, known: &KnownClaims) -> (isize, usize) {
        let (mut slack, mut widest) = (self.bound, 0);
        for term in &self.capped {
            let (least, most) = term.range(known);
            slack -= least as isize;
            widest = widest.max(most - least);
        }
        for term in &self.raised {
            let (least, most) = term.range(known);
            slack += most as isize;
            widest = widest.max(most - least);
        }
        (slack, widest)
    }

    pub(super) fn apply(&self, known: &KnownClaims) -> Option<Deduction> {
        let (slack, widest) = self.slack(known);
        let Ok(slack) = usize::try_from(slack) else {
            return Some(self.deduction(known, Vec::new()));
        };
        if widest <= slack {
            return None;
        }
        let forced = |term: &Term| {
            let (least, most) = term.range(known);
            (most - least > slack).then_some((*term, least, most))
        };
        let raised =
            self.raised.iter().filter_map(forced).map(|(t, _, most)| t.at_least(most - slack));
        let capped =
            self.capped.iter().filter_map(forced).map(|(t, least, _)| t.at_most(least + slack));
        Some(self.deduction(known, raised.chain(capped).collect()))
    }

    /// A few claims of which one must be true, because the clue needs more than it has.
    pub(super) fn choice(&self, known: &KnownClaims, most_cases: usize) -> Option<Deduction> {
        if !matches!(self.tactic, Tactic::EnoughRight | Tactic::EnoughExact) {
            return None;
        }
        let ranges = || self.raised.iter().map(|term| (term, term.range(known)));
        let found: usize = ranges().map(|(_, (least, _))| least).sum();
        let open = ranges().filter(|(_, (least, most))| least < most);
        let cases: Vec<_> = open.map(|(term, (least, _))| term.at_least(least + 1)).collect();
        let short = (found as isize) < -self.bound;
        (short && (2..=most_cases).contains(&cases.len())).then(|| self.deduction(known, cases))
    }

    fn deduction(&self, known: &KnownClaims, claims: Vec<Claim>) -> Deduction {
        let lower = self.capped.iter().filter_map(|term| {
            let (least, _) = term.range(known);
            (least > 0).then(|| term.at_least(least))
        });
        let upper = self.raised.iter().filter_map(|term| {
            let (_, most) = term.range(known);
            (most < term.limit()).then(|| term.at_most(most))
        });
        let mut premises: Vec<_> = lower.chain(upper).collect();
        // A count is bounded by the other terms alone.
        if let [Claim::AtLeast(color, _)] = claims[..] {
            premises.retain(|&premise| !matches!(premise, Claim::AtMost(c, _) if c == color));
        }
        Deduction { tactic: self.tactic.clone(), clues: self.clues.clone(), premises, claims }
    }
}

fn copies(code: Code, color: u8) -> usize {
    code.counts()[usize::from(color)].into()
}

/// The inequalities that read one clue, or none.
pub(super) fn simple_inequalities(board: &Board, clues: &[Clue]) -> Vec<Inequality> {
    let mut inequalities = Vec::new();
    for (index, clue) in clues.iter().enumerate() {
        let guess = clue.guess.code();
        if board.scoring() != Scoring::Exact {
            let term = |color| match board.scoring() {
                Scoring::Lenient => Term::Present { color, weight: copies(guess, color) },
                _ => Term::Copies { color, skip: 0, up_to: copies(guess, color) },
            };
            let terms = [distinct_colors(guess).map(term).collect(), Vec::new()];
            let tactics = [Tactic::NoMoreRight, Tactic::EnoughRight];
            inequalities.extend(Inequality::both(
                tactics,
                &[index],
                terms,
                clue.reply.total() as isize,
            ));
        }
        let pegs = guess.colors().enumerate().map(|(position, color)| Term::Peg(color, position));
        let tactics = [Tactic::NoMoreExact, Tactic::EnoughExact];
        let exact = clue.reply.exact() as isize;
        inequalities.extend(Inequality::both(
            tactics,
            &[index],
            [pegs.collect(), Vec::new()],
            exact,
        ));
    }
    inequalities.extend(cover(board, clues, &[]));
    inequalities
}

/// The inequalities that weigh a clue against another, or against the length of the code.
pub(super) fn comparisons(board: &Board, clues: &[Clue]) -> Vec<Inequality> {
    // Under lenient scoring a repeated color does not count pegs of the secret.
    let counts_pegs = |&index: &usize| match board.scoring() {
        // STOPGAP
        Scoring::Standard | Scoring::Total | Scoring::Positional => true,
        Scoring::Lenient => !clues[index].guess.code().has_repeat(),
        Scoring::Exact => false,
    };
    let counting: Vec<_> = (0..clues.len()).filter(counts_pegs).collect();
    let mut inequalities = Vec::new();
    for from in 0..clues.len() {
        for to in (0..clues.len()).filter(|&to| to != from) {
            inequalities.extend(changed_pegs(clues, from, to));
            if counts_pegs(&from) && counts_pegs(&to) {
                inequalities.extend(changed_colors(clues, from, to));
            }
        }
    }
    for group in covering_groups(clues, &counting) {
        inequalities.extend(cover(board, clues, &group));
    }
    inequalities
}

fn changed_pegs(clues: &[Clue], from: usize, to: usize) -> Option<Inequality> {
    let (old, new) = (clues[from].guess.code(), clues[to].guess.code());
    let changed: Vec<_> = (0..old.pegs()).filter(|&at| old.color(at) != new.color(at)).collect();
    let pegs = |code: Code| changed.iter().map(|&at| Term::Peg(code.color(at), at)).collect();
    // To say that only these pegs change, most of them must stay.
    let is_small = changed.len() <= old.pegs().div_ceil(2);
    (is_small && is_comparable(changed.len(), old.pegs())).then(|| Inequality {
        tactic: Tactic::ChangedPegs,
        clues: vec![from, to],
        capped: pegs(old),
        raised: pegs(new),
        bound: clues[from].reply.exact() as isize - clues[to].reply.exact() as isize,
    })
}

fn changed_colors(clues: &[Clue], from: usize, to: usize) -> Option<Inequality> {
    let (old, new) = (clues[from].guess.code(), clues[to].guess.code());
    let beyond = |code: Code, other: Code| {
        let extra = |color| {
            let skip = copies(other, color);
            let up_to = copies(code, color).checked_sub(skip).filter(|&extra| extra > 0)?;
            Some(Term::Copies { color, skip, up_to })
        };
        distinct_colors(code).filter_map(extra).collect()
    };
    is_comparable(old.pegs() - shared_pegs(old, new), old.pegs()).then(|| Inequality {
        tactic: Tactic::ChangedColors,
        clues: vec![from, to],
        capped: beyond(old, new),
        raised: beyond(new, old),
        bound: clues[from].reply.total() as isize - clues[to].reply.total() as isize,
    })
}

fn is_comparable(changed: usize, pegs: usize) -> bool {
    (1..pegs).contains(&changed) && changed <= MOST_CHANGED
}

fn shared_pegs(one: Code, other: Code) -> usize {
    Scoring::Standard.score(one, other.into()).total()
}

/// Each clue alone, each pair with one peg in common at most, and longer runs with none.
fn covering_groups(clues: &[Clue], counting: &[usize]) -> Vec<Vec<usize>> {
    let shared = |a: usize, b: usize| shared_pegs(clues[a].guess.code(), clues[b].guess.code());
    let mut groups = Vec::new();
    for (rank, &first) in counting.iter().enumerate() {
        let mut run = vec![first];
        groups.push(run.clone());
        for &next in &counting[rank + 1..] {
            if shared(first, next) <= 1 {
                groups.push(vec![first, next]);
            }
            if run.iter().all(|&member| shared(member, next) == 0) {
                run.push(next);
                groups.extend((run.len() > 2).then(|| run.clone()));
            }
        }
    }
    groups
}

/// The pegs that `group` did not try, less those that two of its clues both tried, make
/// up what its totals leave of the code.
fn cover(board: &Board, clues: &[Clue], group: &[usize]) -> [Inequality; 2] {
    let (mut untried, mut shared) = (Vec::new(), Vec::new());
    let most = if board.repeats() { board.pegs() } else { 1 };
    for color in 0..board.colors() as u8 {
        let tried = || group.iter().map(|&index| copies(clues[index].guess.code(), color));
        let skip = tried().max().unwrap_or(0);
        let twice = tried().sum::<usize>() - skip;
        untried.extend((skip < most).then(|| Term::Copies { color, skip, up_to: most - skip }));
        shared.extend((twice > 0).then_some(Term::Copies { color, skip: 0, up_to: twice }));
    }
    let found: usize = group.iter().map(|&index| clues[index].reply.total()).sum();
    let left = board.pegs() as isize - found as isize;
    Inequality::both([Tactic::NoRoom, Tactic::MustFill], group, [untried, shared], left)
}
