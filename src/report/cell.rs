//! One entry of a result. How a figure reads is decided here alone, for text, CSV and the panes.

use std::fmt;

use crate::stats::{Figure, percent};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// Words that are short on a screen, where their neighbours explain them, and whole in CSV.
    Short {
        shown: String,
        whole: String,
    },
    /// A bar or the like, which CSV leaves out.
    Drawing(String),
    /// A count or a setting, with all its digits.
    Number(f64),
    Figure {
        figure: Figure,
        unit: Unit,
        with_margin: bool,
    },
    /// A figure that does not exist.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1; shown as a percentage.
    Chance,
    /// A difference of chances, in percentage points.
    Change,
    /// With this many decimals.
    Decimals(usize),
    /// With at most two decimals, and no more than it needs.
    Amount,
}

/// A row of cells, from anything that converts to one.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($crate::report::Cell::from($cell)),*] };
}
pub(crate) use cells;

impl Cell {
    pub fn figure(figure: Figure, unit: Unit) -> Self {
        Self::Figure {
            figure,
            unit,
            with_margin: figure.sampled,
        }
    }

    pub fn chance(figure: impl Into<Figure>) -> Self {
        Self::figure(figure.into(), Unit::Chance)
    }

    pub fn change(figure: impl Into<Figure>) -> Self {
        Self::figure(figure.into(), Unit::Change)
    }

    pub fn mean(figure: impl Into<Figure>) -> Self {
        Self::figure(figure.into(), Unit::Decimals(2))
    }

    pub fn amount(number: f64) -> Self {
        Self::figure(number.into(), Unit::Amount)
    }

    pub fn short(shown: impl Into<String>, whole: impl Into<String>) -> Self {
        Self::Short {
            shown: shown.into(),
            whole: whole.into(),
        }
    }

    /// The figure without its margin, for where there is no room or a neighbour gives its like.
    #[must_use]
    pub fn brief(mut self) -> Self {
        if let Self::Figure { with_margin, .. } = &mut self {
            *with_margin = false;
        }
        self
    }

    /// Words line up on the left, and all else on the right.
    pub fn is_words(&self) -> bool {
        match self {
            Self::Text(text) | Self::Drawing(text) | Self::Short { shown: text, .. } => {
                !text.is_empty()
            }
            _ => false,
        }
    }

    /// All but the margin: `45.4%`.
    pub fn value(&self) -> String {
        match self {
            Self::Text(text) | Self::Drawing(text) | Self::Short { shown: text, .. } => {
                text.clone()
            }
            Self::Number(number) => number.to_string(),
            Self::Figure { figure, unit, .. } => match unit.in_place_of(*figure) {
                Some(words) => words,
                None => unit.value(figure.value),
            },
            Self::Missing => "-".into(),
        }
    }

    /// `±0.3`, or nothing.
    pub fn margin(&self) -> String {
        match *self {
            Self::Figure {
                figure,
                unit,
                with_margin: true,
            } if unit.in_place_of(figure).is_none() => unit.margin(figure.margin()),
            _ => String::new(),
        }
    }

    /// The value for a spreadsheet, at full precision.
    pub(super) fn sheet_value(&self) -> String {
        match self {
            Self::Short { whole, .. } => whole.clone(),
            Self::Figure { figure, unit, .. } => unit.in_sheet(figure.value),
            Self::Missing => String::new(),
            _ => self.value(),
        }
    }

    pub(super) fn sheet_margin(&self) -> Option<String> {
        match self {
            Self::Figure {
                figure,
                unit,
                with_margin: true,
            } => Some(unit.in_sheet(figure.margin())),
            _ => None,
        }
    }
}

impl Unit {
    fn value(self, value: f64) -> String {
        // Adding 0 turns -0 into 0.
        match self {
            Self::Chance => percent(value),
            Self::Change => format!("{:+.1}", (value * 1000.0).round() / 10.0 + 0.0),
            Self::Decimals(decimals) => format!("{value:.decimals$}"),
            Self::Amount => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
        }
    }

    /// Never shown as 0, which would claim that the figure is exact.
    fn margin(self, margin: f64) -> String {
        let (margin, decimals) = match self {
            Self::Chance | Self::Change => (margin * 100.0, 1),
            Self::Decimals(decimals) => (margin, decimals),
            Self::Amount => (margin, 2),
        };
        format!("±{:.decimals$}", margin.max(0.1f64.powi(decimals as i32)))
    }

    /// What is said where a value and a margin would mislead: that the trials are too few, or, where
    /// they all but agree, only the bound that they support.
    fn in_place_of(self, figure: Figure) -> Option<String> {
        let tenths = |chance: f64, round: fn(f64) -> f64| round(chance * 1000.0) / 10.0;
        match self {
            _ if !figure.sampled => None,
            _ if figure.margin().is_infinite() => Some("too few".into()),
            Self::Chance if figure.is_too_wide() => Some("too few".into()),
            Self::Chance if figure.value >= 0.9995 => {
                Some(format!(">{:.1}%", tenths(figure.low, f64::floor).min(99.9)))
            }
            Self::Chance if figure.value < 0.0005 => {
                Some(format!("<{:.1}%", tenths(figure.high, f64::ceil).max(0.1)))
            }
            _ => None,
        }
    }

    fn in_sheet(self, number: f64) -> String {
        match self {
            _ if !number.is_finite() => String::new(),
            Self::Change => (number * 100.0 + 0.0).to_string(),
            _ => number.to_string(),
        }
    }
}

/// The value and then its margin, if it has one: `45.4% ±0.3`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.value(), self.margin()).trim_end())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map_or(Self::Missing, Into::into)
    }
}

macro_rules! numbers_are_cells {
    ($($number:ty),*) => {$(
        impl From<$number> for Cell {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
numbers_are_cells!(u32, u64, usize, i32, i64, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainties_are_round() {
        let shown = [0.0, 1e-9, 0.809_35, 0.999_7, 1.0].map(|p| Cell::chance(p).to_string());
        assert_eq!(shown, ["0%", "<0.1%", "80.9%", ">99.9%", "100%"]);
    }

    #[test]
    fn a_sample_claims_no_more_than_it_shows() {
        let shown = |hits, trials| Cell::chance(Figure::share(hits, trials)).to_string();
        assert_eq!(shown(4_540.0, 10_000), "45.4% ±1.0");
        assert_eq!(shown(100.0, 100), ">96.3%");
        assert_eq!(shown(0.0, 100), "<3.7%");
        assert_eq!(shown(1e6, 1_000_000), ">99.9%");
        assert_eq!(shown(1.0, 1), "too few");
        assert_eq!(shown(0.0, 0), "too few");
        assert_eq!(Cell::mean(Figure::mean(3.0, 9.0, 1)).to_string(), "too few");
        let slight = Cell::change(Figure::around(-1e-5, 1e-5));
        assert_eq!(slight.to_string(), "+0.0 ±0.1");
    }
}
