//! The help, and the notes on a deck.

use crate::app::action::Pane;
use crate::app::command::Command;
use crate::app::key::Key;
use crate::app::model::Model;
use crate::app::widgets::{Paragraph, Sheet};

const QUESTIONS: [(&str, &str); 14] = [
    ("burn", "At least one card with this tag has been seen"),
    (
        "\"Lightning Bolt\" >= 2",
        "A card by name; compare with >= <= > < = !=",
    ),
    ("land = 2..4", "A range, both ends included"),
    ("3 land and (burn or not draw)", "`3 land` is `land >= 3`"),
    (
        "[creature and cost <= 2]",
        "Square brackets describe one card",
    ),
    ("[land or rock] >= 3", "Three cards that are either"),
    ("2 of (a, b, c >= 2)", "At least two of the conditions"),
    ("combo(a, b, 2 c)", "A different card for each slot"),
    ("names(starter) >= 2", "Different names, not copies"),
    ("pay({1}{U}{U})", "The lands can pay; also pay(\"Opt\")"),
    (
        "a by turn 1 and b by turn 3",
        "A time covers the terms before it",
    ),
    ("land >= 2 in opener", "The kept opening hand"),
    ("\"Rare Candy\" in prizes", "The cards set aside"),
    ("source >= 2 given land >= 3", "A conditional chance"),
];

const SIGNS: [(&str, &str); 11] = [
    (
        "45.4% ±0.3",
        "Sampled, with its 95% margin; any other figure is exact",
    ),
    (
        "▲2.1 ▼0.4",
        "The change since the deck was opened or pinned",
    ),
    (
        "◆ ★ * !",
        "The leader; in the First Five; a key card; over the copy limit",
    ),
    (
        "nat NAT +1 ↻",
        "A class symbol; a power symbol; basics; the cost of using a card",
    ),
    (
        "3 ill 16/7 !",
        "Three illusion dice, 16 costs, capacity 7: overloaded",
    ),
    (
        "open set free",
        "Dice left after the upkeep; those that round 1 needs; the rest",
    ),
    ("★ ● ○", "On a die: its power, class or basic face"),
    ("✓ !", "Under a die: spent; stranded while a card is dead"),
    ("3/2! zz", "On a minion: damaged; cannot attack yet"),
    ("T C S", "On a minion: its keywords, by their first letters"),
    ("!61.0%", "In Meta: a match outside 40 to 60"),
];

fn keys_of(model: &Model, pane: Option<Pane>) -> Vec<Paragraph> {
    let mut rows = vec![Paragraph::Heading(
        pane.map_or("Everywhere", Pane::name).into(),
    )];
    for (binding, keys) in model.settings.keymap.iter() {
        if binding.action.pane() == pane {
            let mut names: Vec<String> = keys.iter().map(Key::to_string).collect();
            names.extend(keys.is_empty().then(|| model.key(binding.action)));
            rows.push(Paragraph::Pair(names.join(" "), binding.about.into()));
        }
    }
    rows
}

fn section(heading: &str, pairs: &[(&str, &str)]) -> Vec<Paragraph> {
    let mut rows = vec![Paragraph::Heading(heading.into())];
    for &(text, meaning) in pairs {
        rows.push(Paragraph::Pair(text.into(), meaning.into()));
    }
    rows
}

/// The focused pane's keys first, since those are what the user is most likely after.
pub fn keys(model: &Model) -> Command {
    let mut sections = vec![
        keys_of(model, Some(model.focus)),
        keys_of(model, None),
        section("Signs", &SIGNS),
    ];
    let place = if model.focus == Pane::Odds { 1 } else { 3 };
    sections.insert(place, section("Questions", &QUESTIONS));
    for pane in Pane::ALL.into_iter().filter(|&pane| pane != model.focus) {
        sections.push(keys_of(model, Some(pane)));
    }
    Sheet::show("Help", sections.concat())
}

pub fn notes(model: &Model) -> Command {
    let mut warnings = model.warnings();
    if warnings.is_empty() {
        warnings.push("Nothing is wrong with it.".into());
    }
    let mut rows = vec![Paragraph::Heading("This deck".into())];
    rows.extend(warnings.into_iter().map(Paragraph::Text));
    if let Some(notice) = &model.last_notice {
        rows.push(Paragraph::Heading("The last message".into()));
        rows.extend(notice.lines.iter().cloned().map(Paragraph::Text));
    }
    Sheet::show("Notes", rows)
}
