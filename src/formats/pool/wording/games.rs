//! Each game's table, and the cards that it has read.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::card::Reading;
use super::table::Table;
use crate::deck::Printed;

/// By the name that a game's `pool` gives.
pub(super) const FILES: [(&str, &str); 6] = [
    ("magic", include_str!("magic.txt")),
    ("pokemon", include_str!("pokemon.txt")),
    ("yugioh", include_str!("yugioh.txt")),
    ("onepiece", include_str!("onepiece.txt")),
    ("lorcana", include_str!("lorcana.txt")),
    ("hearthstone", include_str!("hearthstone.txt")),
];

/// So many cards take about a millisecond to read.
const WORTH_A_THREAD: usize = 16;

static ALL: [OnceLock<Wordings>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

pub struct Wordings {
    pub(super) table: Table,
    /// A deck is read again after every edit, but its cards' texts need not be.
    known: Mutex<FxHashMap<Printed, Option<Reading>>>,
}

impl Wordings {
    pub fn of(game: &str) -> Option<&'static Self> {
        let place = FILES.iter().position(|(name, _)| *name == game)?;
        Some(ALL[place].get_or_init(|| Self {
            // A test reads each file. An empty table would leave every card unread.
            table: Table::parse(FILES[place].1).unwrap_or_default(),
            known: Mutex::default(),
        }))
    }

    fn known(&self) -> MutexGuard<'_, FxHashMap<Printed, Option<Reading>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads a new deck's cards on two threads. The pool of workers could be busy with a long run.
    pub fn read_ahead(&self, mut cards: Vec<&Printed>) {
        cards.retain(|&printed| !self.known().contains_key(printed));
        if cards.len() >= WORTH_A_THREAD {
            let (first, second) = cards.split_at(cards.len() / 2);
            let read = |cards: &[&Printed]| cards.iter().for_each(|card| drop(self.reading(card)));
            std::thread::scope(|scope| {
                scope.spawn(|| read(second));
                read(first);
            });
        }
    }

    pub(super) fn reading(&self, printed: &Printed) -> Option<Reading> {
        if let Some(reading) = self.known().get(printed) {
            return reading.clone();
        }
        let reading = Reading::new(Some(&self.table), printed);
        self.known().insert(printed.clone(), reading.clone());
        reading
    }
}
