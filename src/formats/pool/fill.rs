//! Laying a pool's facts under a deck's own.

use super::catalog::Catalog;
use super::facts::{BASIC, Facts, key, list_row};
use super::find::lacks_name;
use super::legality::breaches;
use super::magic::land_traits;
use super::stages::MAIN_BASIC;
use super::wording::{Wordings, add_reading, choose_types};
use crate::deck::{Entry, Game, Listing, MAX_CARDS, Pool, Zone};
use crate::syntax::cost::{Faces, parse_makes};
use crate::syntax::{fold, plural};

impl Pool for Catalog {
    fn fill(&self, game: &Game, entries: &mut [Entry]) -> Vec<String> {
        let known: Vec<Option<Facts>> = entries.iter().map(|entry| self.find(entry)).collect();
        let wordings = Wordings::of(&self.game);
        if let Some(wordings) = wordings {
            wordings.read_ahead(known.iter().flatten().map(|facts| &facts.printed).collect());
        }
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
        self.skip_stages(entries);
        if game.starter.tags.iter().any(|tag| tag == MAIN_BASIC) {
            self.mark_main_basic(entries);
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
        let mut warnings = breaches(entries, &known);
        warnings.extend(self.unknown_ids(entries));
        warnings.extend(self.shortfall());
        warnings
    }

    fn is_leader(&self, name: &str) -> bool {
        let facts = self.find(&Entry::new(name, 1));
        facts.is_some_and(|facts| facts.entry.zone == Zone::Leader)
    }

    fn complete(&self, typed: &str, most: usize) -> Vec<String> {
        self.completions(typed, most)
    }

    fn list(&self, visit: &mut dyn FnMut(Listing)) {
        self.each_row(|key, row| {
            if !key::is_alias(key) {
                list_row(row, key::is_namesake(key), visit);
            }
        });
    }
}

impl Catalog {
    /// A warning for the cards whose ids the pool lacks. It is an old pool's first sign.
    fn unknown_ids(&self, entries: &[Entry]) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let is_unknown = |entry: &&Entry| {
            // With its text, a card is known by its name or by the file.
            let is_found = self.by_id(entry).is_some() || entry.text.is_some();
            entry.id.is_some() && !is_found && entry.count() > 0 && entry.zone != Zone::Maybe
        };
        let spelt = |entry: &Entry| match &entry.id {
            Some(id) if !lacks_name(entry) => format!("{} ({id})", entry.name),
            _ => entry.name.clone(),
        };
        let mut unknown: Vec<String> = entries.iter().filter(is_unknown).map(spelt).collect();
        let count = unknown.len();
        if count > MOST_NAMED {
            unknown.splice(MOST_NAMED.., ["...".into()]);
        }
        (count > 0).then(|| {
            self.lacks(&format!(
                "{}: {}",
                plural(count, "card"),
                unknown.join(", ")
            ))
        })
    }
}

/// The fields that a card's facts come to.
fn as_played(facts: &Facts) -> Entry {
    let mut entry = facts.entry.clone();
    entry.text = facts.printed.text();
    // The highest limit of all would mark it as a stand-in.
    entry.copies = entry.copies.map(|copies| copies.min(MAX_CARDS - 1));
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

fn lay_under(entry: &mut Entry, facts: &Entry, game: &Game) {
    if lacks_name(entry) {
        entry.name.clone_from(&facts.name);
    }
    // A spell with a land on its back is a land too, unless the file types it as the spell alone.
    let is_typed = || entry.tags.iter().any(|tag| game.types.contains(tag));
    if facts.cost.is_some() && facts.has_tag("land") && !entry.has_tag("land") && is_typed() {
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
        facts.traits.iter().for_each(|word| entry.add_trait(word));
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
    all.letters()
}
