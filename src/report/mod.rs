//! Results as text, JSON and CSV.

pub mod design;
pub mod dice;
pub mod duel;
pub mod odds;
pub mod play;
pub mod pool;
pub mod show;
mod table;

use serde_json::{Map, Value};

use crate::deck::Deck;
use crate::syntax::printable;
pub use table::Table;

/// One result, ready to be printed in any form or copied from the dashboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub blocks: Vec<Block>,
    pub json: Map<String, Value>,
    pub assumptions: Map<String, Value>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Lines that belong together.
    Lines(Vec<String>),
    Table(Table),
}

impl Report {
    /// A report about a deck, with the deck's warnings, and its game and rules as assumptions.
    pub fn about(deck: &Deck) -> Self {
        let typed = |text: String| match text.as_str() {
            "none" => Value::Null,
            _ => text
                .parse()
                .ok()
                .filter(|value: &Value| value.is_number() || value.is_boolean())
                .unwrap_or(Value::String(text)),
        };
        let mut rules: Map<_, _> =
            deck.rules.values().into_iter().map(|(name, text)| (name.to_owned(), typed(text))).collect();
        rules.insert("mulligan".into(), deck.rules.mulligan.name().into());
        let mut report = Self { warnings: deck.warnings(), ..Self::default() };
        report.assume("game", deck.game.id.as_str());
        report.assume("rules", rules);
        report
    }

    /// Adds a line under the last one, or as a new block after a table.
    pub fn line(&mut self, line: impl Into<String>) {
        match self.blocks.last_mut() {
            Some(Block::Lines(lines)) => lines.push(line.into()),
            _ => self.paragraph(line),
        }
    }

    /// Adds a line with a blank one before it.
    pub fn paragraph(&mut self, line: impl Into<String>) {
        self.blocks.push(Block::Lines(vec![line.into()]));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    /// Two reports about one deck, to be read as one.
    #[must_use]
    pub fn followed_by(mut self, other: Self) -> Self {
        self.blocks.extend(other.blocks);
        let unsaid: Vec<String> =
            other.warnings.into_iter().filter(|warning| !self.warnings.contains(warning)).collect();
        self.warnings.extend(unsaid);
        self
    }

    /// Sets a key of the JSON object. Keys are a promise for good.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.json.insert(key.to_owned(), value.into());
    }

    pub fn assume(&mut self, key: &str, value: impl Into<Value>) {
        self.assumptions.insert(key.to_owned(), value.into());
    }

    /// The blocks for a person to read, safe to send to a terminal.
    pub fn to_text(&self) -> String {
        let block = |block: &Block| match block {
            Block::Lines(lines) => lines.iter().map(|line| format!("{}\n", printable(line))).collect(),
            Block::Table(table) => table.to_text(),
        };
        self.blocks.iter().map(block).collect::<Vec<String>>().join("\n")
    }

    pub fn to_json(&self) -> String {
        let mut object = self.json.clone();
        object.insert("warnings".into(), self.warnings.clone().into());
        object.insert("assumptions".into(), self.assumptions.clone().into());
        // serde_json leaves DEL and the C1 controls raw, and a terminal would obey them.
        let escape = |c: char| {
            if ('\u{7f}'..='\u{9f}').contains(&c) { format!("\\u{:04x}", c as u32) } else { c.into() }
        };
        format!("{:#}\n", Value::Object(object)).chars().map(escape).collect()
    }

    /// The tables alone, with an empty line between them.
    pub fn to_csv(&self) -> String {
        let tables = self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table.to_csv()),
            Block::Lines(_) => None,
        });
        tables.collect::<Vec<_>>().join("\n")
    }
}
