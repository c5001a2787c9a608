//! What follows from a deck's lines of evolution.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use crate::deck::{Entry, MAX_EFFECTS, Zone};
use crate::syntax::effect::Price;
use crate::syntax::fold;
use crate::syntax::selector::{Selector, write_name};

/// The trait that a table of wordings gives such a card.
const SKIP: &str = "skip";
pub const MAIN_BASIC: &str = "main-basic";

impl Catalog {
    /// Marks the Basic that the deck is built on: the one whose line has the most cards.
    pub(super) fn mark_main_basic(&self, entries: &mut [Entry]) {
        if entries.iter().any(|card| card.has_tag(MAIN_BASIC)) {
            return;
        }
        let main = || {
            entries
                .iter()
                .filter(|card| card.zone == Zone::Main && card.count() > 0)
        };
        let mut lines: FxHashMap<String, u32> = FxHashMap::default();
        for card in main() {
            let first = self.two_stages_back(card).or_else(|| earlier_stage(card));
            *lines
                .entry(fold(first.as_ref().unwrap_or(&card.name)))
                .or_default() += card.count();
        }
        let basics = main()
            .filter(|card| card.has_tag("basic"))
            .map(|card| fold(&card.name));
        // Of lines that tie, the first in the list.
        let best = basics.min_by_key(|key| Reverse(lines.get(key)));
        for card in entries
            .iter_mut()
            .filter(|card| Some(fold(&card.name)) == best)
        {
            card.add_trait(MAIN_BASIC);
        }
    }

    /// The stage between need not be in the deck, so it takes the pool.
    fn two_stages_back(&self, card: &Entry) -> Option<String> {
        let between = self.find(&Entry::new(earlier_stage(card)?, 1))?;
        earlier_stage(&between.entry)
    }

    /// Gives each card that evolves from an evolution a way to be played with each such card of the deck.
    pub(super) fn skip_stages(&self, entries: &mut [Entry]) {
        let skips =
            |card: &&Entry| card.zone == Zone::Main && card.traits.iter().any(|word| word == SKIP);
        let mut names: Vec<String> = entries
            .iter()
            .filter(skips)
            .map(|card| write_name(&card.name))
            .collect();
        names.dedup();
        // A card that the deck file corrects has no `unread`, and is left as it is.
        for card in entries
            .iter_mut()
            .filter(|card| !names.is_empty() && card.unread.is_some())
        {
            let Some(first) = self.two_stages_back(card) else {
                continue;
            };
            let line = |name| format!("or evolve {}, discard {name}: nothing", write_name(&first));
            let effects = card.effects.get_or_insert_default();
            effects.extend(names.iter().map(line));
            effects.truncate(MAX_EFFECTS);
        }
    }
}

fn earlier_stage(card: &Entry) -> Option<String> {
    let texts = card.requires.iter().flatten();
    let mut prices = texts.flat_map(|text| Price::parse(text).unwrap_or_default());
    prices.find_map(|price| match price {
        Price::Evolve(Selector::Name(name)) => Some(name.text),
        _ => None,
    })
}
