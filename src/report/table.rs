//! Rows and columns, aligned for a terminal or quoted for a spreadsheet.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use crate::syntax::{inert_cell, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Cells that a spreadsheet gets in other words, by row and column. The headings are row 0.
    spelt_out: BTreeMap<(usize, usize), String>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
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
            (
                width.unwrap_or(0),
                self.rows.iter().all(|row| is_figure(&row[column])),
            )
        };
        let columns: Vec<(usize, bool)> = (0..self.headings.len()).map(layout).collect();
        let pad = |(cell, &(width, to_the_right)): (&String, &(usize, bool))| {
            let cell = printable(cell);
            let gap = " ".repeat(width.saturating_sub(cell.width()));
            if to_the_right {
                gap + &cell
            } else {
                cell.into_owned() + &gap
            }
        };
        all()
            .map(|row| {
                row.iter()
                    .zip(&columns)
                    .map(pad)
                    .collect::<Vec<_>>()
                    .join("  ")
                    .trim_end()
                    .to_owned()
            })
            .collect()
    }

    pub fn to_text(&self) -> String {
        self.lines().into_iter().map(|line| line + "\n").collect()
    }

    /// For a cell of the last row, or a heading, that is only clear from what stands around it.
    pub fn spell_out(&mut self, column: usize, cell: String) {
        self.spelt_out.insert((self.rows.len(), column), cell);
    }

    fn is_chart(&self, column: usize) -> bool {
        self.headings[column].is_empty()
            && !self
                .rows
                .iter()
                .any(|row| row[column].contains(char::is_alphanumeric))
    }

    /// Percentages become shares from 0 to 1 and a margin gets a column of its own, so that all are numbers.
    pub fn to_csv(&self) -> String {
        let (mut columns, mut scale) = (Vec::<Vec<String>>::new(), 1.0);
        for (column, heading) in self
            .headings
            .iter()
            .enumerate()
            .filter(|(column, _)| !self.is_chart(*column))
        {
            let cell = |(row, cells): (usize, &'_ Vec<String>)| {
                self.spelt_out
                    .get(&(row + 1, column))
                    .unwrap_or(&cells[column])
                    .clone()
            };
            let cells: Vec<String> = self.rows.iter().enumerate().map(cell).collect();
            let split = cells.iter().map(|cell| {
                cell.split_once(" ±")
                    .filter(|_| is_figure(cell))
                    .unwrap_or((cell, ""))
            });
            let (values, mut margins): (Vec<&str>, Vec<&str>) = split.unzip();
            if heading == "±" && column > 0 {
                margins = values;
            } else {
                let is_percent = values.iter().all(|value| is_figure(value))
                    && values.iter().any(|value| value.ends_with('%'));
                scale = if is_percent { 0.01 } else { 1.0 };
                let share = |value: &str| match value {
                    ">99.9%" if is_percent => "0.9995".into(),
                    "<0.1%" if is_percent => "0.0005".into(),
                    "-" => String::new(),
                    _ => value
                        .strip_suffix('%')
                        .filter(|_| is_percent)
                        .map_or(value.into(), |points| scaled(points, scale)),
                };
                columns.push(
                    std::iter::once(self.spelt_out.get(&(0, column)).unwrap_or(heading).clone())
                        .chain(values.into_iter().map(share))
                        .collect(),
                );
            }
            if heading == "±" || margins.iter().any(|margin| !margin.is_empty()) {
                let name = format!(
                    "{} margin",
                    columns.last().map_or("", |figures| &figures[0])
                );
                columns.push(
                    std::iter::once(name)
                        .chain(margins.iter().map(|margin| scaled(margin, scale)))
                        .collect(),
                );
            }
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..=self.rows.len() {
            // Writing equally long rows to memory cannot fail.
            let _ = writer.write_record(columns.iter().map(|column| inert_cell(&column[row])));
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

fn scaled(number: &str, scale: f64) -> String {
    number
        .parse::<f64>()
        .ok()
        .filter(|_| scale != 1.0)
        .map_or(number.into(), |number| format!("{:.3}", number * scale))
}

fn is_figure(cell: &str) -> bool {
    cell.chars()
        .all(|c| c.is_ascii_digit() || " .,%±+-<>/".contains(c))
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
            [
                "card                change",
                "=cmd|' /C calc'!A0    -1.5",
                "稲妻\\u{1b}           +10.0"
            ]
        );
    }

    #[test]
    fn a_spreadsheet_gets_margins_in_their_own_column() {
        let mut table = Table::new(["deck", "wins"]);
        table.row(["More ±", "43.0% ±9.5"]);
        table.row(["Exact", "50.0%"]);
        assert_eq!(
            table.to_csv(),
            "deck,wins,wins margin\nMore ±,0.430,0.095\nExact,0.500,\n"
        );
    }

    #[test]
    fn a_spreadsheet_runs_no_cell() {
        assert_eq!(
            table().to_csv(),
            "card,change\n'=cmd|' /C calc'!A0,-1.5\n稲妻\\u{1b},+10.0\n"
        );
    }
}
