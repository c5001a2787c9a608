//! What a pool tells of a list before it becomes a deck file.

use super::catalog::Catalog;
use super::facts::{Facts, key};
use super::find::lacks_name;
use crate::deck::{Entry, Zone};
use crate::formats::List;
use crate::syntax::plural;

impl Catalog {
    /// Whether the pool knows most of a list's names, so that the list is of the pool's game.
    pub fn knows(&self, list: &List) -> bool {
        list.cards
            .iter()
            .filter(|card| self.find(card).is_some())
            .count()
            * 2
            > list.cards.len()
    }

    /// Puts into a list what belongs in its deck file: its game, names for its ids, and its leader.
    pub fn inform(&self, list: &mut List) {
        let mut cards = self.with_ids(list);
        let lacks_leader = list.count(Zone::Leader) == 0;
        for card in &mut cards {
            let Some(Facts { entry: facts, .. }) = self.find(card) else {
                continue;
            };
            if lacks_name(card) {
                card.name = facts.name;
            }
            if lacks_leader && facts.zone == Zone::Leader {
                card.zone = Zone::Leader;
            }
        }
        // Ashteki's typed form has the Phoenixborn alone on the first line.
        let titled = list
            .title
            .as_ref()
            .and_then(|title| self.get(&key::name(title)))
            .map(|facts| facts.entry);
        if let Some(leader) = titled.filter(|card| card.zone == Zone::Leader)
            && cards.iter().all(|card| card.zone != Zone::Leader)
        {
            cards.push(Entry {
                zone: Zone::Leader,
                ..Entry::new(leader.name, 1)
            });
        }
        list.replace_cards(cards);
        // Settling again lets a hundred Magic cards become a Commander deck.
        list.has_magic_marks |= self.game == "magic";
        if list.has_magic_marks {
            list.settle();
        }
        list.suggest_game(&self.game);
    }

    /// The cards of a list. A deck code has ids, and its comments have names in another order.
    fn with_ids(&self, list: &mut List) -> Vec<Entry> {
        let mut named = list.cards.clone();
        let Some(coded) = list.cards_by_id.take() else {
            return named;
        };
        let is_known = |card: &Entry| self.by_id(card).is_some();
        if coded
            .iter()
            .all(|card| card.zone == Zone::Leader || is_known(card))
        {
            return coded;
        }
        let mut left: Vec<&Entry> = coded.iter().filter(|card| !named.contains(card)).collect();
        let (known, before) = (
            left.iter().filter(|card| is_known(card)).count(),
            left.len(),
        );
        left.retain(|card| {
            let name = self.by_id(card).map(|facts| key::name(&facts.entry.name));
            !lend_id(card, &mut named, |other| {
                Some(key::name(&other.name)) == name
            })
        });
        // The comments are in another language.
        if left.len() == before && known * 2 > before {
            return coded;
        }
        left.retain(|card| !lend_id(card, &mut named, |_| true));
        if !left.is_empty() {
            let lost = plural(left.len(), "card");
            list.warn(self.lacks(&format!(
                "{lost} of the deck code, which have only their names"
            )));
        }
        named
    }
}

/// Gives a coded card's id to the one card without an id that fits, if there is just one.
fn lend_id(coded: &Entry, named: &mut [Entry], fits: impl Fn(&Entry) -> bool) -> bool {
    let mut alike = named.iter_mut().filter(|card| {
        card.id.is_none() && (card.zone, card.count) == (coded.zone, coded.count) && fits(card)
    });
    let (Some(card), None) = (alike.next(), alike.next()) else {
        return false;
    };
    card.fill_from(coded);
    true
}
