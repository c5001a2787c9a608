//! The cards that one game has shown.

use crate::syntax::question::Time;

/// Cards in the order seen, with the end of each turn. Reuse one for many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub cards: Vec<u16>,
    /// How many of `cards` were seen by the end of each turn, from turn 0.
    pub ends: Vec<usize>,
    pub prizes: Vec<u16>,
}

impl Seen {
    /// Starts a game: the kept hand is all of turn 0.
    pub fn open(&mut self, hand: &[u16], prizes: &[u16]) {
        hand.clone_into(&mut self.cards);
        prizes.clone_into(&mut self.prizes);
        self.ends.clear();
        self.end_turn();
    }

    pub fn end_turn(&mut self) {
        self.ends.push(self.cards.len());
    }

    /// The cards seen by the end of `turn`; all of them if the game has not come so far.
    pub fn by_turn(&self, turn: u32) -> &[u16] {
        &self.cards[..self
            .ends
            .get(turn as usize)
            .copied()
            .unwrap_or(self.cards.len())]
    }

    /// The cards that a term with this time looks at, when `asked` is the turn being asked about.
    pub fn at(&self, time: Option<Time>, asked: u32) -> &[u16] {
        match time {
            None => self.by_turn(asked),
            Some(Time::Turn(turn)) => self.by_turn(turn),
            Some(Time::Prizes) => &self.prizes,
        }
    }
}
