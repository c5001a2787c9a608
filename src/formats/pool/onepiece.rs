//! Punk Records' cards of One Piece.

use super::facts::{Facts, Found, key};
use super::stream::Record;
use crate::deck::Zone;

/// What is left of the web pages that the text was taken from.
const MARKUP: [(&str, &str); 6] = [
    ("<br>", "\n"),
    ("</slash>", ""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&amp;", "&"),
];
const KEYWORDS: [&str; 5] = [
    "[Blocker]",
    "[Rush]",
    "[Double Attack]",
    "[Banish]",
    "[Trigger]",
];

pub fn card(record: &Record) -> Option<Found> {
    // Other artwork has the same number, and a mark after it.
    let (number, artwork) = record
        .text("id")
        .split_once('_')
        .unwrap_or((record.text("id"), ""));
    let kind = record.text("category").to_lowercase();
    if number.is_empty() || kind == "don" {
        return None;
    }
    let mut facts = Facts::named(&plain(record.text("name")));
    facts.entry.id = Some(number.into());
    if kind == "leader" {
        facts.entry.zone = Zone::Leader;
        // A leader's life stands where other cards have their cost.
        facts.take_numbers(record, &[("life", "cost")]);
    } else {
        facts.entry.add_tag(&kind);
        facts.entry.cost = Some(record.number("cost").unwrap_or(0).to_string());
        let counter = record.number("counter").unwrap_or(0);
        facts.numbers.push(("counter".into(), counter));
        if counter > 0 {
            facts.entry.add_tag("counter");
        }
    }
    facts.take_numbers(record, &[("power", "power")]);
    let words = |key| record.words(key).map(plain).collect::<Vec<_>>();
    let [colours, types, attributes] = ["colors", "types", "attributes"].map(words);
    for word in colours.iter().chain(&types).chain(&attributes) {
        facts.add_trait(word);
    }
    if colours.len() > 1 {
        facts.add_trait("multicolored");
    }
    let parts = ["effect", "trigger"].map(|key| record.text(key));
    let text = plain(
        &parts
            .map(|part| if part == "-" { "" } else { part })
            .join("\n"),
    );
    for keyword in KEYWORDS {
        if text.lines().any(|line| line.starts_with(keyword)) {
            facts.add_trait(keyword.trim_matches(['[', ']']));
        }
    }
    let category = record.text("category");
    facts.print(
        &format!("{} {category} — {}", colours.join("/"), types.join("/")),
        &text,
    );
    Some(Found {
        aliases: vec![key::id(number)],
        among_namesakes: Some(key::name(number)),
        rank: u32::from(artwork.is_empty()),
        ..Found::new(facts)
    })
}

fn plain(text: &str) -> String {
    let mut text = text.to_owned();
    for (markup, meant) in MARKUP {
        text = text.replace(markup, meant);
    }
    text
}
