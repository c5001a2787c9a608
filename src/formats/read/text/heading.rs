//! Lines that head a zone or a group of cards, in the languages of the clients.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::count::leading_count;
use crate::deck::Zone;
use crate::formats::read::lines::parse_count;
use crate::formats::signs::{Clues, SIGNS};
use crate::syntax::fold;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Zone(Zone),
    Companion,
    Dice,
    /// A pile that is never drawn and has no copy limit: tokens, planes, equipment.
    Apart,
    /// Arena's `About` and Forge's `[metadata]`.
    About,
    /// The size of the whole deck.
    Total,
    /// A group whose name is a tag.
    Group(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub topic: Topic,
    /// How many cards it says will follow.
    pub count: Option<u32>,
    /// The game that the word belongs to.
    pub game: Option<&'static str>,
}

impl Topic {
    /// From a key of the table of signs.
    fn meant_by(key: &str) -> Self {
        match key {
            "companion" => Self::Companion,
            "dice" => Self::Dice,
            "apart" => Self::Apart,
            "about" => Self::About,
            "total" => Self::Total,
            _ => Zone::parse(key).map_or_else(|_| Self::Group(key.into()), Self::Zone),
        }
    }
}

/// A word's topic, and the game that it is a sign of.
type Meaning = (Topic, Option<&'static str>);

fn look_up(word: &str) -> Option<&'static Meaning> {
    let key_of = |word: &str| fold(word).replace(['-', '_'], "");
    static WORDS: OnceLock<FxHashMap<String, Meaning>> = OnceLock::new();
    let words = WORDS.get_or_init(|| {
        let games = SIGNS.games.iter();
        let own = games.map(|game| (Some(game.name.as_str()), &game.headings));
        let mut all = FxHashMap::default();
        for (game, headings) in own.chain([(None, &SIGNS.headings)]) {
            for (meaning, words) in headings {
                let entry = |word: &String| (key_of(word), (Topic::meant_by(meaning), game));
                all.extend(words.iter().map(entry));
            }
        }
        all
    });
    let key = key_of(word);
    words
        .get(&key)
        .or_else(|| words.get(key.strip_suffix('s')?))
}

/// `Sideboard cards`, `Sideboard (BO3)`.
fn zone_with_remark(words: &str) -> Option<&'static Meaning> {
    let bracketed = words
        .strip_suffix(')')
        .and_then(|rest| rest.split_once(" ("))
        .map(|(word, _)| word);
    let before_cards = words
        .rsplit_once(' ')
        .filter(|(_, last)| fold(last) == "cards")
        .map(|(word, _)| word);
    look_up(bracketed.or(before_cards)?).filter(|(topic, _)| matches!(topic, Topic::Zone(_)))
}

/// The zone that a word names, in a key, an attribute or a cell.
pub fn zone_named(word: &str) -> Option<Zone> {
    Heading::of(look_up(word)?.0.clone()).zone()
}

pub fn is_total(word: &str) -> bool {
    look_up(word.trim_end_matches(':')).is_some_and(|(topic, _)| *topic == Topic::Total)
}

impl Heading {
    pub fn of(topic: Topic) -> Self {
        Self {
            topic,
            count: None,
            game: None,
        }
    }

    /// Adds to a list's clues what the heading says of its game.
    pub fn note_in(&self, clues: &mut Clues) {
        clues.headings.extend(self.game);
    }

    /// The zone of the cards of this group, in a game that never draws them.
    pub fn pile(&self) -> Option<Zone> {
        let tag = self.tag()?;
        let mut games = SIGNS.games.iter();
        games.find_map(|game| game.piles.get(&tag).copied())
    }

    /// A heading whose word is in the vocabulary.
    pub fn known(line: &str) -> Option<Self> {
        let (word, count) = split(line);
        let (topic, game) = look_up(word).or_else(|| zone_with_remark(word))?.clone();
        // `60 cards` is a total, and `Cards (30):` heads the deck.
        let is_total = fold(word) == "cards" && leading_count(undecorated(line)).is_some();
        Some(Self {
            topic: if is_total { Topic::Total } else { topic },
            count,
            game,
        })
    }

    /// Any line as the heading of a group.
    pub fn group(line: &str) -> Self {
        let (word, count) = split(line);
        Self {
            topic: Topic::Group(word.to_owned()),
            count,
            game: None,
        }
    }

    pub fn zone(&self) -> Option<Zone> {
        match self.topic {
            Topic::Zone(zone) => Some(zone),
            Topic::Companion => Some(Zone::Side),
            Topic::Apart => Some(Zone::Extra),
            _ => None,
        }
    }

    pub fn tag(&self) -> Option<String> {
        match &self.topic {
            Topic::Group(tag) => Some(tag.clone()),
            _ => None,
        }
    }
}

pub fn undecorated(line: &str) -> &str {
    let line = line.trim_matches([' ', '\t', '#', '/', '*', '=', '-', '_', '~', '!', ':', '：']);
    line.strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(line)
}

/// The word and the count of `Lands (25)`, `Cards (30 / 30):`, `Trainer: 15` or `// 6 Artifact`.
pub fn split(line: &str) -> (&str, Option<u32>) {
    let line = undecorated(line);
    let bracketed = line
        .strip_suffix([')', ']'])
        .and_then(|rest| rest.rsplit_once(['(', '[']));
    let bracketed =
        bracketed.map(|(word, inside)| (word, inside.split(['/', ' ']).next().unwrap_or_default()));
    let trailing = bracketed.or_else(|| line.rsplit_once([' ', '\t', ':']));
    match (
        leading_count(line),
        trailing.and_then(|(word, count)| Some((word, parse_count(count)?))),
    ) {
        (Some((count, word)), _) | (None, Some((word, count))) => (
            word.trim_matches([' ', '\t', ':', '-', '–', '—', '*', ',']),
            Some(count),
        ),
        (None, None) => (line, None),
    }
}
