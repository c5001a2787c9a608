//! The cards that a duel does not play as they are printed.

use super::{Card, Deck, Kind};
use crate::syntax::plural;

impl Deck {
    /// In a game of one's own a card is what its fields say. In a published one it may be more.
    pub fn plays_as_printed(&self, card: &Card) -> bool {
        if self.prices_its_cards() {
            return true;
        }
        let entry = &card.entry;
        let is_unknown = card.cost.is_none() && entry.attack.or(entry.health).is_none();
        let is_other_type = |kind: &String| kind != "minion" && card.has_tag(kind);
        let is_no_minion = card.kind() == Kind::Spell || self.game.types.iter().any(is_other_type);
        let is_blank = card.effects.is_empty() && card.makes.is_empty();
        card.unread().is_empty() && !(is_blank && (is_unknown || is_no_minion))
    }

    fn unplayed(&self) -> impl Iterator<Item = &Card> {
        let cards = self.main().map(|(_, card)| card);
        cards.filter(|card| card.count > 0 && !self.plays_as_printed(card))
    }

    /// How many copies of the main deck a duel does not play as printed.
    pub fn not_as_printed(&self) -> u32 {
        self.unplayed().map(|card| card.count).sum()
    }

    pub fn unplayed_warning(&self) -> Option<String> {
        let example = self.unplayed().next()?.name();
        Some(format!(
            "{}: {} of {} not played as printed, such as {example}. An unknown card fights as a \
             free minion, and text without `effects` does nothing",
            self.name,
            self.not_as_printed(),
            plural(self.size(), "card"),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_cards_and_idle_spells_count_only_in_a_published_game() {
        let cards = "cards = [{name = 'Unknown', count = 2}, {name = 'Axe', cost = 2, attack = 3, tags = ['weapon']},
            {name = 'Secret', cost = 1, kind = 'spell'}, {name = 'Yeti', cost = 4, attack = 4, health = 5},
            {name = 'Priced', cost = 3}, {name = 'Bolt', cost = 1, effects = ['damage 3 any']}]";
        let count = |game| Deck::from_toml(&format!("game = '{game}'\n{cards}")).not_as_printed();
        assert_eq!((count("hearthstone"), count("vanilla")), (4, 0));
    }
}
