//! What is wrong with a deck that opens all the same: decks are illegal while being tuned.

use rustc_hash::FxHashMap;

use super::{Card, Deck, Pays, Zone};
use crate::syntax::{fits_pattern, fold, plural};

impl Deck {
    /// Oddities of the file, and breaches of the game's size and copy limits.
    pub fn warnings(&self) -> Vec<String> {
        let too_many = self
            .over_the_limit()
            .into_iter()
            .map(|(card, total, limit)| {
                format!(
                    "{} has {total} copies; the limit is {limit}",
                    self.cards[card].name()
                )
            });
        self.remarks
            .iter()
            .cloned()
            .chain(self.size_warning())
            .chain(self.oversized_zones())
            .chain(too_many)
            .chain(self.chained_in_opener())
            .collect()
    }

    fn oversized_zones(&self) -> impl Iterator<Item = String> {
        let limits = [
            (Zone::Side, "sideboard", self.rules.side_max),
            (Zone::Extra, "extra deck", self.rules.extra_max),
        ];
        limits.into_iter().filter_map(|(zone, name, most)| {
            let size: u32 = self.zone(zone).map(|(_, card)| card.entry.count()).sum();
            let most = most.filter(|&most| size > most)?;
            let (size, game) = (plural(size, "card"), &self.game.name);
            Some(format!(
                "the {name} has {size}; {game} allows at most {most}"
            ))
        })
    }

    fn chained_in_opener(&self) -> impl Iterator<Item = String> {
        let chosen = self.cards.iter().filter(|card| card.is_chosen(&self.rules));
        chosen.filter(|card| card.is_chained()).map(|card| {
            format!(
                "{} is chained, so it may not be among the first cards",
                card.name()
            )
        })
    }

    /// The size that the game's limits apply to.
    pub fn counted_size(&self) -> u32 {
        let leaders = self
            .zone(Zone::Leader)
            .filter(|_| self.rules.size_counts_leader);
        self.size() + leaders.map(|(_, card)| card.count).sum::<u32>()
    }

    pub fn size_warning(&self) -> Option<String> {
        let (size, least) = (self.counted_size(), self.rules.size_min);
        let wanted = match self.rules.size_max {
            _ if self.size() == 0 => return Some("the deck is empty".into()),
            _ if self.rules.size_also == Some(size) => return None,
            Some(most) if size != least && least == most => most.to_string(),
            Some(most) if size > most => format!("at most {most}"),
            _ if size < least => format!("at least {least}"),
            _ => return None,
        };
        Some(format!(
            "the deck has {}; {} needs {wanted}",
            plural(size, "card"),
            self.game.name
        ))
    }

    /// The most copies of this card that the game allows.
    pub fn copy_limit(&self, card: &Card) -> Option<u32> {
        let key = self.game.usual_key(&card.key);
        let fits = |pattern: &String| fits_pattern(key, &fold(pattern));
        card.entry.copies.or(self
            .rules
            .copies
            .filter(|_| !self.rules.unlimited.iter().any(fits)))
    }

    /// The cards with the same key count together against a copy limit.
    fn counted_as(&self, card: &Card) -> String {
        match &card.entry.id {
            Some(id) if self.rules.copies_by_id => fold(id),
            _ => card.key.clone(),
        }
    }

    /// The copies in the deck that count toward this card's limit.
    pub fn copies_of(&self, card: &Card) -> u32 {
        let key = self.counted_as(card);
        let played = self.cards.iter().filter(|own| own.zone != Zone::Maybe);
        let alike = played.filter(|own| self.counted_as(own) == key);
        alike.map(|own| own.entry.count()).sum()
    }

    /// How many more copies the limit allows, with other printings and zones counted. One printing has
    /// all of that room, so that each may use its own: the first that `tune` may move.
    pub fn room_for(&self, card: &Card) -> Option<u32> {
        let (limit, key) = (self.copy_limit(card)?, self.counted_as(card));
        let is_alike = |other: &&Card| match other.entry.id.is_some() && self.rules.copies_by_id {
            true => self.counted_as(other) == key,
            false => other.key == key,
        };
        let alike = || {
            self.cards
                .iter()
                .filter(|other| other.zone != Zone::Maybe)
                .filter(is_alike)
        };
        let rank = |other: &&Card| {
            (
                other.zone != Zone::Main,
                other.entry.min.or(other.entry.max).is_none(),
            )
        };
        let is_first = alike()
            .min_by_key(rank)
            .is_some_and(|first| std::ptr::eq(first, card));
        Some(if is_first {
            limit.saturating_sub(alike().map(|other| other.entry.count()).sum())
        } else {
            0
        })
    }

