//! All that it takes to play one game again.

use super::duel::Bot;
use super::script::Script;
use crate::deck::{Deck, SavedQuestion, Seat};

/// `D` is any handle on a deck.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Kept<D> {
    pub deck: D,
    pub mode: Mode<D>,
    pub seed: u64,
    /// Which game of the seed's run it is. In a duel `deck` goes first in the even ones.
    pub index: u64,
    pub script: Script,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Mode<D> {
    Duel {
        opponent: D,
        bots: [Bot; 2],
    },
    Solitaire {
        seat: Seat,
        /// What the pilot and the coach play toward, and the turn of its terms that name none.
        toward: Option<SavedQuestion>,
        turn: u32,
        last_turn: u32,
    },
}

impl<D> Kept<D> {
    pub fn opponent(&self) -> Option<&D> {
        match &self.mode {
            Mode::Duel { opponent, .. } => Some(opponent),
            Mode::Solitaire { .. } => None,
        }
    }

    pub fn decks(&self) -> impl Iterator<Item = &D> {
        std::iter::once(&self.deck).chain(self.opponent())
    }

    pub fn borrowed(&self) -> Kept<&Deck>
    where
        D: AsRef<Deck>,
    {
        self.map(AsRef::as_ref)
    }

    /// The same game with another kind of handle on its decks.
    pub fn map<'k, E>(&'k self, handle: impl Fn(&'k D) -> E) -> Kept<E> {
        let mode = match self.mode {
            Mode::Duel { ref opponent, bots } => {
                let opponent = handle(opponent);
                Mode::Duel { opponent, bots }
            }
            Mode::Solitaire {
                seat,
                ref toward,
                turn,
                last_turn,
            } => Mode::Solitaire {
                seat,
                toward: toward.clone(),
                turn,
                last_turn,
            },
        };
        Kept {
            deck: handle(&self.deck),
            mode,
            seed: self.seed,
            index: self.index,
            script: self.script.clone(),
        }
    }
}
