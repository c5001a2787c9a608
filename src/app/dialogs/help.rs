//! The help, what a figure means, and the notes on a deck.

use crate::app::action::{Action, Pane};
use crate::app::command::{Command, Meaning};
use crate::app::key::Key;
use crate::app::keys::BINDINGS;
use crate::app::model::Model;
use crate::app::widgets::{Paragraph, Sheet};
use crate::deck::{Pays, Rules};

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

type InGame = fn(&Rules) -> bool;
const ANY: InGame = |_| true;
const DICE: InGame = |rules| rules.pays == Pays::Dice;
const LANDS: InGame = |rules| rules.pays == Pays::Lands;
const DUELS: InGame = |rules| rules.combat;

/// Each sign, the games and the panes that show it (any pane, if none is named), and what it means.
#[rustfmt::skip]
const SIGNS: &[(&str, InGame, &[Pane], &str)] = &[
    ("45.4% ±0.3", ANY, &[], "Sampled, with its 95% margin; any other figure is exact"),
    ("▲2.1 ▼0.4", ANY, &[], "The change since the deck was opened or pinned"),
    ("◆ * ● !", ANY, &[Pane::Deck], "The leader; a key card; marked; over the copy limit"),
    ("★", DICE, &[Pane::Deck], "In the First Five"),
    ("✓ ~ ?", ANY, &[Pane::Deck], "Its text is played in full; in part; is unknown"),
    ("1UU →UR", LANDS, &[Pane::Deck], "It costs one and two blue; it makes blue or red"),
    ("3/2", DUELS, &[Pane::Deck], "A minion's attack and health"),
    ("nat NAT +1", DICE, &[Pane::Deck, Pane::Game], "It costs a class symbol; a power symbol; any one die"),
    ("↻", DICE, &[Pane::Deck, Pane::Game], "What using the card costs, each round"),
    ("▁▄▇█", ANY, &[Pane::Odds], "The chance turn by turn. A level line means that it never changes"),
    ("open set free", DICE, &[Pane::Dice], "Dice left after the upkeep; those that round 1 needs; the rest"),
    ("overdrawn", DICE, &[Pane::Dice], "The chance that a hand asks for more of the type than its open dice"),
    ("★ ● ○", DICE, &[Pane::Game], "On a die: its power, class or basic face"),
    ("✓ !", DICE, &[Pane::Game], "Under a die: spent; left over while a card is dead"),
    ("✗", DICE, &[Pane::Game], "The dice cannot pay for this card"),
    ("3/2! zz", DUELS, &[Pane::Game], "On a minion: damaged; cannot attack yet"),
    ("T C S", DUELS, &[Pane::Game], "On a minion: its keywords, by their first letters"),
    ("!61.0% [48]", DUELS, &[Pane::Lab, Pane::Meta], "A match outside 40 to 60%; one inside"),
];

fn signs(model: &Model, is_wanted: impl Fn(&[Pane]) -> bool) -> Vec<Paragraph> {
    let mut signs = Vec::new();
    for &(sign, in_game, panes, means) in SIGNS {
        if in_game(&model.deck().rules) && is_wanted(panes) {
            signs.push((sign, means));
        }
    }
    section("Signs", &signs)
}

/// A row for each of these actions that applies to this game.
fn keys_for(model: &Model, heading: &str, actions: &[Action]) -> Vec<Paragraph> {
    let mut rows = vec![Paragraph::Heading(heading.into())];
    for &action in actions.iter().filter(|&&action| model.applies(action)) {
        if let Some((binding, keys)) = model.settings.keymap.find(action) {
            let mut names: Vec<String> = keys.iter().map(Key::to_string).collect();
            names.extend(keys.is_empty().then(|| model.key(action)));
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

/// Ten keys for the focused pane, from what its footer offers, and then all the others.
pub fn keys(model: &Model, offers: Vec<Action>) -> Command {
    use Action::{Explain, NextPane, Open, Palette, Quit, Save, Undo, Zoom};
    let mut first = Vec::new();
    for action in offers
        .into_iter()
        .take(7)
        .chain([Explain, NextPane, Undo, Open, Save, Zoom, Palette, Quit])
    {
        if first.len() < 10 && model.applies(action) && !first.contains(&action) {
            first.push(action);
        }
    }
    let keys_of = |pane: Option<Pane>| {
        let mut actions: Vec<_> = BINDINGS.iter().map(|binding| binding.action).collect();
        actions.retain(|action| action.pane() == pane && !first.contains(action));
        keys_for(model, pane.map_or("Everywhere", Pane::name), &actions)
    };
    let mut sections = vec![
        keys_for(model, "Start here", &first),
        keys_of(Some(model.focus)),
        keys_of(None),
        signs(model, |_| true),
    ];
    let place = if model.focus == Pane::Odds { 2 } else { 4 };
    sections.insert(place, section("Questions", &QUESTIONS));
    for pane in Pane::ALL.into_iter().filter(|&pane| pane != model.focus) {
        sections.push(keys_of(Some(pane)));
    }
    Sheet::show("Help", sections.concat())
}

pub fn explain(model: &Model, meaning: Option<Meaning>) -> Command {
    let (mut rows, title) = (
        Vec::new(),
        meaning.as_ref().map_or("Signs", |known| known.title),
    );
    if let Some(meaning) = meaning {
        rows.extend(meaning.now.into_iter().map(Paragraph::Text));
        for (heading, text) in [
            ("What it means", meaning.means),
            ("How it is worked out", meaning.method),
            ("What it assumes", meaning.assumes),
        ] {
            rows.extend([
                Paragraph::Heading(heading.into()),
                Paragraph::Text(text.into()),
            ]);
        }
    }
    rows.extend(signs(model, |panes| {
        panes.is_empty() || panes.contains(&model.focus)
    }));
    Sheet::show(title, rows)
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
