//! CSV files and cells pasted from a spreadsheet, under a row of column names.

mod cells;
mod headless;

pub use headless::without_header;

use super::text::{Heading, apply_category, is_total, zone_named};
use super::{Line, List, at_line, from_line, parse_count};
use crate::deck::{Entry, Zone};
use crate::syntax::{Problem, fold};
use cells::{DELIMITERS, cells_of, set_field, unguarded};

// Whole names, folded, the most trusted first.
const NAME: &[&str] = &[
    "name",
    "cardname",
    "card",
    "cards",
    "cardtitle",
    "title",
    "nom",
    "nombre",
    "karte",
    "carte",
];
const COUNT: &[&str] = &[
    "count",
    "quantity",
    "qty",
    "amount",
    "copies",
    "quantityx",
    "cardcount",
    "totalqty",
    "anzahl",
    "quantite",
    "cantidad",
    "num",
    "number",
    "#",
    "n",
];
/// Those of [`COUNT`] that could also be a row's or a printing's number.
const MAYBE_COUNT: &[&str] = &["num", "number", "#", "n"];
const ZONE: &[&str] = &["zone", "board", "section", "pile"];
const TAGS: &[&str] = &[
    "tags",
    "tag",
    "category",
    "categories",
    "secondarycategories",
    "role",
];
const TYPES: &[&str] = &["type", "types", "cardtype", "typeline"];
const COST: &[&str] = &["manacost", "cost", "manavalue", "cmc", "mv"];
const MAGIC: &[&str] = &[
    "scryfallid",
    "multiverseid",
    "tradelistcount",
    "manaboxid",
    "mtgoid",
    "cmc",
    "manavalue",
];

/// The row that names the columns.
pub struct Header {
    line: usize,
    delimiter: u8,
    columns: Vec<String>,
}

impl Header {
    pub fn find(top: &[Line]) -> Result<Option<Self>, Problem> {
        let candidates = top.iter().flat_map(|&(line, text)| {
            let header = move |delimiter| {
                let name = |cell: &String| fold(cell).replace(['_', '-', '.', ':', '*'], "");
                Self {
                    line,
                    delimiter,
                    columns: cells_of(text, delimiter).iter().map(name).collect(),
                }
            };
            DELIMITERS.map(header)
        });
        let is_header = |header: &Self| {
            header.column(NAME).is_some()
                && [COUNT, ZONE, TAGS, TYPES, COST, MAGIC]
                    .iter()
                    .any(|names| header.column(names).is_some())
        };
        let Some(header) = candidates.into_iter().find(is_header) else {
            return Ok(None);
        };
        for column in [NAME, COUNT]
            .iter()
            .filter_map(|names| header.column(names))
        {
            let name = &header.columns[column];
            if header.columns[column + 1..].contains(name) {
                let cause =
                    format!("two columns are called `{name}`; rename the one that is not meant");
                return Err(at_line(header.line)(Problem::new(cause)));
            }
        }
        Ok(Some(header))
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|name| self.columns.iter().position(|column| column == name))
    }

    /// Whether `convert` wrote it, so that other columns mean what a deck file's fields do.
    fn is_our_own(&self) -> bool {
        self.column(&["game"]).and(self.column(&["zone"])).is_some()
    }
}

pub fn read(list: &mut List, text: &str, top: &[Line], header: &Header) -> Result<(), Problem> {
    list.format = if header.delimiter == b'\t' {
        "spreadsheet cells"
    } else {
        "CSV"
    };
    list.has_magic_marks = header.column(MAGIC).is_some();
    let above = top
        .iter()
        .filter(|(number, line)| *number < header.line && !line.starts_with("sep="));
    for &(number, line) in above {
        let mut cells = cells_of(line, header.delimiter)
            .into_iter()
            .filter(|cell| !cell.is_empty());
        match cells.next() {
            Some(first) if parse_count(&first).is_some() => list.not_understood(number, line),
            Some(first) if !first.starts_with('#') => {
                list.title = list.title.take().or(Some(first))
            }
            _ => {}
        }
    }
    let doubt = match header
        .column(COUNT)
        .map(|column| header.columns[column].as_str())
    {
        None => Some("each row is one copy".into()),
        Some(name) => MAYBE_COUNT
            .contains(&name)
            .then(|| format!("`{name}` is taken for it")),
    };
    if let Some(outcome) = doubt {
        list.warn(format!(
            "line {}: no column is called Count, so {outcome}",
            header.line
        ));
    }
    // An empty first cell of the header must survive, so the text is not trimmed by `from_line`.
    let indent = text
        .lines()
        .nth(header.line - 1)
        .map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let body = indent.to_owned() + &from_line(text, header.line);
    let mut rows = cells::rows(&body, header.delimiter, header.line)?.into_iter();
    let Some((_, names)) = rows.next() else {
        return Ok(());
    };
    let shift = if header.delimiter == b'\t' {
        indent.matches('\t').count()
    } else {
        0
    };
    let mut table = Table {
        header,
        shift,
        width: names.len(),
        zone: Zone::Main,
        tag: None,
    };
    for (number, cells) in rows.filter(|(_, cells)| *cells != names) {
        table
            .read_row(list, number, cells)
            .map_err(at_line(number))?;
    }
    Ok(())
}

