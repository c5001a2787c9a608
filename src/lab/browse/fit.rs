//! Which cards a deck could play: by its dice, its colours and its leader.

use super::shelf::{Item, Shelf};
use crate::deal::pay::{Sources, can_pay};
use crate::deck::{Card, Deck, Zone};
use crate::syntax::cost::{Cost, Faces};

pub struct Fit {
    /// For each of the shelf's costs, whether the dice can pay it. Empty without dice.
    payable: Vec<bool>,
    /// A bit for each of the game's colours that the deck has.
    colours: Option<u32>,
    one_colour_is_enough: bool,
    /// Their folded names.
    leaders: Vec<String>,
}

impl Fit {
    /// The colours are the leader's, or without one those of the cards so far.
    pub fn new(shelf: &Shelf, deck: &Deck) -> Self {
        let dice = deck.dice.iter().enumerate();
        let dice: Vec<Sources> = dice
            .map(|(kind, &count)| (Faces::of_type(kind), count))
            .filter(|&(_, count)| count > 0)
            .collect();
        let pays = |cost: &Option<Cost>| cost.as_ref().is_none_or(|cost| can_pay(cost, &dice));
        let costs = shelf.costs.iter().filter(|_| !dice.is_empty());
        let colours_of = |zone| {
            let cards = deck.zone(zone).filter(|(_, card)| card.count > 0);
            let words = cards.flat_map(|(_, card)| &card.entry.traits);
            Some(deck.game.colours.among(words.map(String::as_str))).filter(|&bits| bits != 0)
        };
        let key = |(_, card): (usize, &Card)| card.key.clone();
        Self {
            payable: costs.map(pays).collect(),
            colours: colours_of(Zone::Leader).or_else(|| colours_of(Zone::Main)),
            one_colour_is_enough: deck.game.colours.one_is_enough,
            leaders: deck.zone(Zone::Leader).map(key).collect(),
        }
    }

    /// What it keeps to, if anything.
    pub fn name(&self) -> Option<&'static str> {
        if !self.payable.is_empty() {
            Some("dice")
        } else if self.colours.is_some() {
            Some("colours")
        } else {
            (!self.leaders.is_empty()).then_some("leader")
        }
    }

    pub(super) fn admits(&self, item: &Item) -> bool {
        let is_paid = |cost: &usize| self.payable.get(*cost).is_none_or(|&is_paid| is_paid);
        let has_colours = |own: u32| {
            let is_shared = |bits: u32| bits == 0 || bits & own != 0;
            let is_within = self.one_colour_is_enough || item.colours & !own == 0;
            is_within && is_shared(item.colours) && is_shared(item.makes)
        };
        let is_owned = item.owner.is_empty()
            || self.leaders.is_empty()
            || self.leaders.iter().any(|leader| *leader == *item.owner);
        // Another leader would change what fits.
        item.zone == Zone::Leader
            || is_owned && item.costs.iter().all(is_paid) && self.colours.is_none_or(has_colours)
    }
}
