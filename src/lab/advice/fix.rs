//! A change that advice asks for, ready to be made to the deck's file.

use crate::deck::{Deck, Edit, Entry, Mulligan, Zone};
use crate::syntax::fold;

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// More or fewer copies in the main deck, by name: a card may not be in the file yet.
    Counts(Vec<(String, i32)>),
    KeepRule(Mulligan),
    Dice(Vec<u32>),
}

impl Fix {
    /// The deck's own rule, with the best policy in force over it.
    pub fn best_policy(deck: &Deck) -> Self {
        Self::KeepRule(Mulligan {
            best: true,
            ..deck.mulligan.clone().unwrap_or_default()
        })
    }

    pub fn apply(&self, deck: &Deck, edit: &mut Edit) {
        match self {
            Self::KeepRule(rule) => edit.set_mulligan(rule),
            Self::Dice(dice) => edit.set_dice(dice),
            Self::Counts(changes) => {
                for (place, (name, _)) in changes.iter().enumerate() {
                    let alike = |(other, _): &&(String, i32)| other == name;
                    if !changes[..place].iter().any(|change| alike(&change)) {
                        let net = changes.iter().filter(alike).map(|(_, copies)| copies).sum();
                        change_count(deck, edit, name, net);
                    }
                }
            }
        }
    }
}

/// A card that is cut keeps its row at 0, so that it stays a candidate.
fn change_count(deck: &Deck, edit: &mut Edit, name: &str, mut copies: i32) {
    let key = fold(name);
    let named = |zone| deck.zone(zone).filter(|(_, card)| card.key == key);
    for (index, card) in named(Zone::Main) {
        let count = card.entry.count().saturating_add_signed(copies);
        if count != card.entry.count() {
            edit.set_count(index, count);
        }
        copies += card.entry.count() as i32 - count as i32;
    }
    if copies <= 0 {
        return;
    }
    match named(Zone::Maybe).next() {
        Some((index, _)) => {
            edit.set_field(index, "zone", None);
            edit.set_count(index, copies as u32);
        }
        None => edit.add_own_card(Entry::new(name, copies as u32).to_table()),
    }
}
