//! A card set that is a spreadsheet: read strictly, and changed cell by cell.

use toml_edit::{Document, Item, Table, TableLike, value};

use rustc_hash::FxHashMap;

use super::MAX_ENTRIES;
use super::card::Card;
use super::cells::{TYPE, cell_text, cell_value, column_key, fields_of, unguarded};
use super::editor::get;
use super::entry::Entry;
use super::fields::check_toml_size;
use super::grid::{DELIMITERS, Row, close_up, rows, unclosed_quote};
use super::rules::Rules;
use crate::syntax::{Problem, fold, inert_cell, listed};

/// How far down the header is looked for, past any title.
const TOP_ROWS: usize = 12;
const MOST_ROWS: usize = 30_000;
const MOST_COLUMNS: usize = 200;
/// These say how one deck uses a card, and a designer's ids are not a pool's.
const NOT_READ: [&str; 3] = ["count", "zone", "id"];
/// Rows that sum up the cards above them.
const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "average", "mean"];

/// What a new sheet holds.
pub const NEW_SHEET: &str = "Name,Cost,Attack,Health,Keywords,Effects,Tags\n";

pub fn has_sheet_ending(path: &str) -> bool {
    let path = path.to_lowercase();
    path.ends_with(".csv") || path.ends_with(".tsv")
}

/// A file of that ending could always hold TOML, and then it still does.
pub fn is_sheet(path: &str, text: &str) -> bool {
    let is_toml =
        || text.contains('=') && check_toml_size(text).is_ok() && Document::parse(text).is_ok();
    has_sheet_ending(path) && !is_toml()
}

pub struct Sheet {
    text: String,
    delimiter: u8,
    header: Row,
    /// For each column, the field that it holds.
    fields: Vec<Option<&'static str>>,
    body: Vec<Row>,
}

