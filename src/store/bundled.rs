//! The files of `decks/`, compiled in.

use std::sync::Arc;

use crate::deck::{Game, Links, Text};
use crate::syntax::fold;

macro_rules! bundle {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../decks/", $name, ".toml")))),+] };
}

/// The deck that opens when none is named.
pub const DEFAULT: &str = "three-schools";

pub const DECKS: &[(&str, &str)] = bundle![
    "frost-and-mist",
    "three-schools",
    "magic",
    "commander",
    "hearthstone",
    "pokemon",
    "yugioh",
    "calculator-60",
    "calculator-40",
    "aggro",
    "control",
    "hs-aggro",
    "hs-midrange",
    "hs-control",
    "forge",
    "lorcana",
    "onepiece",
    "market",
    "lantern-ember",
    "lantern-hive",
    "lantern-tide",
    "lantern-grave",
    "lantern-stone"
];

/// Card sets and rules files that bundled decks name.
const SHARED: &[(&str, &str)] = bundle!["hs-cards", "forge-rules", "market-rules", "lantern-rules"];
const SHEETS: &[(&str, &str)] = &[(
    "lantern-cards.csv",
    include_str!("../../decks/lantern-cards.csv"),
)];

/// A spreadsheet is bundled under its whole name, and any other file without `.toml`.
pub fn file_name(name: &str) -> String {
    match Links::is_path(name) {
        true => name.to_owned(),
        false => format!("{name}.toml"),
    }
}

/// The name and text of a bundled deck.
pub fn deck(name: &str) -> Option<(&'static str, &'static str)> {
    DECKS
        .iter()
        .copied()
        .find(|(known, _)| *known == fold(name))
}

/// What a bundled deck is, from the comment on its first line.
pub fn about(text: &str) -> &str {
    text.lines()
        .next()
        .and_then(|line| line.strip_prefix("# "))
        .unwrap_or_default()
}

/// Whether a bundled deck's game has duels. Only the keys above its first table are read.
pub fn duels(text: &str) -> bool {
    let game = Links::of(&Text::new("", text.split("\n[").next().unwrap_or_default()))
        .unwrap_or_default()
        .game;
    let game = game.map(|name| match shared(&name) {
        Some(rules) => Game::read(&name, &Text::new(&name, rules)).map(Arc::new),
        None => Game::preset(&name),
    });
    game.is_some_and(|game| game.is_ok_and(|game| game.rules.combat))
}

fn shared_file(path: &str) -> Option<(&'static str, &'static str)> {
    let mut files = SHARED.iter().chain(SHEETS).copied();
    files.find(|(name, _)| file_name(name) == path)
}

/// The name under which the file at `path` is bundled.
pub fn shared_name(path: &str) -> Option<&'static str> {
    shared_file(path).map(|(name, _)| name)
}

/// The text of a file that a bundled deck names, by the path that the deck gives.
pub fn shared(path: &str) -> Option<&'static str> {
    shared_file(path).map(|(_, text)| text)
}
