//! Which card of a pool an entry of a deck means.

use super::catalog::Catalog;
use super::facts::{Facts, key};
use crate::deck::{Entry, Kind, Printed, Zone};

impl Catalog {
    pub(super) fn find(&self, entry: &Entry) -> Option<Facts> {
        self.by_id(entry).or_else(|| self.by_name(entry))
    }

    pub(super) fn by_id(&self, entry: &Entry) -> Option<Facts> {
        self.get(&key::id(entry.id.as_deref()?))
    }

    fn by_name(&self, entry: &Entry) -> Option<Facts> {
        let name = entry.name.as_str();
        let is_leader = entry.zone == Zone::Leader;
        if is_leader && let Some(leader) = self.get(&key::leader(name)) {
            return Some(leader);
        }
        let front = name.split_once('/').map(|(front, _)| front);
        let without_remark = name.split_once(" (").map(|(name, _)| name);
        // Arena's rebalanced cards are close enough to the originals.
        let spellings = [Some(name), front, name.strip_prefix("A-"), without_remark];
        let named = |name: &str| {
            self.get(&key::name(name))
                .or_else(|| self.get(&key::other_name(name)))
        };
        (spellings.into_iter().flatten().find_map(named))
            .or_else(|| self.namesakes(entry).into_iter().reduce(in_common))
            .or_else(|| {
                self.get(&key::nickname(name))
                    .filter(|_| entry.zone != Zone::Extra)
            })
            .filter(|facts| !(is_leader && facts.entry.kind == Some(Kind::Minion)))
    }

    /// The cards that the entry's name could mean, in a game where a name is not enough.
    fn namesakes(&self, entry: &Entry) -> Vec<Facts> {
        let start = key::namesake(&entry.name, "");
        let rows = self
            .rows_from(&start)
            .take_while(|(key, _)| key.starts_with(&start));
        let mut all: Vec<Facts> = rows.map(|(_, row)| Facts::from_row(row)).collect();
        let is_leader = |card: &Entry| card.zone == Zone::Leader;
        prefer(&mut all, |card| is_leader(card) == is_leader(entry));
        // Capitals alone tell `Mew ex` from `Mew EX`.
        prefer(&mut all, |card| card.name == entry.name);
        all
    }

    /// Up to `most` names that go on from what was typed, and then those that hold it.
    pub(super) fn completions(&self, typed: &str, most: usize) -> Vec<String> {
        const MOST_COMPARED: usize = 2000;
        let typed = key::name(typed);
        if typed.is_empty() {
            return Vec::new();
        }
        let named = |from| {
            self.rows_from(from)
                .map(|(key, row)| (key.split(' ').next().unwrap_or(key), row))
        };
        let mut starting: Vec<_> = named(&typed)
            .take_while(|(key, _)| key.starts_with(&typed))
            .take(MOST_COMPARED)
            .collect();
        starting.sort_by_key(|(key, _)| key.len());
        let holding = named("").filter(|(key, _)| {
            !key::is_alias(key) && key.contains(&typed) && !key.starts_with(&typed)
        });
        let mut names: Vec<String> = Vec::new();
        for (_, row) in starting.into_iter().chain(holding) {
            let name = row.split('\t').next().unwrap_or_default();
            if names.len() == most {
                break;
            } else if names.iter().all(|known| known != name) {
                names.push(name.into());
            }
        }
        names
    }
}

/// Whether the name is only the id, or was made from it.
pub(super) fn lacks_name(entry: &Entry) -> bool {
    let is_name = |id: &str| key::name(id) == key::name(&entry.name);
    entry.id.as_deref().is_some_and(is_name)
}

fn prefer(cards: &mut Vec<Facts>, fits: impl Fn(&Entry) -> bool) {
    if cards.iter().any(|card| fits(&card.entry)) {
        cards.retain(|card| fits(&card.entry));
    }
}

/// Only what is true of both, so that nothing is guessed.
fn in_common(mut one: Facts, other: Facts) -> Facts {
    let (card, theirs) = (&mut one.entry, &other.entry);
    card.id = None;
    card.tags.retain(|tag| theirs.tags.contains(tag));
    card.traits.retain(|word| theirs.traits.contains(word));
    card.cost
        .take_if(|cost| Some(&*cost) != theirs.cost.as_ref());
    card.copies.take_if(|copies| Some(*copies) != theirs.copies);
    card.requires
        .take_if(|prices| Some(&*prices) != theirs.requires.as_ref());
    one.numbers.retain(|number| other.numbers.contains(number));
    if one.printed != other.printed {
        one.printed = Printed::default();
    }
    one
}