impl Sheet {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let Some((delimiter, number)) = find_header(text) else {
            return Err(Problem::new(
                "no row names the columns; start with one such as `Name,Cost,Attack,Health`",
            ));
        };
        let text = close_up(text, delimiter);
        let all = rows(&text, delimiter).skip_while(|row| row.number < number);
        let mut body: Vec<Row> = all.take(MOST_ROWS + 1).collect();
        if let Some(row) = unclosed_quote(&text, &body) {
            return Err(at_row(row, "a quote is never closed"));
        }
        if body.is_empty() || body.len() > MOST_ROWS {
            return Err(format!("a card set has 1 to {MOST_ROWS} rows").into());
        }
        let header = body.remove(0);
        let sheet = Self {
            fields: fields_in(&header),
            text,
            delimiter,
            header,
            body,
        };
        sheet.check_columns()?;
        Ok(sheet)
    }

    fn check_columns(&self) -> Result<(), Problem> {
        let names = &self.header.cells;
        for (column, name) in names.iter().enumerate() {
            let is_twin = |other: &String| column_key(other) == column_key(name);
            if self.fields[column].is_some() && names[column + 1..].iter().any(is_twin) {
                let cause = format!("two columns are called `{}`", name.trim());
                return Err(at_row(&self.header, cause));
            }
        }
        let overflows = |row: &&Row| {
            row.cells
                .iter()
                .skip(names.len())
                .any(|cell| !cell.trim().is_empty())
        };
        match self.card_rows().find(overflows) {
            Some(row) => {
                let cause = format!(
                    "more cells than columns; put quotes around a cell that holds `{}`",
                    char::from(self.delimiter)
                );
                Err(at_row(row, cause))
            }
            None => Ok(()),
        }
    }

    fn column(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|own| *own == Some(field))
    }

    fn cell<'a>(&self, row: &'a Row, field: &str) -> &'a str {
        let cell = self.column(field).and_then(|column| row.cells.get(column));
        cell.map_or("", |cell| cell.trim())
    }

    /// A row's cells with their fields, the name first.
    fn cells<'a>(&self, row: &'a Row) -> Vec<(&'static str, &'a str)> {
        let mut cells = Vec::new();
        for (field, cell) in self.fields.iter().zip(&row.cells) {
            cells.extend(field.map(|field| (field, cell.trim())));
        }
        cells.retain(|(_, cell)| !cell.is_empty());
        cells.sort_by_key(|(field, _)| *field != "name");
        cells
    }

    /// The rows that have a name, but for comments, sums and the header again.
    fn card_rows(&self) -> impl Iterator<Item = &Row> {
        self.body.iter().filter(|row| {
            let name = self.cell(row, "name");
            let is_other = name.starts_with('#')
                || SUMMARIES.contains(&column_key(name).as_str())
                || row.cells == self.header.cells;
            name.contains(char::is_alphanumeric) && !is_other
        })
    }

    /// A name with nothing beside it heads the rows below, and is no card.
    pub fn entries(&self, rules: &Rules) -> Result<Vec<Entry>, Problem> {
        let (mut entries, mut seen) = (Vec::new(), FxHashMap::default());
        for row in self.card_rows() {
            let cells = self.cells(row);
            if cells.len() == 1 {
                continue;
            }
            let entry = Entry::from_cells(&cells)
                .map_err(|(cell, cause)| self.at_cell(row, cells[cell].0, cause.into()))?;
            let card = Card::new(entry, rules)
                .map_err(|(field, problem)| self.at_cell(row, field, problem))?;
            if let Some(first) = seen.insert(card.key.clone(), row.number) {
                let cause = format!("{} is in row {first} already", card.name());
                return Err(self.at_cell(row, "name", cause.into()));
            }
            if entries.len() == MAX_ENTRIES {
                return Err(at_row(
                    row,
                    format!("too many entries: the limit is {MAX_ENTRIES}"),
                ));
            }
            entries.push(card.entry);
        }
        Ok(entries)
    }

    /// "row 4, column C (Attack)".
    fn at_cell(&self, row: &Row, field: &str, problem: Problem) -> Problem {
        let column = self.column(field).unwrap_or_default();
        let (letters, name) = (letters(column), self.header.cells[column].trim());
        problem.at(format!("row {}, column {letters} ({name})", row.number))
    }

    /// Names the columns that are kept and not read. As in a deck file, `Notes` and `x-...` say so themselves.
    pub fn unread_columns(&self) -> Option<String> {
        let mut unread = Vec::new();
        for (name, field) in self.header.cells.iter().zip(&self.fields) {
            let is_known =
                ["", "notes"].contains(&fold(name).as_str()) || fold(name).starts_with("x-");
            unread.extend((field.is_none() && !is_known).then(|| format!("`{}`", name.trim())));
        }
        (!unread.is_empty())
            .then(|| format!("columns that are kept and not read: {}", listed(unread)))
    }

    /// Each card as a deck file would have it, to be edited and given to [`Self::with_cards`].
    pub fn tables(&self) -> Vec<Table> {
        let table = |row| {
            let cells = self
                .cells(row)
                .into_iter()
                .filter(|(field, _)| *field != TYPE);
            cells
                .filter_map(|(field, cell)| Some((field, value(cell_value(field, cell)?))))
                .collect()
        };
        self.card_rows().map(table).collect()
    }

    /// The text with the cells in which these cards differ from [`Self::tables`], and a row for each further card.
    /// `None` if nothing differs.
    pub fn with_cards(&self, cards: &[&dyn TableLike]) -> Option<String> {
        let (before, known) = (self.tables(), self.card_rows().collect::<Vec<_>>());
        let (mut names, mut fields) = (self.header.cells.clone(), self.fields.clone());
        let (mut changed, mut added) = (Vec::new(), Vec::new());
        for (index, &card) in cards.iter().enumerate() {
            let edits = differences(before.get(index), card);
            if edits.is_empty() {
                continue;
            }
            let mut cells = known
                .get(index)
                .map(|row| row.cells.clone())
                .unwrap_or_default();
            for (field, text) in edits {
                if !fields.contains(&Some(field)) {
                    names.push(field[..1].to_uppercase() + &field[1..]);
                    fields.push(Some(field));
                }
                cells.resize(cells.len().max(fields.len()), String::new());
                if let Some(column) = fields.iter().position(|own| *own == Some(field)) {
                    cells[column] = inert_cell(&text);
                }
            }
            match known.get(index) {
                Some(row) => changed.push((row.number, cells)),
                None => added.push(cells),
            }
        }
        let last_card = known.last().map_or(self.header.number, |row| row.number);
        let width = names.len();
        if width > self.fields.len() {
            changed.push((self.header.number, names));
        }
        let differs = !changed.is_empty() || !added.is_empty();
        differs.then(|| self.spliced(&changed, &added, last_card, width))
    }

    /// Rows that have not changed keep their bytes, and gain an empty cell for each new column.
    fn spliced(
        &self,
        changed: &[(usize, Vec<String>)],
        added: &[Vec<String>],
        added_after: usize,
        width: usize,
    ) -> String {
        let line_end = ["\r\n", "\r"]
            .into_iter()
            .find(|end| self.text[self.header.span.end..].starts_with(end));
        let (mut text, mut copied) = (String::new(), 0);
        for row in std::iter::once(&self.header).chain(&self.body) {
            text.push_str(&self.text[copied..row.span.start]);
            copied = row.span.end;
            match changed.iter().find(|(number, _)| *number == row.number) {
                Some((_, cells)) => text.push_str(&self.written(cells, width)),
                None => {
                    text.push_str(&self.text[row.span.clone()]);
                    let lacking =
                        (width - self.fields.len()).min(width.saturating_sub(row.cells.len()));
                    text.extend(std::iter::repeat_n(char::from(self.delimiter), lacking));
                }
            }
            for cells in added.iter().filter(|_| row.number == added_after) {
                text.push_str(line_end.unwrap_or("\n"));
                text.push_str(&self.written(cells, width));
            }
        }
        text + &self.text[copied..]
    }

    /// A row in the sheet's own manner of quoting.
    fn written(&self, cells: &[String], width: usize) -> String {
        let quotes_all =
            self.text[self.header.span.clone()].matches('"').count() >= 2 * self.fields.len();
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .quote_style(if quotes_all {
                csv::QuoteStyle::Always
            } else {
                csv::QuoteStyle::Necessary
            })
            .from_writer(Vec::new());
        let mut cells = cells.to_vec();
        cells.resize(cells.len().max(width), String::new());
        // Writing one row to memory cannot fail.
        let _ = writer.write_record(cells);
        let bytes = writer.into_inner().unwrap_or_default();
        String::from_utf8_lossy(&bytes)
            .trim_end_matches('\n')
            .to_owned()
    }
}

