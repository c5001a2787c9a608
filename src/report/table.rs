//! Rows and columns, aligned for a terminal or quoted for a spreadsheet.

use unicode_width::UnicodeWidthStr;

use crate::syntax::{inert_cell, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row; cells beyond the headings are dropped and missing ones are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<String>>) {
        let mut row: Vec<String> = cells.into_iter().map(Into::into).collect();
        row.resize(self.headings.len(), String::new());
        self.rows.push(row);
    }

    /// The headings and then each row, in aligned columns: figures to the right, words to the left.
    pub fn lines(&self) -> Vec<String> {
        const WIDEST_ALIGNED: usize = 80;
        let all = || std::iter::once(&self.headings).chain(&self.rows);
        let layout = |column: usize| {
            let width = all()
                .map(|row| printable(&row[column]).width())
                .filter(|&width| width <= WIDEST_ALIGNED)
                .max();
            (width.unwrap_or(0), self.rows.iter().all(|row| is_figure(&row[column])))
        };
        let columns: Vec<(usize, bool)> = (0..self.headings.len()).map(layout).collect();
        let pad = |(cell, &(width, to_the_right)): (&String, &(usize, bool))| {
            let cell = printable(cell);
            let gap = " ".repeat(width.saturating_sub(cell.width()));
            if to_the_right { gap + &cell } else { cell.into_owned() + &gap }
        };
        all()
            .map(|row| row.iter().zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned())
            .collect()
    }

    pub fn to_text(&self) -> String {
        self.lines().into_iter().map(|line| line + "\n").collect()
    }

    /// A figure's margin gets a column of its own, so that a spreadsheet reads both as numbers.
    pub fn to_csv(&self) -> String {
        let has_margins =
            |column: usize| self.rows.iter().any(|row| figure_and_margin(&row[column]).is_some());
        let is_split: Vec<bool> = (0..self.headings.len()).map(has_margins).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, row) in std::iter::once(&self.headings).chain(&self.rows).enumerate() {
            let cells = row.iter().zip(&is_split).flat_map(|(cell, &is_split)| {
                let (value, margin) =
                    figure_and_margin(cell).unwrap_or((cell, if index == 0 { "±" } else { "" }));
                std::iter::once(value).chain(is_split.then_some(margin))
            });
            // Writing equally long rows to memory cannot fail.
            let _ = writer.write_record(cells.map(inert_cell));
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn figure_and_margin(cell: &str) -> Option<(&str, &str)> {
    cell.split_once(" ±").filter(|_| is_figure(cell))
}

fn is_figure(cell: &str) -> bool {
    cell.chars().all(|c| c.is_ascii_digit() || " .,%±+-<>/".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        let mut table = Table::new(["card", "change"]);
        table.row(["=cmd|' /C calc'!A0", "-1.5"]);
        table.row(["稲妻\x1b", "+10.0"]);
        table
    }

    #[test]
    fn columns_align_by_display_width() {
        assert_eq!(
            table().lines(),
            ["card                change", "=cmd|' /C calc'!A0    -1.5", "稲妻\\u{1b}           +10.0"]
        );
    }

    #[test]
    fn a_spreadsheet_gets_margins_in_their_own_column() {
        let mut table = Table::new(["deck", "wins"]);
        table.row(["More ±", "43.0% ±9.5"]);
        table.row(["Exact", "50.0%"]);
        assert_eq!(table.to_csv(), "deck,wins,±\nMore ±,43.0%,9.5\nExact,50.0%,\n");
    }

    #[test]
    fn a_spreadsheet_runs_no_cell() {
        assert_eq!(table().to_csv(), "card,change\n'=cmd|' /C calc'!A0,-1.5\n稲妻\\u{1b},+10.0\n");
    }
}
