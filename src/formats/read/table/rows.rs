//! The rows below a header, each as a card, a heading or a total.

use super::cells::{self, cells_of};
use super::header::Header;
use crate::deck::cells::unguarded;
use crate::deck::{Entry, Printing, Zone};
use crate::formats::list::List;
use crate::formats::read::lines::{Line, at_line, from_line, parse_count};
use crate::formats::read::text::{Heading, apply_category, is_total, zone_named};
use crate::syntax::{Problem, fold, listed};

pub fn read(list: &mut List, text: &str, top: &[Line], header: &Header) -> Result<(), Problem> {
    list.format = if header.delimiter == b'\t' {
        "spreadsheet cells"
    } else {
        "CSV"
    };
    list.has_magic_marks = header.is_magics();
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
    if let Some(outcome) = header.doubt() {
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
        fields: header.fields(),
        zone: Zone::Main,
        tag: None,
    };
    let rows: Vec<_> = rows.filter(|(_, cells)| *cells != names).collect();
    if table.ids_count_rows(&rows) {
        table.fields.retain(|field| *field != "id");
    }
    let ignored = table.ignored(&rows);
    if !ignored.is_empty() {
        list.warn(format!("columns that are not read: {}", listed(ignored)));
    }
    list.columns.clone_from(&table.fields);
    for (number, cells) in rows {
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
    fields: Vec<&'static str>,
    /// What the last row that was a heading set.
    zone: Zone,
    tag: Option<String>,
}

impl Table<'_> {
    fn cell<'c>(&self, cells: &'c [String], purpose: &str) -> &'c str {
        self.header
            .column(purpose)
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
                heading.note_in(&mut list.clues);
                // A group that follows the leaders or a pile apart is the deck again.
                let is_over = matches!(self.zone, Zone::Leader | Zone::Extra);
                self.zone = heading
                    .zone()
                    .unwrap_or(if is_over { Zone::Main } else { self.zone });
                self.tag = heading.tag();
                return Ok(());
            }
            _ if !self.header.is_our_own() && filled.iter().take(2).any(|cell| is_total(cell)) => {
                let totals = [
                    list.count(self.zone),
                    list.cards.iter().map(Entry::count).sum(),
                ];
                if parse_count(self.cell(&cells, "count"))
                    .is_some_and(|total| !totals.contains(&total))
                {
                    list.warn_at(
                        number,
                        &line,
                        "is taken as a total, and does not match the cards above",
                    );
                }
                return Ok(());
            }
            _ => {}
        }
        self.rejoin_name(&mut cells);
        let overflows = cells.iter().skip(self.width).any(|cell| !cell.is_empty());
        let count = self
            .header
            .column("count")
            .map_or(Some(1), |_| parse_count(self.cell(&cells, "count")));
        let name = unguarded(self.cell(&cells, "name"));
        match count {
            Some(count) if fold(self.cell(&cells, "zone")) == "dice" => list.add_dice(name, count),
            Some(count) if !fold(name).is_empty() && !overflows => {
                self.add_card(list, number, count, &cells)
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
            .column("name")
            .filter(|_| self.header.delimiter == b',')
        else {
            return;
        };
        if cells.len() == self.width + 1 && cells[name + 1].starts_with(char::is_alphabetic) {
            let is_certain = self
                .header
                .uses
                .iter()
                .skip(name + 1)
                .all(|next| *next == Some("count"));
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
        count: u32,
        cells: &[String],
    ) -> Result<(), Problem> {
        let mut card = self.fields(list, number, cells);
        card.count = Some(count);
        let cell = |purpose: &str| unguarded(self.cell(cells, purpose));
        let mut is_set = |purpose| match fold(cell(purpose)).as_str() {
            "true" | "yes" | "y" | "x" | "1" => true,
            "false" | "no" | "n" | "0" | "" => false,
            _ => {
                let fault = format!("under `{purpose}` is neither yes nor no, so it is left out");
                list.warn_at(number, cell(purpose), &fault);
                false
            }
        };
        card.zone = match cell("zone") {
            _ if is_set("maybeboard") => Zone::Maybe,
            _ if is_set("sideboard") => Zone::Side,
            _ if is_set("commander") => Zone::Leader,
            "" => self.zone,
            zone => zone_named(zone).unwrap_or_else(|| {
                list.warn_at(number, zone, "is no zone, so the card is in the main deck");
                Zone::Main
            }),
        };
        self.tag.iter().for_each(|tag| card.add_tag(tag));
        for purpose in ["category", "secondary", "role"] {
            for (place, category) in cell(purpose).split([',', ';', '|']).enumerate() {
                apply_category(&mut card, category, place == 0 && purpose == "category");
            }
        }
        let set = cell("set").to_uppercase();
        if !set.is_empty() && !set.contains(' ') && card.printing.is_empty() {
            let finish = match fold(cell("finish")).as_str() {
                "foil" | "true" | "yes" => "*F*",
                "etched" => "*E*",
                _ => "",
            };
            let mut words = vec![set.as_str(), cell("collector"), finish];
            words.retain(|word| !word.is_empty());
            card.printing = vec![Printing::of_all(words.join(" "))];
        }
        list.name_game(cell("game"));
        if list.title.is_none() && !cell("deck").is_empty() {
            list.title = Some(cell("deck").into());
        }
        list.add(card)
    }

    /// The card of a row, without each cell that is no value for its field.
    fn fields(&self, list: &mut List, number: usize, cells: &[String]) -> Entry {
        let is_read_here = |field: &&str| !["count", "zone"].contains(field);
        let fields = self.fields.iter().copied().filter(is_read_here);
        let mut row: Vec<_> = fields
            .map(|field| (field, self.cell(cells, field)))
            .collect();
        loop {
            match Entry::from_cells(&row) {
                Ok(card) => return card,
                Err((0, _)) => return Entry::new(self.cell(cells, "name"), 1),
                Err((fault, cause)) => {
                    let (_, text) = row.remove(fault);
                    list.warn_at(number, text, &format!("is left out: {cause}"));
                }
            }
        }
    }

    /// Whether the `ID` column only numbers the rows, so that a pool would take it for other cards.
    fn ids_count_rows(&self, rows: &[(usize, Vec<String>)]) -> bool {
        let ids = rows.iter().map(|(_, cells)| self.cell(cells, "id"));
        let mut numbered = ids.filter(|id| !id.is_empty()).zip(1..);
        !self.header.is_our_own() && numbered.all(|(id, row)| parse_count(id) == Some(row))
    }

    /// The names of the columns that hold something and are not read.
    fn ignored(&self, rows: &[(usize, Vec<String>)]) -> Vec<String> {
        let mut ignored = Vec::new();
        for (column, (name, purpose)) in self.header.names.iter().zip(&self.header.uses).enumerate()
        {
            let is_read =
                purpose.is_some_and(|purpose| purpose != "id" || self.fields.contains(&"id"));
            let is_filled = |(_, cells): &(usize, Vec<String>)| {
                cells
                    .get(self.shift + column)
                    .is_some_and(|cell| !cell.is_empty())
            };
            if !is_read && !name.is_empty() && rows.iter().any(is_filled) {
                ignored.push(format!("`{name}`"));
            }
        }
        ignored
    }
}
