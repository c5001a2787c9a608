//! A reduced pool. Opening one only checks it; its rows are read a block at a time, as cards are asked for.
//!
//! ```text
//! decklab-pool VERSION
//! GAME <tab> SOURCE <tab> CARDS <tab> CRC-32 of the rows
//! KEY <tab> a row of facts       (sorted by key, and searched by bisection)
//! ALIAS <tab> <tab> KEY          (since version 2, where the row would be that key's)
//! ```

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::{Mutex, OnceLock, PoisonError};

use flate2::Crc;

use super::facts::{Facts, key};
use crate::syntax::Problem;

pub const MAGIC_BYTES: &str = "decklab-pool ";
const VERSION: u32 = 2;

/// The bytes that are read together, and then up to the end of a row.
const BLOCK: u64 = 4096;

pub trait Bytes: Read + Seek + Send + 'static {}
impl<T: Read + Seek + Send + 'static> Bytes for T {}

pub struct Catalog {
    /// The name that a game's `pool` gives, such as `magic`.
    pub game: String,
    /// Such as "Scryfall".
    pub source: String,
    pub cards: usize,
    version: u32,
    header: String,
    blocks: Vec<Block>,
    file: Mutex<Box<dyn Bytes>>,
}

struct Block {
    first_key: Box<[u8]>,
    start: u64,
    length: usize,
    rows: OnceLock<String>,
}

#[cfg(test)]
impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.as_stored() == other.as_stored()
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} cards from {}", self.cards, self.game, self.source)
    }
}

pub(super) fn checksum(rows: &str) -> String {
    let mut crc = Crc::new();
    crc.update(rows.as_bytes());
    in_hex(&crc)
}

fn in_hex(crc: &Crc) -> String {
    format!("{:08x}", crc.sum())
}

/// Where the blocks of the rows lie, and the rows' checksum. None of them is kept.
fn survey(rows: &mut impl BufRead, mut start: u64) -> io::Result<(Vec<Block>, String)> {
    let (mut blocks, mut bytes, mut crc) = (Vec::new(), Vec::new(), Crc::new());
    while rows.by_ref().take(BLOCK).read_to_end(&mut bytes)? > 0 {
        rows.read_until(b'\n', &mut bytes)?;
        crc.update(&bytes);
        let first_key = bytes.split(|&byte| byte == b'\t').next();
        blocks.push(Block {
            first_key: first_key.unwrap_or_default().into(),
            start,
            length: bytes.len(),
            rows: OnceLock::new(),
        });
        start += bytes.len() as u64;
        bytes.clear();
    }
    Ok((blocks, in_hex(&crc)))
}

impl Catalog {
    /// `rows` are keys and their facts, in the order of the keys.
    pub(super) fn new<'a>(
        game: &str,
        source: &str,
        rows: impl Iterator<Item = (&'a str, Cow<'a, str>)>,
    ) -> Result<Self, Problem> {
        let (mut body, mut cards) = (String::new(), 0);
        for (key, row) in rows {
            cards += usize::from(!key::is_alias(key));
            body.extend([key, "\t", &row, "\n"]);
        }
        let header = format!(
            "{MAGIC_BYTES}{VERSION}\n{game}\t{source}\t{cards}\t{}\n",
            checksum(&body)
        );
        Self::from_stored((header + &body).into_bytes())
    }

    pub fn from_stored(bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::open(Cursor::new(bytes))
    }

    pub fn open(file: impl Bytes) -> Result<Self, Problem> {
        let damaged = || Problem::new("the stored pool is damaged");
        let (mut file, mut header) = (BufReader::with_capacity(1 << 16, file), String::new());
        file.read_line(&mut header).map_err(|_| damaged())?;
        let written = header.trim_end_matches('\n').strip_prefix(MAGIC_BYTES);
        let version = match written.and_then(|version| version.parse().ok()) {
            Some(version @ 1..=VERSION) => version,
            Some(version) if version > VERSION => {
                return Err(Problem::new(format!(
                    "pool format {version} is newer than this decklab reads ({VERSION}); install a later release"
                )));
            }
            _ => return Err(damaged()),
        };
        file.read_line(&mut header).map_err(|_| damaged())?;
        let (blocks, found) = survey(&mut file, header.len() as u64).map_err(|_| damaged())?;
        let fields = header.lines().nth(1).unwrap_or_default();
        match fields.split('\t').collect::<Vec<_>>()[..] {
            [game, source, cards, sum, ..] if sum == found => Ok(Self {
                game: game.into(),
                source: source.into(),
                cards: cards.parse().map_err(|_| damaged())?,
                version,
                header: header.clone(),
                blocks,
                file: Mutex::new(Box::new(file.into_inner())),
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

    pub fn as_stored(&self) -> Vec<u8> {
        let rows = self.blocks.iter().map(|block| self.rows_of(block));
        let text: String = std::iter::once(self.header.as_str()).chain(rows).collect();
        text.into_bytes()
    }

    /// If the file has been cut short since it was opened, the block's cards are unknown.
    fn read(&self, block: &Block) -> String {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; block.length];
        let sought = file.seek(SeekFrom::Start(block.start));
        let read = sought.and_then(|_| file.read_exact(&mut bytes));
        read.ok()
            .and_then(|()| String::from_utf8(bytes).ok())
            .unwrap_or_default()
    }

    fn rows_of<'a>(&self, block: &'a Block) -> &'a str {
        block.rows.get_or_init(|| self.read(block))
    }

    /// Shows every key with its row, and keeps none of them.
    pub(super) fn each_row(&self, mut visit: impl FnMut(&str, &str)) {
        for rows in self.blocks.iter().map(|block| self.read(block)) {
            let rows = rows.lines().filter_map(|line| line.split_once('\t'));
            rows.for_each(|(key, row)| visit(key, row));
        }
    }

    /// The keys and rows from the first whose key is not below `key`.
    pub(super) fn rows_from(&self, key: &str) -> impl Iterator<Item = (&str, &str)> {
        let after = (self.blocks).partition_point(|block| *block.first_key <= *key.as_bytes());
        self.blocks[after.saturating_sub(1)..]
            .iter()
            .flat_map(|block| self.rows_of(block).lines())
            .filter_map(|line| line.split_once('\t'))
            .skip_while(move |(found, _)| *found < key)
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