    /// The first card of each name that has too many copies, with their number and the limit.
    pub fn over_the_limit(&self) -> Vec<(usize, u32, u32)> {
        let played = || {
            self.cards
                .iter()
                .enumerate()
                .filter(|(_, card)| card.zone != Zone::Maybe)
        };
        let mut totals: FxHashMap<String, u32> = FxHashMap::default();
        played().for_each(|(_, card)| {
            *totals.entry(self.counted_as(card)).or_default() += card.entry.count()
        });
        let breach = |(index, card): (usize, &Card)| {
            let total = totals.remove(&self.counted_as(card))?;
            // Most names pass here, which spares them the patterns of `unlimited`.
            card.entry
                .copies
                .or(self.rules.copies)
                .filter(|&limit| total > limit)?;
            self.copy_limit(card).map(|limit| (index, total, limit))
        };
        played().filter_map(breach).collect()
    }

    /// Whether a card without stats has those of its cost. In a published game they are merely unknown,
    /// and only a duel has to make do with the priced ones.
    pub fn prices_its_cards(&self) -> bool {
        self.rules.combat && self.game.pool.is_none()
    }

    /// Whether the game's cards are paid for, and no card of the main deck says what it costs.
    pub fn lacks_costs(&self) -> bool {
        self.rules.pays != Pays::Nothing
            && self.main().any(|(_, card)| !card.is_land())
            && self
                .main()
                .all(|(_, card)| card.cost.is_none() && card.repeat.is_none())
    }

    /// Cards of the main deck that have neither a type nor any cost, in a game whose cards have types.
    pub fn untyped(&self) -> u32 {
        self.untyped_cards().map(|(_, card)| card.count).sum()
    }

    pub fn untyped_cards(&self) -> impl Iterator<Item = (usize, &Card)> {
        let is_typed = |card: &Card| {
            card.is_stand_in()
                || card.cost.is_some()
                || card.repeat.is_some()
                || self.game.types.iter().any(|kind| card.has_tag(kind))
        };
        self.main().filter(move |(_, card)| {
            card.count > 0 && !self.game.types.is_empty() && !is_typed(card)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_count_every_printing_and_spare_basics() {
        let deck = Deck::from_toml(
            "game = 'pokemon'\ncards = [{name='Ralts', id='A 1', count=3}, {name='Ralts', id='B 2', count=2},
             {name='Basic {L} Energy', count=20}, {name='Water Energy', count=20}, {name='Unown', count=9, copies=9}]",
        );
        assert_eq!(
            deck.warnings(),
            [
                "the deck has 54 cards; Pokémon needs 60",
                "Ralts has 5 copies; the limit is 4"
            ]
        );
    }

    #[test]
    fn the_side_and_extra_decks_have_limits() {
        let deck = Deck::from_toml(
            "game = 'yugioh'\nrules.copies = 'none'\ncards = [{name='A', count=40},
             {name='B', count=15, zone='side'}, {name='C', count=16, zone='extra'}]",
        );
        assert_eq!(
            deck.warnings(),
            ["the extra deck has 16 cards; Yu-Gi-Oh! allows at most 15"]
        );
        let deck = Deck::from_toml(
            "game = 'magic'\ncards = [{name='Rat Colony', count=60}, {name='Swamp', count=16, zone='side'}]",
        );
        assert_eq!(
            deck.warnings(),
            ["the sideboard has 16 cards; Magic allows at most 15"]
        );
    }

    #[test]
    fn one_piece_limits_each_card_number() {
        let deck = Deck::from_toml(
            "game = 'onepiece'\ncards = [{name='Sanji', id='A-1', count=4}, {name='Sanji', id='A-2', count=4},
             {name='Nami', id='A-3', count=5}]",
        );
        assert_eq!(deck.over_the_limit(), [(2, 5, 4)]);
    }

    #[test]
    fn hearthstone_allows_thirty_or_forty() {
        let warns = |size| {
            let text = format!("game = 'hearthstone'\ncards = [{{name='Wisp', count={size}}}]");
            Deck::from_toml(&text).size_warning().is_some()
        };
        assert_eq!([30, 35, 40, 41].map(warns), [false, true, false, true]);
    }

    #[test]
    fn a_book_that_is_free_to_play_has_a_type() {
        let deck = Deck::from_toml(
            "game = 'ashes'\ncards = [{name='Book', repeat='time'}, {name='Other'}]",
        );
        assert_eq!(deck.untyped(), 1);
    }

    #[test]
    fn a_commander_counts_towards_the_hundred() {
        let deck = Deck::from_toml(
            "game = 'commander'\ncards = [{name='Krenko', zone='leader'}, {name='Mountain', count=98}, {name='Opt'}]",
        );
        assert_eq!((deck.warnings(), deck.untyped()), (vec![], 1));
        assert_eq!(Deck::from_toml("").warnings(), ["the deck is empty"]);
    }
}
