//! What a whole card comes to, with all its faces.

use super::lines::Lines;
use super::table::Table;
use crate::deck::{Face, MAX_EFFECTS, Printed};
use crate::syntax::effect::{Effect, When};

/// Layouts whose second half can be cast from the hand in place of the first.
const HALVES: [&str; 3] = ["split", "adventure", "omen"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub effects: Vec<String>,
    pub requires: Vec<String>,
    pub traits: Vec<String>,
    /// The sentences left out.
    pub unread: Vec<String>,
}

impl Reading {
    /// `None` if the text is not known. Without a table none of it is read.
    pub fn new(table: Option<&Table>, printed: &Printed) -> Option<Self> {
        let (front, others) = printed.faces.split_first()?;
        let mut reading = Self::of_face(table, front);
        for face in others {
            reading.add_face(Self::of_face(table, face), face, &printed.layout);
        }
        if reading.effects.len().max(reading.requires.len()) > MAX_EFFECTS {
            return Some(Self::none_of(&printed.text()?));
        }
        Some(reading)
    }

    fn none_of(text: &str) -> Self {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        Self {
            unread: lines.map(String::from).collect(),
            ..Self::default()
        }
    }

    fn of_face(table: Option<&Table>, face: &Face) -> Self {
        let Some(table) = table else {
            return Self::none_of(&face.text);
        };
        let (mut reading, mut shared) = (Self::default(), Vec::new());
        let prices_under = |heading| {
            let meaning = table.meaning(heading, &face.types);
            let lines = meaning.and_then(|meaning| Lines::new(&meaning, &face.name));
            lines.map(|lines| lines.requires).unwrap_or_default()
        };
        reading.requires = prices_under("type rules");
        for ability in table.read(&face.types, &face.text, &own_names(face)) {
            let Some(lines) = Lines::new(&ability.meaning, &face.name) else {
                reading.unread.push(ability.text);
                continue;
            };
            reading.effects.extend(lines.effects);
            reading.requires.extend(lines.requires);
            reading.traits.extend(lines.traits);
            shared.extend(lines.shared);
            reading.unread.extend(ability.unread);
        }
        if reading.effects.is_empty() {
            reading.requires.extend(prices_under("idle type rules"));
        }
        shared.dedup();
        for price in &shared {
            reading.charge(price);
        }
        reading.requires.dedup();
        reading.unread.dedup();
        reading
    }

    /// Makes something a price of each line, or of the card if it acts when it is played.
    fn charge(&mut self, price: &str) {
        let acts_on_play =
            |line: &String| Effect::parse(line).is_ok_and(|effect| effect.when == When::Played);
        if self.effects.iter().any(acts_on_play) {
            return self.requires.push(price.into());
        }
        for line in &mut self.effects {
            *line = line.replacen(':', &format!(", {price}:"), 1);
        }
    }

    fn add_face(&mut self, other: Self, face: &Face, layout: &str) {
        let is_plain_spell = other.effects.iter().all(|line| !line.contains(':'));
        if other.effects.is_empty() {
            self.unread.extend(other.unread);
        } else if layout == "modal_dfc" && face.types.contains("Land") {
            let back = other.effects.iter().map(|line| format!("back {line}"));
            self.effects.extend(back);
            self.unread.extend(other.unread);
        } else {
            let prices = [format!("or pay {}", face.cost)]
                .into_iter()
                .chain(other.requires);
            let line = format!(
                "{}: {}",
                prices.collect::<Vec<_>>().join(", "),
                other.effects.join(", ")
            );
            // Some halves are cast only from the graveyard, and say so in a line that is unread.
            let is_half = HALVES.contains(&layout) && is_plain_spell && other.unread.is_empty();
            let lines = Lines::new(&line, &face.name).filter(|_| is_half);
            // The card of an adventure can still be cast afterwards, which is not played.
            if lines.is_none() || layout != "split" {
                self.unread.extend(Self::none_of(&face.text).unread);
            }
            self.effects
                .extend(lines.into_iter().flat_map(|lines| lines.effects));
        }
    }
}

/// The name, and for a legend also what it is called for short.
fn own_names(face: &Face) -> Vec<&str> {
    let mut names = vec![face.name.as_str()];
    if face.types.contains("Legendary") && !face.name.starts_with("The ") {
        let short = [", ", " the ", " of ", " "].map(|joint| face.name.split_once(joint));
        names.extend(short.into_iter().flatten().next().map(|(short, _)| short));
    }
    names
}
