//! The search for better lands, one copy at a time.

use std::ops::RangeInclusive;

use super::model::Model;
use crate::deck::{Deck, Read};
use crate::stats::{Cancelled, Progress};

/// Less than this for one copy is not worth a trip to the binder, and is within the model's error.
const LEAST_GAIN: f64 = 0.001;
/// So much must be gained for each point of life that a land costs more.
const PRICE_OF_LIFE: f64 = 0.0003;
/// In a larger deck than this, one copy gains less and both prices shrink with it.
const PRICED_SIZE: f64 = 100.0;
/// The lands, best first, that are tried in the place of every other.
const SHORTLIST: usize = 3;

/// Copies of one land give way to another. Cards are indexes into the deck's.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub remove: u16,
    pub add: u16,
    pub copies: u32,
}

/// How many of a card the deck may have. Unless its `max` asks for more, a land gains no copy for
/// a price that games do not pay: text that is not read, or a second legend.
fn allowed(deck: &Deck, card: usize) -> RangeInclusive<u32> {
    let card = &deck.cards[card];
    let legal = deck
        .room_for(card)
        .map_or(u32::MAX, |room| card.count + room);
    let sensible = match card.read() {
        Read::Part => card.count,
        _ if card.is("legendary") => card.count.max(1),
        _ => u32::MAX,
    };
    card.entry.min.unwrap_or(0)..=card.entry.max.unwrap_or(sensible).min(legal)
}

/// The moves that take the deck's lands to the best that the search finds, those that gain most first.
pub fn search(deck: &Deck, model: &mut Model, progress: &Progress) -> Result<Vec<Move>, Cancelled> {
    let before = model.lands.places.clone();
    let bounds: Vec<_> = (0..deck.cards.len())
        .map(|card| allowed(deck, card))
        .collect();
    let mut search = Search {
        model,
        bounds,
        scale: (PRICED_SIZE / f64::from(deck.size())).min(1.0),
        before: &before,
        progress,
    };
    // Each swap raises the model's score, so none comes back.
    while !search.model.is_spent()
        && let Some((place, card)) = search.best_swap()?
    {
        search.model.swap(place, card);
    }
    let after = model.lands.places.clone();
    Ok(in_order(model, &before, &after))
}

struct Search<'a, 'b> {
    model: &'a mut Model<'b>,
    bounds: Vec<RangeInclusive<u32>>,
    scale: f64,
    before: &'a [u16],
    progress: &'a Progress,
}

impl Search<'_, '_> {
    /// Tries a few lands to cut with every land to add, and then the best few to add with every one to cut.
    fn best_swap(&mut self) -> Result<Option<(usize, u16)>, Cancelled> {
        let (cuts, adds) = (self.cuts(), self.adds());
        let mut by_copies = cuts.clone();
        by_copies
            .sort_by_key(|&place| std::cmp::Reverse(self.model.lands.count(self.card_in(place))));
        by_copies.truncate(2);
        let mut best = self.ranked(&by_copies, &adds)?;
        for _ in 0..2 {
            let mut shortlist: Vec<u16> = Vec::new();
            for &(_, _, card) in &best {
                if shortlist.len() < SHORTLIST && !shortlist.contains(&card) {
                    shortlist.push(card);
                }
            }
            best = self.ranked(&cuts, &shortlist)?;
            match best.first() {
                Some(&(gain, place, card)) if gain >= LEAST_GAIN => return Ok(Some((place, card))),
                Some(&(_, place, _)) => best = self.ranked(&[place], &adds)?,
                None => break,
            }
        }
        Ok(None)
    }

    fn card_in(&self, place: usize) -> u16 {
        self.model.lands.places[place]
    }

    /// One place for each land that may lose a copy: the last that the search filled, else its last.
    fn cuts(&self) -> Vec<usize> {
        let lands = &self.model.lands;
        let mut places: Vec<usize> = (0..lands.places.len()).collect();
        places.retain(|&place| {
            let card = lands.places[place];
            let is_new = card != self.before[place];
            let is_plain = lands.land(card).is_some_and(|land| land.is_plain);
            (is_new || is_plain) && lands.count(card) > *self.bounds[usize::from(card)].start()
        });
        places.sort_by_key(|&place| {
            (
                lands.places[place],
                lands.places[place] == self.before[place],
            )
        });
        places.dedup_by_key(|place| lands.places[*place]);
        places
    }

    /// The lands that have room for a copy.
    fn adds(&self) -> Vec<u16> {
        let lands = &self.model.lands;
        let has_room = |&card: &u16| {
            lands.land(card).is_some() && lands.count(card) < *self.bounds[usize::from(card)].end()
        };
        (0..lands.kinds.len() as u16).filter(has_room).collect()
    }

    /// Each swap with its gain less the price of its life, the best first.
    fn ranked(
        &mut self,
        cuts: &[usize],
        adds: &[u16],
    ) -> Result<Vec<(f64, usize, u16)>, Cancelled> {
        let mut swaps = Vec::new();
        for &place in cuts {
            let old = self.card_in(place);
            for &card in adds.iter().filter(|&&card| card != old) {
                self.progress.check()?;
                let life = |card| self.model.lands.land(card).map_or(0, |land| land.life);
                let price = PRICE_OF_LIFE * f64::from(life(card).saturating_sub(life(old)));
                swaps.push((
                    self.model.gain(place, card) / self.scale - price,
                    place,
                    card,
                ));
            }
        }
        swaps.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(swaps)
    }
}

/// The net change as moves. A land that left one place and came to another has not moved.
fn in_order(model: &mut Model, before: &[u16], after: &[u16]) -> Vec<Move> {
    let mut wanted = after.to_vec();
    for place in 0..before.len() {
        let is_astray =
            |&other: &usize| wanted[other] == before[place] && wanted[other] != before[other];
        if wanted[place] != before[place]
            && let Some(other) = (0..before.len()).find(is_astray)
        {
            wanted.swap(place, other);
        }
    }
    model.lands.places = before.to_vec();
    model.ask_all();
    let mut moves: Vec<Move> = Vec::new();
    let mut left: Vec<usize> = (0..before.len())
        .filter(|&place| wanted[place] != before[place])
        .collect();
    loop {
        let gains = left
            .iter()
            .map(|&place| (model.gain(place, wanted[place]), place));
        let Some((_, first)) = gains.max_by(|one, other| one.0.total_cmp(&other.0)) else {
            return moves;
        };
        let (remove, add) = (before[first], wanted[first]);
        let mut copies = 0;
        for place in left.extract_if(.., |place| {
            (before[*place], wanted[*place]) == (remove, add)
        }) {
            copies += 1;
            model.swap(place, add);
        }
        moves.push(Move {
            remove,
            add,
            copies,
        });
    }
}
