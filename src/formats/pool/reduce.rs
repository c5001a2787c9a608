//! From one or more pages of a source to a [`Catalog`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use serde_json::Value;

use super::catalog::Catalog;
use super::facts::{Found, key};
use super::legality::own_copy_limit;
use super::sources::{Source, source_names};
use super::stream::{Page, Record, walk};
use crate::syntax::Problem;

/// Three times the largest real pool, Magic's.
const MOST_BYTES_KEPT: usize = 32 << 20;

#[derive(Debug, Default)]
pub struct Reducer {
    source: Option<&'static Source>,
    /// By id, the sets that a source describes apart from its cards.
    sets: BTreeMap<String, Value>,
    /// Each key's rank and row.
    rows: BTreeMap<String, (u32, Rc<str>)>,
    bytes: usize,
}

impl Reducer {
    /// Puts `set` in place of the `set` with this id in the cards that are read from now on.
    pub fn know_set(&mut self, id: &str, set: Value) {
        self.sets.insert(id.into(), set);
    }

    pub fn read(&mut self, page: impl Read) -> Result<Page, Problem> {
        walk(page, &mut |faces| self.take(faces))
    }

    fn take(&mut self, faces: &[Record]) -> Result<(), String> {
        let Some(record) = faces.first() else {
            return Ok(());
        };
        // A record may lack the field that tells its source, but none has another source's.
        let Some(source) = Source::of(record).or(self.source) else {
            return Ok(());
        };
        let first = *self.source.get_or_insert(source);
        if first.game != source.game {
            return Err(format!(
                "it mixes cards from {} and {}",
                first.name, source.name
            ));
        }
        let set_id = record.get("set").and_then(|set| set["id"].as_str());
        let found = match set_id.and_then(|id| self.sets.get(id)) {
            Some(set) => (source.read)(&[record.clone().with("set", set.clone())]),
            None => (source.read)(faces),
        };
        if let Some(found) = found.filter(|found| !found.facts.entry.name.is_empty()) {
            self.add(found);
        }
        if self.bytes > MOST_BYTES_KEPT {
            return Err("far more cards than any game has".into());
        }
        Ok(())
    }

    fn add(&mut self, mut found: Found) {
        let card = &mut found.facts.entry;
        card.copies = card.copies.or_else(|| own_copy_limit(&found.facts.printed));
        let name = &found.facts.entry.name;
        let own_key = match &found.among_namesakes {
            Some(mark) => key::namesake(name, mark),
            None if found.is_collectible => key::name(name),
            None => key::other_name(name),
        };
        // Each printing and translation of a card shares one row.
        let row: Rc<str> = match (found.facts.to_row(), self.rows.get(&own_key)) {
            (row, Some((_, known))) if row == **known => known.clone(),
            (row, _) => row.into(),
        };
        let aliases_row = match found.among_namesakes {
            Some(_) => pointer_to(&own_key).into(),
            None => row.clone(),
        };
        self.insert(own_key, found.rank, &row);
        for alias in found.aliases {
            self.insert(alias, found.rank, &aliases_row);
        }
    }

    fn insert(&mut self, key: String, rank: u32, row: &Rc<str>) {
        let is_outranked = self.rows.get(&key).is_some_and(|(known, _)| *known >= rank);
        if key.contains(char::is_alphanumeric) && !is_outranked {
            let is_new = Rc::strong_count(row) == 1;
            self.bytes += key.len() + if is_new { row.len() } else { key.len() };
            self.rows.insert(key, (rank, row.clone()));
        }
    }

    pub fn finish(mut self) -> Result<Catalog, Problem> {
        let source = self
            .source
            .filter(|_| !self.rows.is_empty())
            .ok_or_else(|| {
                Problem::new(format!(
                    "no cards found; a pool is a file from {}",
                    source_names()
                ))
            })?;
        // A file that calls no card collectible does not tell them apart.
        if self.rows.keys().all(|key| key::is_alias(key)) {
            let rows = std::mem::take(&mut self.rows).into_iter();
            self.rows = rows
                .map(|(key, row)| (key.trim_start_matches('=').into(), row))
                .collect();
        }
        let rows = self
            .rows
            .iter()
            .map(|(key, (_, row))| (key.as_str(), self.shortened(key, row)));
        Catalog::new(source.game, source.name, rows)
    }

    /// A pointer in place of the row, if the card's name leads to the same.
    fn shortened<'a>(&self, key: &str, row: &'a str) -> Cow<'a, str> {
        let name = row.split('\t').next().unwrap_or_default();
        let has_row = |home: &String| {
            self.rows
                .get(home)
                .is_some_and(|(_, known)| **known == *row)
        };
        match [key::name(name), key::other_name(name)]
            .into_iter()
            .find(has_row)
        {
            Some(home) if home != key => pointer_to(&home).into(),
            _ => row.into(),
        }
    }
}

fn pointer_to(key: &str) -> String {
    format!("\t{key}")
}
