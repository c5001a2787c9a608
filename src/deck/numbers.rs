//! The numbers that a game gives its cards beyond cost, attack and health.

use std::fmt;

use toml_edit::{InlineTable, Value};

use crate::syntax::fold;
use crate::syntax::selector::{Stat, write_tag};

pub const MAX_NUMBER: u32 = 1_000_000;
const MAX_NUMBERS: usize = 32;

/// A card's own numbers by name, such as a monster's level, in the order given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numbers(Vec<(String, u32)>);

impl Numbers {
    /// Reads `level 4, counter 2000`, with or without `=` or `:` before each number.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut numbers = Self::default();
        let items = text.split([',', ';']).map(str::trim);
        for item in items.filter(|item| !item.is_empty()) {
            let is_gap = |letter: char| letter.is_whitespace() || "=:".contains(letter);
            let (name, value) = item
                .rsplit_once(is_gap)
                .and_then(|(name, value)| Some((name, value.parse().ok()?)))
                .ok_or_else(|| format!("`{item}` is not a name and a number, such as `level 4`"))?;
            numbers.add(name.trim_end_matches(is_gap), value)?;
        }
        Ok(numbers)
    }

    /// Adds a number, unless a question could not name it.
    pub fn add(&mut self, name: &str, value: u32) -> Result<(), String> {
        let key = fold(name);
        let fault = if key.is_empty() || write_tag(name) != name {
            "cannot name a number; use one word, such as `level`".into()
        } else if Stat::named(&key).is_some() {
            "is a field of its own, so it does not go in `numbers`".into()
        } else if self.get(&key).is_some() {
            "is given twice".into()
        } else if value > MAX_NUMBER {
            format!("is {value}, but the limit is {MAX_NUMBER}")
        } else if self.0.len() == MAX_NUMBERS {
            format!("is one too many: a card has at most {MAX_NUMBERS} numbers")
        } else {
            self.0.push((name.to_owned(), value));
            return Ok(());
        };
        Err(format!("`{name}` {fault}"))
    }

    /// `key` must be folded already.
    pub fn get(&self, key: &str) -> Option<u32> {
        let found = self.iter().find(|(name, _)| fold(name) == key);
        found.map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes each number of `other` that is left out here.
    pub fn fill_from(&mut self, other: &Self) {
        for (name, value) in other.iter() {
            // One that is here already is refused, and so wins.
            let _ = self.add(name, value);
        }
    }

    pub fn to_value(&self) -> Value {
        let pairs = self.iter().map(|(name, value)| (name, i64::from(value)));
        InlineTable::from_iter(pairs).into()
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.iter().enumerate() {
            write!(f, "{}{name} {value}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for text in ["Level 4, coins 0", " Level=4;coins : 0, "] {
            let numbers = Numbers::parse(text).unwrap();
            assert_eq!(numbers.to_string(), "Level 4, coins 0");
            assert_eq!(numbers.get("level"), Some(4));
        }
    }

    #[test]
    fn a_number_that_no_question_could_use_is_refused() {
        for (text, cause) in [
            ("level", "a name and a number"),
            ("level -1", "a name and a number"),
            ("link rating 2", "one word"),
            ("of 2", "one word"),
            ("Cost 2", "field of its own"),
            ("a 1, A 2", "twice"),
            ("a 1000001", "limit"),
        ] {
            let found = Numbers::parse(text).unwrap_err();
            assert!(found.contains(cause), "{text}: {found}");
        }
    }
}
