//! The row being made, with its cursor and its held pegs.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    pub(super) pegs: Vec<Option<u8>>,
    /// A held peg stays for the next row, and typing passes over it.
    pub(super) held: Vec<bool>,
    /// One past the last position once there is nowhere left to type.
    pub(super) cursor: usize,
}

impl Draft {
    pub(super) fn new(pegs: usize) -> Self {
        Self { pegs: vec![None; pegs], held: vec![false; pegs], cursor: 0 }
    }

    /// The position that the cursor is on, or has just left at the end of the row.
    pub(super) fn position(&self) -> usize {
        self.cursor.min(self.pegs.len() - 1)
    }

    pub(super) fn missing(&self) -> usize {
        self.pegs.iter().filter(|peg| peg.is_none()).count()
    }

    /// Puts a color under the cursor and moves on. False if the row has no room.
    pub(super) fn place(&mut self, color: u8) -> bool {
        if self.cursor == self.pegs.len() {
            self.cursor = self.pegs.iter().position(Option::is_none).unwrap_or(self.cursor);
        }
        let Some(peg) = self.pegs.get_mut(self.cursor) else { return false };
        *peg = Some(color);
        self.cursor = self.free_from(self.cursor + 1);
        true
    }

    fn free_from(&self, start: usize) -> usize {
        (start..self.pegs.len()).find(|&position| !self.held[position]).unwrap_or(self.pegs.len())
    }

    /// Takes back the peg under the cursor, or else the last one before it that is not held.
    pub(super) fn take_back(&mut self) {
        let typed = |&position: &usize| self.pegs[position].is_some() && !self.held[position];
        if let Some(position) = (0..=self.position()).rfind(typed) {
            self.cursor = position;
            self.clear();
        }
    }

    pub(super) fn clear(&mut self) {
        self.cursor = self.position();
        (self.pegs[self.cursor], self.held[self.cursor]) = (None, false);
    }

    /// Steps the peg under the cursor through a palette of `colors`.
    pub(super) fn turn(&mut self, motion: isize, colors: usize) {
        self.cursor = self.position();
        let first = if motion > 0 { 0 } else { colors - 1 };
        let next = |color: u8| super::input::turned(color.into(), motion, colors);
        self.pegs[self.cursor] = Some(self.pegs[self.cursor].map_or(first, next) as u8);
    }

    /// Holds a position or lets it go. An empty one takes its peg from the `last` row.
    /// False if there is no peg to hold.
    pub(super) fn toggle_hold(&mut self, position: usize, last: Option<&[u8]>) -> bool {
        let Some(color) = self.pegs[position].or(last.map(|row| row[position])) else {
            return false;
        };
        self.pegs[position] = Some(color);
        self.held[position] ^= true;
        if self.held[position] && self.cursor == position {
            self.cursor = self.free_from(position);
        }
        true
    }

    pub(super) fn fill(&mut self, colors: impl IntoIterator<Item = u8>) {
        for (position, color) in colors.into_iter().enumerate() {
            self.held[position] &= self.pegs[position] == Some(color);
            self.pegs[position] = Some(color);
        }
        self.cursor = self.pegs.len();
    }

    /// Whether this is just the `last` row, with every peg held.
    pub(super) fn is_left_over(&self, last: Option<&[u8]>) -> bool {
        let same = |last: &[u8]| self.pegs.iter().copied().eq(last.iter().copied().map(Some));
        self.held.iter().all(|&held| held) && last.is_some_and(same)
    }

    /// Empties the row but for the held pegs.
    pub(super) fn next_row(&mut self) {
        for (peg, &held) in self.pegs.iter_mut().zip(&self.held) {
            *peg = peg.filter(|_| held);
        }
        self.cursor = self.free_from(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_and_taking_back_pass_over_a_held_peg() {
        let mut draft = Draft::new(3);
        assert!(!draft.toggle_hold(1, None));
        assert!(draft.toggle_hold(1, Some(&[3, 4, 5])));
        assert!(draft.place(0) && draft.place(1));
        assert_eq!(draft.pegs, [Some(0), Some(4), Some(1)]);
        assert!(!draft.place(2));
        (0..3).for_each(|_| draft.take_back());
        assert_eq!((draft.pegs, draft.cursor), (vec![None, Some(4), None], 0));
    }

    #[test]
    fn only_held_pegs_reach_the_next_row() {
        let mut draft = Draft::new(3);
        draft.fill([2, 1, 0]);
        draft.toggle_hold(0, None);
        draft.next_row();
        assert_eq!((draft.pegs, draft.cursor), (vec![Some(2), None, None], 1));
    }

    #[test]
    fn the_arrows_go_round_the_palette() {
        let mut draft = Draft::new(1);
        draft.turn(-1, 6);
        assert_eq!(draft.pegs, [Some(5)]);
        draft.turn(1, 6);
        assert_eq!(draft.pegs, [Some(0)]);
    }
}
