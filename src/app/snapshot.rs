//! A deck as it stands at one moment, cheap to share with a job.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::jobs::key_of;
use crate::deck::Deck;

/// A deck as an input of jobs. It hashes without its questions, so that a new one leaves games running,
/// unless its mulligans are solved for them.
#[derive(Clone, Debug)]
pub struct Snapshot {
    deck: Arc<Deck>,
    /// Stands for all but the dice and the questions.
    key: u64,
    faults: Arc<OnceLock<Faults>>,
}

/// What is wrong with a deck. Every frame shows it, so it is worked out once.
#[derive(Debug)]
pub struct Faults {
    pub warnings: Vec<String>,
    pub over_the_limit: Vec<usize>,
    pub untyped: u32,
}

impl Snapshot {
    pub fn new(deck: Deck) -> Self {
        let entries: Vec<_> = deck.cards.iter().map(|card| &card.entry).collect();
        Self {
            key: key_of(&(
                &deck.name,
                &deck.game.name,
                &deck.game.types,
                entries,
                deck.rules.values(),
                &deck.mulligan,
                &deck.remarks,
                deck.follows_best_policy().then_some(&deck.questions),
            )),
            deck: Arc::new(deck),
            faults: Arc::default(),
        }
    }

    pub fn faults(&self) -> &Faults {
        self.faults.get_or_init(|| Faults {
            warnings: self.warnings(),
            over_the_limit: self
                .over_the_limit()
                .into_iter()
                .map(|(card, ..)| card)
                .collect(),
            untyped: self.untyped(),
        })
    }

    /// A copy with a change that no file sees.
    pub fn altered(&self, change: impl FnOnce(&mut Deck)) -> Self {
        let mut deck = Deck::clone(self);
        change(&mut deck);
        Self::new(deck)
    }
}

impl Deref for Snapshot {
    type Target = Deck;

    fn deref(&self) -> &Deck {
        &self.deck
    }
}

impl AsRef<Deck> for Snapshot {
    fn as_ref(&self) -> &Deck {
        self
    }
}

impl Hash for Snapshot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, &self.dice).hash(state);
    }
}

/// A deck as the input of a job that does not depend on its dice, which `+` on a die leaves running.
pub struct AnyDice(pub Snapshot);

impl AnyDice {
    pub fn deck(&self) -> Deck {
        Deck {
            dice: vec![0; self.0.dice.len()],
            ..Deck::clone(&self.0)
        }
    }
}

impl Hash for AnyDice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key.hash(state);
    }
}
