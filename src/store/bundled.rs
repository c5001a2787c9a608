//! The files of `decks/`, compiled in.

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
    "market"
];

/// Card sets and rules files that bundled decks name.
const SHARED: &[(&str, &str)] = bundle!["hs-cards", "forge-rules", "market-rules"];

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
    game.is_some_and(|name| Game::preset(&name).is_ok_and(|game| game.rules.combat))
}

/// The name under which the file at `path` is bundled.
pub fn shared_name(path: &str) -> Option<&'static str> {
    SHARED
        .iter()
        .map(|(name, _)| *name)
        .find(|name| path.strip_suffix(".toml") == Some(name))
}

/// The text of a file that a bundled deck names, by the path that the deck gives.
pub fn shared(path: &str) -> Option<&'static str> {
    SHARED
        .iter()
        .find(|(name, _)| path.strip_suffix(".toml") == Some(name))
        .map(|(_, text)| *text)
}
