//! The row that names a spreadsheet's columns, and what each column is for.

use super::cells::cells_of;
use crate::deck::Entry;
use crate::deck::cells::{TYPE, column_key, fields_of};
use crate::deck::grid::DELIMITERS;
use crate::formats::read::lines::{Line, at_line};
use crate::syntax::Problem;

/// These could also be a row's or a printing's number.
const MAYBE_COUNT: [&str; 4] = ["num", "number", "#", "n"];
const ONLY_MAGIC_HAS: [&str; 7] = [
    "scryfallid",
    "multiverseid",
    "tradelistcount",
    "manaboxid",
    "mtgoid",
    "cmc",
    "manavalue",
];
/// Columns that are no field of a card but are read, each with its names, the most trusted first.
const OTHERS: [(&str, &[&str]); 11] = [
    ("category", &["category", "categories"]),
    ("secondary", &["secondarycategories"]),
    ("role", &["role"]),
    ("maybeboard", &["maybeboard"]),
    ("sideboard", &["sideboard", "sideboarded"]),
    ("commander", &["commander"]),
    ("set", &["editioncode", "setcode", "edition", "set"]),
    ("collector", &["collectornumber", "collector#"]),
    ("finish", &["foil", "finish"]),
    ("game", &["game"]),
    ("deck", &["deck"]),
];

pub struct Header {
    pub line: usize,
    pub delimiter: u8,
    /// As they are written.
    pub names: Vec<String>,
    /// For each column, a card's field or one of the other uses.
    pub uses: Vec<Option<&'static str>>,
}

impl Header {
    pub fn find(top: &[Line]) -> Result<Option<Self>, Problem> {
        let mut candidates = top
            .iter()
            .flat_map(|&line| DELIMITERS.map(|delimiter| Self::new(line, delimiter)));
        let is_header = |header: &Self| {
            let uses = header.uses.iter().flatten();
            let others = uses.filter(|name| !["name", "deck"].contains(name)).count();
            header.has("name") && (others > 0 || header.is_magics())
        };
        let Some(header) = candidates.find(is_header) else {
            return Ok(None);
        };
        for (name, purpose) in header.names.iter().zip(&header.uses) {
            let is_twin = |other: &&String| column_key(other) == column_key(name);
            if matches!(purpose, Some("name" | "count"))
                && header.names.iter().filter(is_twin).count() > 1
            {
                let cause =
                    format!("two columns are called `{name}`; rename the one that is not meant");
                return Err(at_line(header.line)(Problem::new(cause)));
            }
        }
        Ok(Some(header))
    }

    fn new((line, text): Line, delimiter: u8) -> Self {
        let names = cells_of(text, delimiter);
        let keys: Vec<String> = names.iter().map(|name| column_key(name)).collect();
        let mut uses = fields_of(&keys);
        for (purpose, known) in OTHERS.into_iter().chain([("count", &MAYBE_COUNT[..])]) {
            let place = |name: &&str| keys.iter().position(|key| key == name);
            if let Some(column) = known.iter().find_map(place)
                && !uses.contains(&Some(purpose))
            {
                uses[column] = Some(purpose);
            }
        }
        Self {
            line,
            delimiter,
            names,
            uses,
        }
    }

    pub fn column(&self, purpose: &str) -> Option<usize> {
        self.uses.iter().position(|own| *own == Some(purpose))
    }

    pub fn has(&self, purpose: &str) -> bool {
        self.column(purpose).is_some()
    }

    pub fn is_magics(&self) -> bool {
        let mut keys = self.names.iter().map(|name| column_key(name));
        keys.any(|key| ONLY_MAGIC_HAS.contains(&key.as_str()))
    }

    /// Whether `convert` wrote it, so that every row is a card, whatever its name.
    pub fn is_our_own(&self) -> bool {
        self.has("game") && self.has("zone")
    }

    /// The columns that hold a card's fields or its types, the name first.
    pub fn fields(&self) -> Vec<&'static str> {
        let all = Entry::FIELDS.into_iter().chain([TYPE]);
        all.filter(|field| self.has(field)).collect()
    }

    /// What is uncertain about the counts.
    pub fn doubt(&self) -> Option<String> {
        let Some(name) = self.column("count").map(|column| &self.names[column]) else {
            return Some("each row is one copy".into());
        };
        let is_vague = MAYBE_COUNT.contains(&column_key(name).as_str());
        is_vague.then(|| format!("`{name}` is taken for it"))
    }
}
