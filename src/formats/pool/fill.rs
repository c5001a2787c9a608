//! Laying a pool's facts under a deck's own.

use super::Catalog;
use super::facts::{BASIC, Facts, key};
use super::magic::land_traits;
use super::wording::{Wordings, add_reading, choose_types};
use crate::deck::{Entry, Game, Pool, Zone};
use crate::formats::List;
use crate::syntax::cost::{COLOURS, Faces, parse_makes};
use crate::syntax::fold;

impl Pool for Catalog {
    fn fill(&self, game: &Game, entries: &mut [Entry]) -> Vec<String> {
        let known: Vec<Option<Facts>> = entries.iter().map(|entry| self.find(entry)).collect();
        let wordings = Wordings::of(&self.game);
        for (entry, facts) in entries.iter_mut().zip(&known) {
            if let Some(facts) = facts {
                let mut card = as_played(facts);
                add_reading(&mut card, &facts.printed, entry, wordings);
                lay_under(entry, &card, game);
            }
        }
        if let Some(wordings) = wordings {
            choose_types(entries, wordings);
        }
        let wants = |index: usize| {
            known[index]
                .as_ref()
                .map(|facts| &facts.fetches)
                .filter(|wanted| !wanted.is_empty())
        };
        let fetchers: Vec<usize> = (0..entries.len())
            .filter(|&index| wants(index).is_some() && entries[index].makes.is_none())
            .collect();
        let lands: Vec<_> = entries
            .iter()
            .zip(&known)
            .filter_map(|(entry, facts)| fetchable(entry, facts.as_ref(), game))
            .collect();
        for index in fetchers {
            entries[index].makes = wants(index).and_then(|wanted| fetched(wanted, &lands));
        }
        self.shortfall().into_iter().collect()
    }

    fn is_leader(&self, name: &str) -> bool {
        let facts = self.find(&Entry::new(name, 1));
        facts.is_some_and(|facts| facts.entry.zone == Zone::Leader)
    }

    fn complete(&self, typed: &str, most: usize) -> Vec<String> {
        const MOST_COMPARED: usize = 2000;
        let typed = key::name(typed);
        if typed.is_empty() {
            return Vec::new();
        }
        let name =
            |(_, row): (&str, &'_ str)| row.split('\t').next().unwrap_or_default().to_owned();
        let mut starting: Vec<_> = self
            .rows_from(&typed)
            .take_while(|(key, _)| key.starts_with(&typed))
            .take(MOST_COMPARED)
            .collect();
        starting.sort_by_key(|(key, _)| key.len());
        let holds = |(key, _): &(&str, &str)| {
            !key::is_alias(key) && key.contains(&typed) && !key.starts_with(&typed)
        };
        starting
            .into_iter()
            .chain(self.rows_from("").filter(holds))
            .take(most)
            .map(name)
            .collect()
    }
}

impl Catalog {
    fn find(&self, entry: &Entry) -> Option<Facts> {
        let name = entry.name.as_str();
        let front = name.split_once('/').map(|(front, _)| front);
        // Arena's rebalanced cards are close enough to the originals.
        let shorter = [front, name.strip_prefix("A-")].into_iter().flatten();
        let by_name = |name: &str| {
            self.get(&key::name(name))
                .or_else(|| self.get(&key::other_name(name)))
        };
        (entry.id.as_deref().and_then(|id| self.get(&key::id(id))))
            .or_else(|| std::iter::once(name).chain(shorter).find_map(by_name))
            .or_else(|| {
                self.get(&key::nickname(name))
                    .filter(|_| entry.zone != Zone::Extra)
            })
    }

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
        let knows_all = |cards: &Vec<Entry>| {
            cards
                .iter()
                .filter(|card| card.zone == Zone::Main)
                .all(|card| self.find(card).is_some())
        };
        let mut cards = list
            .cards_by_id
            .take()
            .filter(knows_all)
            .unwrap_or_else(|| list.cards.clone());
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
}

/// The fields that a card's facts come to.
fn as_played(facts: &Facts) -> Entry {
    let mut entry = facts.entry.clone();
    entry.text = facts.printed.text();
    for (name, value) in &facts.numbers {
        // One that no question could use is left out.
        let _ = entry.numbers.add(name, *value);
    }
    entry.layout = Some(facts.printed.layout.clone()).filter(|_| entry.name.contains(" // "));
    entry.layout.take_if(|layout| layout.is_empty());
    // A pool of version 1 has no traits but these.
    land_traits(&facts.land_types).for_each(|word| entry.add_trait(word));
    entry
}

/// Whether the name is only the id, or was made from it.
fn lacks_name(entry: &Entry) -> bool {
    entry
        .id
        .as_deref()
        .is_some_and(|id| key::name(id) == key::name(&entry.name))
}

fn lay_under(entry: &mut Entry, facts: &Entry, game: &Game) {
    if lacks_name(entry) {
        entry.name.clone_from(&facts.name);
    }
    // A spell with a land on its back is a land too, unless the file types it as the spell alone.
    let is_land = |card: &Entry| card.tags.iter().any(|tag| tag.eq_ignore_ascii_case("land"));
    let is_typed = || entry.tags.iter().any(|tag| game.types.contains(tag));
    if facts.cost.is_some() && is_land(facts) && !is_land(entry) && is_typed() {
        let tags = facts
            .tags
            .iter()
            .filter(|tag| *tag != "land")
            .cloned()
            .collect();
        let mut effects = facts.effects.clone();
        if let Some(lines) = &mut effects {
            lines.retain(|line| !line.starts_with("back "));
        }
        entry.fill_from(&Entry {
            tags,
            effects,
            makes: None,
            tapped: None,
            ..facts.clone()
        });
    } else if entry.zone == Zone::Leader && facts.kind.is_some() {
        // A hero is not played, whatever the card of its name does.
        entry.id = entry.id.take().or(facts.id.clone());
    } else {
        entry.fill_from(facts);
    }
}

/// The basic types and the colours of a land in the main deck.
fn fetchable(entry: &Entry, facts: Option<&Facts>, game: &Game) -> Option<(String, Faces)> {
    let makes = entry
        .makes
        .as_deref()
        .filter(|_| entry.zone == Zone::Main && entry.count() > 0)?;
    let types = match facts {
        Some(facts) => facts.land_types.clone(),
        None => game
            .cards
            .iter()
            .find(|basic| fold(&basic.name) == game.usual_key(&fold(&entry.name)))
            .map(|_| format!("{makes}{BASIC}"))?,
    };
    Some((
        types,
        parse_makes(makes)
            .ok()?
            .into_iter()
            .fold(Faces::NONE, |all, faces| all | faces),
    ))
}

/// A choice among the colours of the lands that can be found.
fn fetched(wanted: &str, lands: &[(String, Faces)]) -> Option<String> {
    let kinds = wanted.trim_end_matches(BASIC);
    let fits = |types: &str| {
        (types.contains(BASIC) || !wanted.contains(BASIC))
            && (kinds.is_empty() || kinds.contains(|kind| types.contains(kind)))
    };
    let all = lands
        .iter()
        .filter(|(types, _)| fits(types))
        .fold(Faces::NONE, |all, (_, faces)| all | *faces);
    (all != Faces::NONE).then(|| all.colours().map(|colour| COLOURS[colour]).collect())
}
