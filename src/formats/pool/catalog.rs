//! A reduced pool, in memory exactly as it is on disk, so that opening one parses nothing.
//!
//! ```text
//! decklab-pool VERSION
//! GAME <tab> SOURCE <tab> CARDS <tab> CRC-32 of the rows
//! KEY <tab> a row of facts       (sorted by key, and searched by bisection)
//! ALIAS <tab> <tab> KEY          (since version 2, where the row would be that key's)
//! ```

use std::borrow::Cow;
use std::fmt;

use super::facts::{Facts, key};
use crate::syntax::Problem;

pub const MAGIC_BYTES: &str = "decklab-pool ";
const VERSION: u32 = 2;

#[derive(Clone, PartialEq, Eq)]
pub struct Catalog {
    /// The name that a game's `pool` gives, such as `magic`.
    pub game: String,
    /// Such as "Scryfall".
    pub source: String,
    pub cards: usize,
    version: u32,
    text: String,
    rows_start: usize,
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} cards from {}", self.cards, self.game, self.source)
    }
}

pub(super) fn checksum(rows: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(rows.as_bytes());
    format!("{:08x}", crc.sum())
}

impl Catalog {
    /// `rows` are keys and their facts, in the order of the keys.
    pub(super) fn new<'a>(
        game: &str,
        source: &str,
        rows: impl Iterator<Item = (&'a str, Cow<'a, str>)>,
    ) -> Self {
        let (mut body, mut cards) = (String::new(), 0);
        for (key, row) in rows {
            cards += usize::from(!key::is_alias(key));
            body.extend([key, "\t", &row, "\n"]);
        }
        let header = format!(
            "{MAGIC_BYTES}{VERSION}\n{game}\t{source}\t{cards}\t{}\n",
            checksum(&body)
        );
        Self {
            game: game.into(),
            source: source.into(),
            cards,
            version: VERSION,
            rows_start: header.len(),
            text: header + &body,
        }
    }

    pub fn from_stored(bytes: Vec<u8>) -> Result<Self, Problem> {
        let damaged = || Problem::new("the stored pool is damaged");
        let first = bytes
            .split(|&byte| byte == b'\n')
            .next()
            .and_then(|line| str::from_utf8(line).ok());
        let version = match first.and_then(|line| line.strip_prefix(MAGIC_BYTES)?.parse().ok()) {
            Some(version @ 1..=VERSION) => version,
            Some(version) if version > VERSION => {
                return Err(Problem::new(format!(
                    "pool format {version} is newer than this decklab reads ({VERSION}); install a later release"
                )));
            }
            _ => return Err(damaged()),
        };
        let text = String::from_utf8(bytes).map_err(|_| damaged())?;
        let [_, header, rows] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else {
            return Err(damaged());
        };
        match header.split('\t').collect::<Vec<_>>()[..] {
            [game, source, cards, sum, ..] if sum == checksum(rows) => Ok(Self {
                game: game.into(),
                source: source.into(),
                cards: cards.parse().map_err(|_| damaged())?,
                version,
                rows_start: text.len() - rows.len(),
                text,
            }),
            _ => Err(damaged()),
        }
    }

    /// What a pool of an earlier version lacks, and how to get it.
    pub fn shortfall(&self) -> Option<String> {
        (self.version < VERSION).then(|| {
            format!(
                "the {0} card pool is from an earlier release and has no rules text; fetching it again (`decklab pool fetch {0}`) brings more",
                self.game
            )
        })
    }

    /// A warning that some cards are not here.
    pub(super) fn lacks(&self, cards: &str) -> String {
        format!(
            "the {0} card pool lacks {cards}; if it is old, `decklab pool fetch {0}` renews it",
            self.game
        )
    }

    pub fn as_stored(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// The keys and rows from the first whose key is not below `key`.
    pub(super) fn rows_from(&self, key: &str) -> impl Iterator<Item = (&str, &str)> {
        let rows = &self.text[self.rows_start..];
        let bytes = rows.as_bytes();
        // Both bounds are always the start of a line.
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let before = &bytes[low..low + (high - low) / 2];
            let start = low
                + before
                    .iter()
                    .rposition(|&byte| byte == b'\n')
                    .map_or(0, |end| end + 1);
            // A tab sorts below every letter, so a row compares as its key does.
            if &bytes[start..] < key.as_bytes() {
                low = rows[start..].find('\n').map_or(high, |end| start + end + 1);
            } else {
                high = start;
            }
        }
        rows[low..].lines().filter_map(|line| line.split_once('\t'))
    }

    fn row(&self, key: &str) -> Option<&str> {
        let (found, row) = self.rows_from(key).next()?;
        (found == key).then_some(row)
    }

    pub(super) fn get(&self, key: &str) -> Option<Facts> {
        let row = self.row(key)?;
        let row = row
            .strip_prefix('\t')
            .map_or(Some(row), |key| self.row(key))?;
        Some(Facts::from_row(row))
    }
}
