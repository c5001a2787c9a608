//! Results as text, JSON and CSV.

pub mod advice;
mod cell;
pub mod convert;
pub mod design;
pub mod dice;
pub mod duel;
pub mod json;
pub mod odds;
pub mod play;
pub mod pool;
pub mod show;
mod table;

use serde_json::{Map, Value};

use crate::deck::{Deck, Rule};
use crate::syntax::printable;
pub(crate) use cell::cells;
pub use cell::{Cell, Unit};
pub use table::{Column, Table};

/// The columns of a paragraph.
const WIDTH: usize = 77;

/// The assumptions that every JSON object has, `null` where one does not apply.
const ASSUMPTIONS: [&str; 6] = ["game", "rules", "turn", "seat", "bots", "seed"];

/// One result, ready to be printed in any form or copied from the dashboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub blocks: Vec<Block>,
    /// Tables for a spreadsheet, where those among the blocks would not serve.
    pub sheets: Vec<Table>,
    pub json: Map<String, Value>,
    pub assumptions: Map<String, Value>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Lines that belong together.
    Lines(Vec<Line>),
    Table(Table),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    /// If it is to be broken between words: the indents of its first part and of the rest.
    indents: Option<[String; 2]>,
}

impl Line {
    fn to_text(&self) -> String {
        let text = printable(&self.text);
        let Some([first, rest]) = &self.indents else {
            return format!("{text}\n");
        };
        let options = textwrap::Options::new(WIDTH)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(first)
            .subsequent_indent(rest);
        textwrap::fill(&text, options) + "\n"
    }
}

impl Report {
    /// A report about a deck, with the deck's warnings, and its game and rules as assumptions.
    pub fn about(deck: &Deck) -> Self {
        let mut report = Self {
            warnings: deck.warnings(),
            ..Self::default()
        };
        report.assume("game", deck.game.id.as_str());
        if let Some(plan) = deck.plan() {
            report.assume("plan", plan.name.as_str());
        }
        let rules = deck
            .rules
            .values()
            .into_iter()
            .map(|(name, text)| (name.to_owned(), rule_json(name, text)));
        report.assume("rules", rules.collect::<Map<_, _>>());
        report
    }

    /// Adds a line under the last one, or as a new block after a table.
    pub fn line(&mut self, line: impl Into<String>) {
        self.add(line.into(), None);
    }

    fn add(&mut self, text: String, indents: Option<[String; 2]>) {
        let line = Line { text, indents };
        match self.blocks.last_mut() {
            Some(Block::Lines(lines)) => lines.push(line),
            _ => self.blocks.push(Block::Lines(vec![line])),
        }
    }

    /// Adds a line with a blank one before it.
    pub fn paragraph(&mut self, line: impl Into<String>) {
        self.blocks.push(Block::Lines(Vec::new()));
        self.line(line);
    }

    /// Adds a paragraph, broken between words to fit a narrow screen.
    pub fn prose(&mut self, text: impl AsRef<str>) {
        self.blocks.push(Block::Lines(Vec::new()));
        self.wrapped(text, ["", ""]);
    }

    /// Adds text under the last line, broken to fit, with indents for its first line and the rest.
    pub fn wrapped(&mut self, text: impl AsRef<str>, indents: [&str; 2]) {
        self.add(text.as_ref().to_owned(), Some(indents.map(String::from)));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    /// The sentences after the last table.
    pub fn conclusions(&self) -> Vec<&str> {
        let mut sentences = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Table(_) => sentences.clear(),
                Block::Lines(lines) => sentences.extend(lines.iter().map(|line| &line.text[..])),
            }
        }
        sentences
    }

    /// These columns of the first table that has them all, for a pane to draw.
    pub fn pick(&self, headings: &[&str]) -> Table {
        let mut picked = self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table.pick(headings)),
            Block::Lines(_) => None,
        });
        picked
            .find(|table| table.headings.len() == headings.len())
            .unwrap_or_default()
    }

    /// Two reports about one deck, to be read as one.
    #[must_use]
    pub fn followed_by(mut self, other: Self) -> Self {
        if !self.sheets.is_empty() || !other.sheets.is_empty() {
            self.sheets = self
                .tables()
                .into_iter()
                .chain(other.tables())
                .cloned()
                .collect();
        }
        self.blocks.extend(other.blocks);
        let unsaid: Vec<String> = other
            .warnings
            .into_iter()
            .filter(|warning| !self.warnings.contains(warning))
            .collect();
        self.warnings.extend(unsaid);
        self
    }

    /// Sets a key of the JSON object. Keys are a promise for good.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.json.insert(key.to_owned(), value.into());
    }

    /// Sets all the keys of an object.
    pub fn set_all(&mut self, object: Value) {
        if let Value::Object(keys) = object {
            self.json.extend(keys);
        }
    }

    pub fn assume(&mut self, key: &str, value: impl Into<Value>) {
        self.assumptions.insert(key.to_owned(), value.into());
    }

    /// The blocks for a person to read, safe to send to a terminal.
    pub fn to_text(&self) -> String {
        let block = |block: &Block| match block {
            Block::Lines(lines) => lines.iter().map(Line::to_text).collect(),
            Block::Table(table) => table.to_text(),
        };
        self.blocks
            .iter()
            .map(block)
            .collect::<Vec<String>>()
            .join("\n")
    }

    pub fn to_json(&self) -> String {
        let mut assumptions: Map<_, _> = ASSUMPTIONS
            .map(|key| (key.into(), Value::Null))
            .into_iter()
            .collect();
        assumptions.extend(self.assumptions.clone());
        let last = [
            ("warnings", self.warnings.clone().into()),
            ("assumptions", assumptions.into()),
        ];
        let keys = self.json.iter().map(|(key, value)| (key.as_str(), value));
        let keys = keys.chain(last.iter().map(|(key, value)| (*key, value)));
        let mut writer = serde_json::Serializer::pretty(Vec::new());
        // Writing JSON values to memory cannot fail.
        let _ = serde::Serializer::collect_map(&mut writer, keys);
        let mut text = String::from_utf8(writer.into_inner()).unwrap_or_default() + "\n";
        // serde_json leaves DEL and the C1 controls raw, and a terminal would obey them.
        if text.as_bytes().contains(&0x7f) || text.as_bytes().contains(&0xc2) {
            for control in '\u{7f}'..='\u{9f}' {
                text = text.replace(control, &format!("\\u{:04x}", control as u32));
            }
        }
        text
    }

    /// The tables alone, with an empty line between them.
    pub fn to_csv(&self) -> String {
        self.tables()
            .into_iter()
            .map(Table::to_csv)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn tables(&self) -> Vec<&Table> {
        let shown = self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            Block::Lines(_) => None,
        });
        if self.sheets.is_empty() {
            shown.collect()
        } else {
            self.sheets.iter().collect()
        }
    }
}

/// A rule's value, from its text, as the JSON type that fits it.
fn rule_json(name: &str, text: String) -> Value {
    match text.as_str() {
        _ if Rule::find(name).is_ok_and(Rule::is_list) => {
            text.split(", ").filter(|word| *word != "none").collect()
        }
        "none" if name != "mulligan" => Value::Null,
        _ => text.parse().unwrap_or(Value::String(text)),
    }
}

/// Text that is cut to `width` characters on a screen, and whole in a spreadsheet.
pub fn clipped(text: &str, width: usize) -> Cell {
    if text.chars().count() <= width {
        return text.into();
    }
    let start: String = text.chars().take(width - 1).collect();
    Cell::short(start + "…", text)
}
