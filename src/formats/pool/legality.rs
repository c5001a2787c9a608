//! What only a pool can tell of a deck's faults.

use rustc_hash::FxHashMap;

use super::facts::{Facts, key};
use crate::deck::{Entry, MAX_CARDS, Printed, Zone};

/// The wordings by which a card lifts its own copy limit. A number follows those that end in a space.
const LIFTED_LIMITS: [&str; 6] = [
    "a deck can have any number of cards named",
    "a deck can have up to ",
    "you may have any number of this card in your deck",
    "you may have as many of this card in your deck",
    "you may have any number of cards named",
    "you may have up to ",
];
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten";

/// The copy limit that a card's text gives it.
pub fn own_copy_limit(printed: &Printed) -> Option<u32> {
    let text = printed.faces.first()?.text.to_lowercase();
    LIFTED_LIMITS.iter().find_map(|wording| {
        let (_, rest) = text.split_once(wording)?;
        if !wording.ends_with(' ') {
            return Some(MAX_CARDS);
        }
        let (number, rest) = rest.split_once(' ')?;
        let spelt = NUMBER_WORDS
            .split(' ')
            .zip(0..)
            .find(|(word, _)| *word == number);
        let number = spelt.map(|(_, number)| number).or(number.parse().ok())?;
        let is_of_itself = rest.starts_with("cards named") || rest.starts_with("copies of");
        is_of_itself.then_some(number.min(MAX_CARDS))
    })
}

/// `known` holds the facts of each entry.
pub fn breaches(entries: &[Entry], known: &[Option<Facts>]) -> Vec<String> {
    let is_played = |entry: &Entry| entry.zone != Zone::Maybe && entry.count() > 0;
    let played = entries
        .iter()
        .zip(known)
        .filter(|(entry, _)| is_played(entry));
    let played: Vec<(&Entry, &Facts)> = played
        .filter_map(|(entry, facts)| Some((entry, facts.as_ref()?)))
        .collect();
    let leader = played.iter().find(|(entry, _)| entry.zone == Zone::Leader);
    let leader = leader.map(|(_, facts)| facts.entry.name.as_str());

    let mut spellings = FxHashMap::default();
    let mut warnings = Vec::new();
    for (entry, facts) in played {
        let (name, owner) = (&entry.name, &facts.owner);
        if let Some(leader) = leader
            && !owner.is_empty()
            && key::name(owner) != key::name(leader)
        {
            warnings.push(format!(
                "{name} is only for {owner}, and {leader} leads this deck"
            ));
        }
        if entry.zone == Zone::Main && facts.entry.zone != Zone::Main {
            warnings.push(format!(
                "{name} is in the main deck, but belongs in the {} zone",
                facts.entry.zone.name()
            ));
        }
        let first = *spellings
            .entry((entry.zone, &facts.entry.name))
            .or_insert(entry);
        if entry.zone != Zone::Leader && first.identity().1 != entry.identity().1 {
            warnings.push(format!(
                "{} and {name} are one card, but count as two; give both one name",
                first.name
            ));
        }
    }
    warnings
}
