//! Where playing the cards gives another answer than drawing them.

use crate::deal::{Query, Tally};
use crate::deck::{Card, Deck, Pays};
use crate::syntax::effect::{Action, Effect, Place};
use crate::syntax::question::{self, Time};

impl Card {
    /// Whether playing it changes which cards are seen.
    pub fn finds_cards(&self) -> bool {
        self.effects.iter().any(Effect::shows_cards)
    }

    /// Whether it gives other mana than an untapped land of its `makes` would.
    fn changes_mana(&self) -> bool {
        let changes = |action: &Action| match action {
            Action::Move(moved) => [moved.from, moved.to]
                .iter()
                .any(|place| matches!(place, Place::Play | Place::Tapped)),
            Action::Create(_, token, _) => token.to_string() != "creature",
            Action::Add(..) | Action::Ramp(_) | Action::Boost(..) | Action::Let(..) => true,
            Action::Untap(..) | Action::ExtraLand(_) | Action::Cheaper(..) => true,
            Action::Tapped(_) => self.is_land(),
            _ => false,
        };
        let is_plain = match self.is_land() {
            true => self.entry.tapped != Some(true) && self.makes.len() <= 1,
            false => self.makes.is_empty(),
        };
        !is_plain
            || self
                .effects
                .iter()
                .flat_map(|effect| effect.actions())
                .any(changes)
    }
}

/// Whether the exact figure would mislead, or there is none.
pub fn play_matters(deck: &Deck, query: &Query, turn: u32) -> bool {
    let is_after_opener = |time: Option<Time>| match time {
        Some(Time::Turn(turn)) => turn > 0,
        Some(Time::Prizes) => false,
        None => turn > 0,
    };
    let pays = query
        .payments
        .iter()
        .any(|payment| is_after_opener(payment.time));
    let sees = pays
        || query
            .tallies
            .iter()
            .any(|tally| is_after_opener(tally.time));
    let mut cards = deck.in_game().map(|(_, card)| card);
    query.needs_play()
        || cards.any(|card| sees && card.finds_cards() || pays && card.changes_mana())
}

/// Whether a card works for the question without being named in it, and so is no filler.
pub fn helps(deck: &Deck, card: &Card, query: &Query) -> bool {
    let is_played =
        |tally: &Tally| [question::Place::Cast, question::Place::Play].contains(&tally.place);
    let needs_mana = !query.payments.is_empty() || query.tallies.iter().any(is_played);
    let gives_mana = card.changes_mana() || card.is_land() && deck.rules.pays == Pays::Lands;
    card.finds_cards() || needs_mana && gives_mana
}
