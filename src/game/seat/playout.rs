//! One way in which a game might go on from a choice.

use crate::game::choice::{Ask, Choice};
use crate::game::event::{Event, Sink};
use crate::game::state::Game;

/// Makes the choices of a game so far and one more. At that one, all that its player cannot see is
/// dealt anew from `guess`, and the bots play on.
pub struct Playout<'s> {
    past: std::slice::Iter<'s, Choice>,
    last: Option<Choice>,
    guess: u64,
}

impl<'s> Playout<'s> {
    pub fn new(past: &'s [Choice], last: Choice, guess: u64) -> Self {
        let (past, last) = (past.iter(), Some(last));
        Self { past, last, guess }
    }
}

impl Sink for Playout<'_> {
    #[inline(always)]
    fn note(&mut self, _: &Game, _: Event) {}

    fn steps_in(&self) -> bool {
        self.last.is_some()
    }

    fn answer(&mut self, _: &Game, _: &Ask) -> Option<Choice> {
        self.past.next().copied().or_else(|| self.last.take())
    }

    fn guess(&self) -> Option<u64> {
        self.last.is_none().then_some(self.guess)
    }
}