struct Table<'a> {
    header: &'a Header,
    /// Empty columns to the left of the first one that the header names.
    shift: usize,
    width: usize,
    /// What the last row that was a heading set.
    zone: Zone,
    tag: Option<String>,
}

impl Table<'_> {
    fn cell<'c>(&self, cells: &'c [String], names: &[&str]) -> &'c str {
        self.header
            .column(names)
            .and_then(|column| cells.get(self.shift + column))
            .map_or("", |cell| cell)
    }

    fn read_row(
        &mut self,
        list: &mut List,
        number: usize,
        mut cells: Vec<String>,
    ) -> Result<(), Problem> {
        let line = cells.join(&char::from(self.header.delimiter).to_string());
        let filled: Vec<&str> = cells
            .iter()
            .map(String::as_str)
            .filter(|cell| cell.contains(char::is_alphanumeric))
            .collect();
        match (
            &filled[..],
            filled.first().and_then(|first| Heading::known(first)),
        ) {
            ([], _) => return Ok(()),
            ([only], None) if only.starts_with('#') => return Ok(()),
            ([_], Some(heading)) if !self.header.is_our_own() => {
                self.zone = heading.zone().unwrap_or(self.zone);
                self.tag = heading.tag();
                return Ok(());
            }
            _ if !self.header.is_our_own() && filled.iter().take(2).any(|cell| is_total(cell)) => {
                return Ok(());
            }
            _ => {}
        }
        self.rejoin_name(&mut cells);
        let overflows = cells.iter().skip(self.width).any(|cell| !cell.is_empty());
        let count = self
            .header
            .column(COUNT)
            .map_or(Some(1), |_| parse_count(self.cell(&cells, COUNT)));
        let name = unguarded(self.cell(&cells, NAME));
        match count {
            Some(count) if fold(self.cell(&cells, ZONE)) == "dice" => list.add_dice(name, count),
            Some(count) if !fold(name).is_empty() && !overflows => {
                self.add_card(list, number, Entry::new(name, count), &cells)
            }
            _ => {
                let fault = if count.is_none() {
                    "has no whole number for a count"
                } else {
                    "was not understood"
                };
                list.warn_at(number, &line, fault);
                Ok(())
            }
        }
    }

    /// A row typed by hand has no quotes around `Krenko, Mob Boss`.
    fn rejoin_name(&self, cells: &mut Vec<String>) {
        let Some(name) = self
            .header
            .column(NAME)
            .filter(|_| self.header.delimiter == b',')
        else {
            return;
        };
        if cells.len() == self.width + 1 && cells[name + 1].starts_with(char::is_alphabetic) {
            let is_certain = self
                .header
                .columns
                .iter()
                .skip(name + 1)
                .all(|next| COUNT.contains(&next.as_str()));
            if is_certain {
                let rest = cells.remove(name + 1);
                cells[name] = format!("{}, {rest}", cells[name]);
            }
        }
    }

    fn add_card(
        &self,
        list: &mut List,
        number: usize,
        mut card: Entry,
        cells: &[String],
    ) -> Result<(), Problem> {
        let cell = |names: &[&str]| unguarded(self.cell(cells, names));
        let is_set = |name| ["true", "yes", "1"].contains(&fold(cell(&[name])).as_str());
        card.zone = match cell(ZONE) {
            _ if is_set("maybeboard") => Zone::Maybe,
            _ if is_set("sideboard") || is_set("sideboarded") => Zone::Side,
            _ if is_set("commander") => Zone::Leader,
            "" => self.zone,
            zone => zone_named(zone).unwrap_or_else(|| {
                list.warn_at(number, zone, "is no zone, so the card is in the main deck");
                Zone::Main
            }),
        };
        card.tags.extend(self.tag.clone());
        let cost = cell(COST).split("//").next().unwrap_or_default().trim();
        card.cost = (!cost.is_empty()).then(|| cost.strip_suffix(".0").unwrap_or(cost).to_owned());
        if self.header.is_our_own() {
            list.suggest_game(cell(&["game"]));
            list.title = list.title.take().or(Some(cell(&["deck"]).to_owned()));
            cell(TAGS).split(',').for_each(|tag| card.add_tag(tag));
            for field in Entry::FIELDS {
                let text = cell(&[&field.replace('_', "")]);
                if !text.is_empty() && set_field(&mut card, field, text).is_none() {
                    list.warn_at(number, text, &format!("is no value for `{field}`"));
                }
            }
        } else {
            for &column in TAGS {
                for (place, category) in cell(&[column]).split([',', ';', '|']).enumerate() {
                    apply_category(
                        &mut card,
                        category,
                        place == 0 && column.starts_with("categor"),
                    );
                }
            }
            // Of `Legendary Creature — Elf`, the words before the dash.
            let types = cell(TYPES)
                .split(['—', '-', '/'])
                .next()
                .unwrap_or_default();
            types.split([' ', ',']).for_each(|word| card.add_tag(word));
        }
        list.add(card)
    }
}