/// The fields in which a card has changed, each with its new cell.
fn differences(before: Option<&Table>, after: &dyn TableLike) -> Vec<(&'static str, String)> {
    let cell = |card: &dyn TableLike, field| {
        let value = get(card, field).and_then(Item::as_value);
        value
            .map(|value| cell_text(field, value))
            .unwrap_or_default()
    };
    let mut edits = Vec::new();
    for field in Entry::FIELDS
        .into_iter()
        .filter(|field| !NOT_READ.contains(field))
    {
        let now = cell(after, field);
        if now != before.map(|before| cell(before, field)).unwrap_or_default() {
            edits.push((field, now));
        }
    }
    edits
}

fn fields_in(header: &Row) -> Vec<Option<&'static str>> {
    let mut keys: Vec<String> = header
        .cells
        .iter()
        .map(|name| column_key(unguarded(name)))
        .collect();
    // With the count taken, `Copies` is the card's own limit.
    keys.push("count".into());
    let mut fields = fields_of(&keys);
    fields.pop();
    for field in &mut fields {
        field.take_if(|field| NOT_READ.contains(field));
    }
    fields
}

/// The delimiter, and the number of the first row that names the cards' column and another field's.
fn find_header(text: &str) -> Option<(u8, usize)> {
    let is_header = |row: &Row| {
        let fields = if row.cells.len() <= MOST_COLUMNS {
            fields_in(row)
        } else {
            Vec::new()
        };
        fields.contains(&Some("name")) && fields.iter().flatten().count() > 1
    };
    let first_with = |delimiter| {
        let text = close_up(text, delimiter);
        let header = rows(&text, delimiter).take(TOP_ROWS).find(is_header)?;
        Some((delimiter, header.number))
    };
    DELIMITERS
        .into_iter()
        .filter_map(first_with)
        .min_by_key(|(_, number)| *number)
}

fn at_row(row: &Row, cause: impl Into<String>) -> Problem {
    Problem::new(cause).at(format!("row {}", row.number))
}

/// A, B, ... Z, AA, AB, ...
fn letters(column: usize) -> String {
    let before = (column / 26)
        .checked_sub(1)
        .map(letters)
        .unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
