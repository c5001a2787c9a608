//! Rows and columns of cells, aligned for a terminal or quoted for a spreadsheet.

use unicode_width::UnicodeWidthStr;

use super::Cell;
use crate::syntax::{inert_cell, printable};

/// The columns that text keeps within, where it can.
const SCREEN: usize = 78;
const GAP: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub headings: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    /// If above 0, a table too wide for the screen comes in parts that each repeat this many columns.
    keys: usize,
}

/// A column as it is shown. The heading is its first entry.
pub struct Column {
    /// Each entry's value and its margin, safe for a terminal.
    pub entries: Vec<[String; 2]>,
    pub is_words: bool,
    pub width: usize,
    /// The part of the width that is kept for margins, so that the values line up.
    pub margin_width: usize,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Lets text break the table into parts, each with the first `keys` columns.
    #[must_use]
    pub fn keyed(self, keys: usize) -> Self {
        Self { keys, ..self }
    }

    /// Adds a row; cells beyond the headings are dropped and missing ones are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        let mut row: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        row.resize(self.headings.len(), "".into());
        self.rows.push(row);
    }

    /// Only the columns with these headings, in this order.
    #[must_use]
    pub fn pick(&self, headings: &[&str]) -> Self {
        let find = |wanted: &&str| {
            self.headings
                .iter()
                .position(|heading| heading.value() == *wanted)
        };
        let columns: Vec<usize> = headings.iter().filter_map(find).collect();
        let picked = |row: &Vec<Cell>| columns.iter().map(|&column| row[column].clone()).collect();
        Self {
            headings: picked(&self.headings),
            rows: self.rows.iter().map(picked).collect(),
            keys: 0,
        }
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().map(move |row| &row[column])
    }

    pub fn columns(&self) -> Vec<Column> {
        let columns = 0..self.headings.len();
        columns.map(|column| self.column(column)).collect()
    }

    fn column(&self, column: usize) -> Column {
        let cells = std::iter::once(&self.headings[column]).chain(self.cells(column));
        let entries: Vec<[String; 2]> = cells
            .map(|cell| [printable(&cell.value()).into_owned(), cell.margin()])
            .collect();
        // One endless name must not push every other row off the screen.
        let widest = |part: usize| {
            let widths = entries[1..].iter().map(|entry| entry[part].width());
            widths.filter(|&width| width <= SCREEN).max().unwrap_or(0)
        };
        let margin_width = widest(1) + usize::from(widest(1) > 0);
        Column {
            is_words: self.cells(column).any(Cell::is_words),
            width: (widest(0) + margin_width).max(entries[0][0].width()),
            margin_width,
            entries,
        }
    }

    pub fn to_text(&self) -> String {
        let columns = self.columns();
        let (keys, rest) = columns.split_at(self.keys);
        let mut parts: Vec<Vec<&Column>> = vec![keys.iter().collect()];
        for column in rest {
            let last = parts.len() - 1;
            let used: usize = parts[last].iter().map(|column| column.width + GAP).sum();
            if self.keys > 0 && parts[last].len() > self.keys && used + column.width > SCREEN {
                parts.push(keys.iter().chain([column]).collect());
            } else {
                parts[last].push(column);
            }
        }
        let mut text = Vec::new();
        for part in parts {
            for row in 0..=self.rows.len() {
                let cells: Vec<String> = part.iter().map(|column| column.padded(row)).collect();
                text.push(cells.join(&" ".repeat(GAP)).trim_end().to_owned());
            }
            text.push(String::new());
        }
        text.join("\n")
    }

    /// Chances run from 0 to 1, and margins get columns of their own, so that all are numbers.
    pub fn to_csv(&self) -> String {
        let mut records = vec![Vec::new(); self.rows.len() + 1];
        for (column, heading) in self.headings.iter().enumerate() {
            if matches!(heading, Cell::Drawing(_)) {
                continue;
            }
            let has_margins = self.cells(column).any(|cell| cell.sheet_margin().is_some());
            records[0].push(heading.sheet_value());
            records[0].extend(has_margins.then(|| heading.sheet_value() + " margin"));
            for (record, cell) in records[1..].iter_mut().zip(self.cells(column)) {
                record.push(cell.sheet_value());
                record.extend(has_margins.then(|| cell.sheet_margin().unwrap_or_default()));
            }
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        for record in records {
            // Writing equally long rows to memory cannot fail.
            let _ = writer.write_record(record.iter().map(|cell| inert_cell(cell)));
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

impl Column {
    /// The spaces before an entry. A heading stands over the values, if it is short enough.
    pub fn indent(&self, entry: usize) -> usize {
        if self.is_words {
            return 0;
        }
        self.width
            .saturating_sub(self.margin_width)
            .saturating_sub(self.entries[entry][0].width())
    }

    pub fn drop_margins(&mut self) {
        self.width = (self.width - self.margin_width).max(self.entries[0][0].width());
        self.margin_width = 0;
        for [_, margin] in &mut self.entries {
            margin.clear();
        }
    }

    fn padded(&self, entry: usize) -> String {
        let [value, margin] = &self.entries[entry];
        let text = format!("{}{value} {margin}", " ".repeat(self.indent(entry)));
        let text = text.trim_end();
        text.to_owned() + &" ".repeat(self.width.saturating_sub(text.width()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::cells;
    use crate::stats::Figure;

    fn table() -> Table {
        let mut table = Table::new(["card", "wins", "change"]);
        let sampled = Cell::chance(Figure::around(0.453_125, 0.125));
        table.row(cells!["=cmd|' /C calc'!A0", sampled, Cell::change(-0.015)]);
        table.row(cells!["稲妻\x1b ±", Cell::chance(0.05), Cell::Missing]);
        table
    }

    #[test]
    fn values_line_up_by_display_width() {
        assert_eq!(
            table().to_text().lines().collect::<Vec<_>>(),
            [
                "card                 wins        change",
                "=cmd|' /C calc'!A0  45.3% ±12.5    -1.5",
                "稲妻\\u{1b} ±         5.0%             -"
            ]
        );
    }

    #[test]
    fn a_spreadsheet_gets_every_digit_and_runs_no_cell() {
        assert_eq!(
            table().to_csv(),
            "card,wins,wins margin,change\n'=cmd|' /C calc'!A0,0.453125,0.125,-1.5\n稲妻\\u{1b} ±,0.05,,\n"
        );
    }

    #[test]
    fn a_wide_table_comes_in_parts_that_repeat_its_keys() {
        let mut table = Table::new(100..130).keyed(1);
        table.row(0..30);
        let text = table.to_text();
        let headings: Vec<&str> = text.lines().step_by(3).collect();
        assert!(headings[0].ends_with("115") && headings[1].starts_with("100  116"));
        assert_eq!(table.to_csv().lines().count(), 2);
    }
}
