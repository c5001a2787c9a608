//! From one or more pages of a source to a [`Catalog`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use super::Catalog;
use super::facts::key;
use super::sources::Source;
use super::stream::{Page, Record, walk};
use crate::syntax::Problem;

/// Three times the largest real pool, Magic's.
const MOST_BYTES_KEPT: usize = 32 << 20;

#[derive(Debug, Default)]
pub struct Reducer {
    source: Option<Source>,
    /// Each key's rank and row.
    rows: BTreeMap<String, (u8, Rc<str>)>,
    bytes: usize,
}

impl Reducer {
    pub fn read(&mut self, page: impl Read) -> Result<Page, Problem> {
        walk(page, &mut |faces| self.take(faces))
    }

    fn take(&mut self, faces: &[Record]) -> Result<(), String> {
        // A record may lack the field that tells its source, but none has another source's.
        let Some(source) = faces.first().and_then(Source::of).or(self.source) else {
            return Ok(());
        };
        let first = *self.source.get_or_insert(source);
        if first.game() != source.game() {
            return Err(format!(
                "it mixes cards from {} and {}",
                first.name(),
                source.name()
            ));
        }
        let Some(found) = source
            .read(faces)
            .filter(|found| !found.facts.entry.name.is_empty())
        else {
            return Ok(());
        };
        let name = key::name(&found.facts.entry.name);
        // Each printing and translation of a card shares one row.
        let row = match (found.facts.to_row(), self.rows.get(&name)) {
            (row, Some((_, known))) if row == **known => known.clone(),
            (row, _) => row.into(),
        };
        for key in found
            .aliases
            .into_iter()
            .chain([name])
            .filter(|key| key.contains(char::is_alphanumeric))
        {
            if self
                .rows
                .get(&key)
                .is_none_or(|(rank, _)| *rank < found.rank)
            {
                let is_new = Rc::strong_count(&row) == 1;
                self.bytes += key.len() + if is_new { row.len() } else { key.len() };
                self.rows.insert(key, (found.rank, row.clone()));
            }
        }
        if self.bytes > MOST_BYTES_KEPT {
            Err("far more cards than any game has".into())
        } else {
            Ok(())
        }
    }

    pub fn finish(self) -> Result<Catalog, Problem> {
        let source = self.source.filter(|_| !self.rows.is_empty()).ok_or_else(|| {
            Problem::new(
                "no cards found; a pool is a file from Scryfall, MTGJSON (AtomicCards), HearthstoneJSON, YGOPRODeck or ashes.live",
            )
        })?;
        let rows = self.rows.iter().map(|(key, (_, row))| {
            let name = key::name(row.split('\t').next().unwrap_or_default());
            match self.rows.get(&name) {
                Some((_, named)) if name != *key && named == row => {
                    (key.as_str(), format!("\t{name}").into())
                }
                _ => (key.as_str(), Cow::from(&**row)),
            }
        });
        Ok(Catalog::new(source.game(), source.name(), rows))
    }
}
