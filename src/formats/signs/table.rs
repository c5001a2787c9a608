//! The table of signs, as `signs.toml` has it and explains it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::pattern::fits_any;
use crate::deck::Zone;

/// The words of each meaning.
pub type Headings = BTreeMap<String, Vec<String>>;
/// The least and the most. Left out, any number fits.
pub type Bounds = Option<[u32; 2]>;

pub static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    toml::from_str(include_str!("signs.toml")).expect("every test of a list reads this table")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signs {
    pub furniture: Vec<String>,
    pub finishes: Vec<String>,
    pub headings: Headings,
    pub games: Vec<Family>,
    pub shapes: Vec<Shape>,
}

/// A game with all its formats, as Magic with Commander and Limited.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Family {
    pub name: String,
    pub format: Option<String>,
    pub dialect: Dialect,
    pub headings: Headings,
    pub names: Vec<String>,
    pub marks: Vec<String>,
    pub numbers: Vec<String>,
    pub piles: BTreeMap<String, Zone>,
    pub leaders: Option<u32>,
    pub led_size: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Plain,
    /// `NAME SET NUMBER`
    Pokemon,
    /// Dice among the cards, and `ff` after the First Five.
    Ashes,
}

/// What the decks of one preset look like.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    pub game: String,
    pub of: Vec<String>,
    pub formats: Vec<String>,
    pub size: Bounds,
    pub leaders: Bounds,
    pub side: Bounds,
    pub names: Bounds,
    pub basics: Bounds,
    pub most_copies: Bounds,
    pub singleton: bool,
    pub printings: Vec<String>,
}

impl Family {
    /// `OP01-016 Nami` or `Nami (OP01-016)` as the number, without `_p1` for other art, and the name.
    pub fn split_number(&self, text: &str) -> Option<(String, String)> {
        if self.numbers.is_empty() {
            return None;
        }
        let number = |word: &str| {
            let word = word.trim_matches(['(', ')', '[', ']']);
            let plain = word.rsplit_once('_').map_or(word, |(plain, _)| plain);
            [word, plain]
                .into_iter()
                .find(|word| fits_any(&self.numbers, word))
                .map(str::to_uppercase)
        };
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let (place, id) = words
            .iter()
            .enumerate()
            .find_map(|(place, word)| Some((place, number(word)?)))?;
        words.remove(place);
        Some((id, words.join(" ")))
    }
}
