//! How much of what its cards do a deck knows.

use super::{Card, Deck, Zone};
use crate::syntax::effect::{Action, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Read {
    /// All that the card does to its owner's cards and mana is played, which may be nothing.
    Full,
    Part,
    /// No text is known.
    Unknown,
}

impl Read {
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Part => "part",
            Self::Unknown => "unknown",
        }
    }
}

impl Card {
    pub fn read(&self) -> Read {
        let entry = &self.entry;
        let is_known = entry.unread.is_some() || entry.effects.is_some() || entry.text.is_some();
        if !self.unread().is_empty() {
            Read::Part
        } else if is_known || self.is_land() && self.is("basic") {
            Read::Full
        } else {
            Read::Unknown
        }
    }

    /// The sentences left out: all of a text that was neither read nor given effects.
    pub fn unread(&self) -> Vec<&str> {
        match (&self.entry.unread, &self.entry.effects, &self.entry.text) {
            (Some(unread), ..) => unread.iter().map(String::as_str).collect(),
            (None, None, Some(text)) => text.lines().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it is a land that pays for nothing. One whose text is unknown is taken to make mana.
    pub fn makes_no_mana(&self) -> bool {
        let gives_mana = |action: &Action| match action {
            Action::Move(found) => matches!(found.to, Place::Play | Place::Tapped),
            other => matches!(other, Action::Add(..) | Action::Let(..)),
        };
        let mut actions = self.effects.iter().flat_map(|effect| effect.actions());
        self.is_land()
            && self.makes.is_empty()
            && self.entry.text.is_some()
            && !actions.any(gives_mana)
    }
}

impl Deck {
    /// The leaders and the main deck's cards that have any copies, with their indexes.
    pub fn in_game(&self) -> impl Iterator<Item = (usize, &Card)> {
        let cards = self.zone(Zone::Leader).chain(self.main());
        cards.filter(|(_, card)| card.count > 0)
    }

    /// Those of them that are not read in full. A designer's own card with no text has none to read.
    pub fn not_read(&self) -> impl Iterator<Item = (usize, &Card)> {
        let is_designed = self.prices_its_cards() || self.rules.combat && self.card_set.is_some();
        self.in_game().filter(move |(_, card)| match card.read() {
            Read::Full => false,
            Read::Part => true,
            Read::Unknown => !(is_designed && self.plays_as_printed(card)),
        })
    }

    pub fn copies_not_read(&self) -> u32 {
        self.not_read().map(|(_, card)| card.count).sum()
    }
}
