//! From a table's meaning to lines of the card language.
//!
//! A meaning is lines with `;` between them, in which steps and prices may be empty. A step that
//! starts with `@` is a price of its line, or of the card where the line has no `:`.
//! A line that starts with `requires`, `all` or `is` says something of the whole card.

use super::words::ITSELF;
use crate::syntax::effect::{Effect, Price};
use crate::syntax::selector::{Selector, write_name};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    pub effects: Vec<String>,
    pub requires: Vec<String>,
    /// Prices of every line of the card.
    pub shared: Vec<String>,
    pub traits: Vec<String>,
}

impl Lines {
    /// `None` unless the card language can say all of it.
    pub fn new(meaning: &str, card_name: &str) -> Option<Self> {
        let mut lines = Self::default();
        for line in meaning.split(';').map(str::trim) {
            lines.add(line);
        }
        for line in lines.effects.iter_mut().chain(&mut lines.requires) {
            *line = tidy(&line.replace(ITSELF, &write_name(card_name)));
        }
        let effects = lines.effects.iter().all(|line| Effect::parse(line).is_ok());
        let prices = lines.requires.iter().all(|line| Price::parse(line).is_ok());
        (effects && prices).then_some(lines)
    }

    fn add(&mut self, line: &str) {
        if let Some(prices) = line.strip_prefix("requires") {
            return self.requires.extend(items(prices).map(String::from));
        } else if let Some(prices) = line.strip_prefix("all ") {
            return self.shared.push(prices.into());
        } else if let Some(word) = line.strip_prefix("is ") {
            return self.traits.push(word.into());
        }
        let (header, body) = line.split_once(':').unwrap_or(("", line));
        let mut prices: Vec<&str> = items(header).collect();
        let mut steps = Vec::new();
        for item in items(body) {
            match item.strip_prefix('@') {
                Some(price) if prices.contains(&price) => {}
                Some(price) => prices.push(price),
                None => steps.push(item),
            }
        }
        if steps.len() > 1 {
            steps.retain(|&step| step != "nothing");
        }
        let steps = steps.join(", ");
        if header.is_empty() {
            self.requires.extend(prices.into_iter().map(String::from));
            self.effects.extend((!steps.is_empty()).then_some(steps));
        } else if !steps.is_empty() {
            self.effects.push(format!("{}: {steps}", prices.join(", ")));
        }
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// With single spaces, and no brackets that a person would leave out.
fn tidy(line: &str) -> String {
    let mut tidy = String::new();
    let mut rest = line;
    while let Some((start, end)) = rest
        .find('[')
        .zip(rest.find(']'))
        .filter(|(start, end)| start < end)
    {
        let cards = &rest[start..=end];
        tidy += &rest[..start];
        let narrows_a_target = ["minion ", "minions ", "this "]
            .iter()
            .any(|noun| tidy.ends_with(noun));
        match Selector::parse(cards) {
            Ok(parsed) if !narrows_a_target => tidy += &parsed.to_string(),
            _ => tidy += cards,
        }
        rest = &rest[end + 1..];
    }
    let tidy = (tidy + rest).replace('≥', ">=").replace('≤', "<=");
    tidy.split_whitespace().collect::<Vec<_>>().join(" ")
}
