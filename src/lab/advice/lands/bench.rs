//! The deck with every land that could come into it.

use super::land::Land;
use super::model::Lands;
use crate::deal::Policy;
use crate::deck::{Card, Deck, Entry, MAX_ENTRIES, Pool, Zone};
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::{Problem, fold};

/// The deck under the game's usual keep rule if it has none of its own, and with more cards in the main
/// deck at a count of 0: the lands in `maybe`, a basic land for each colour of its spells, and `more`.
pub fn with_bench(deck: &Deck, pool: Option<&dyn Pool>, more: &[String]) -> Deck {
    let mut full = with_usual_keep_rule(deck);
    let is_held = |deck: &Deck, key: &str| deck.main().any(|(_, card)| card.key == key);
    for (index, card) in deck.zone(Zone::Maybe) {
        if Land::of(deck, card).is_some() && !is_held(&full, &card.key) {
            (full.cards[index].zone, full.cards[index].entry.zone) = (Zone::Main, Zone::Main);
            full.set_count(index, 0);
        }
    }
    let mut entries: Vec<Entry> = full.cards.iter().map(|card| card.entry.clone()).collect();
    let names = basics(deck)
        .into_iter()
        .chain(more.iter().map(String::as_str));
    for name in names.filter(|name| !is_held(&full, &fold(name))) {
        if entries.len() < MAX_ENTRIES
            && entries[full.cards.len()..]
                .iter()
                .all(|new| new.name != name)
        {
            let known = deck.game.cards.iter().find(|known| known.name == name);
            entries.push(Entry {
                count: Some(0),
                ..known.cloned().unwrap_or_else(|| Entry::new(name, 0))
            });
        }
    }
    if let Some(pool) = pool {
        pool.fill(&deck.game, &mut entries);
    }
    let new = entries.split_off(full.cards.len()).into_iter();
    full.cards
        .extend(new.filter_map(|entry| Card::new(entry, &deck.rules).ok()));
    full
}

fn with_usual_keep_rule(deck: &Deck) -> Deck {
    let mut usual = deck.clone();
    if !(deck.mulligan.as_ref()).is_some_and(|rule| rule.best || rule.is_written()) {
        usual.mulligan = deck.game.starter.mulligan.clone();
        if Policy::new(&usual).is_err() {
            usual.mulligan = None;
        }
    }
    usual
}

/// The deck without the best policy, which would have to be solved again for every list that is tried.
pub fn with_written_keep_rule(deck: &Deck) -> Deck {
    let mut written = deck.clone();
    if let Some(rule) = &mut written.mulligan {
        rule.best = false;
    }
    with_usual_keep_rule(&written)
}

/// For each colour that a spell asks for, the first of the game's own lands that makes it.
fn basics(deck: &Deck) -> Vec<&str> {
    let basic = |colour| {
        let makes = |entry: &&Entry| {
            Card::new((*entry).clone(), &deck.rules)
                .is_ok_and(|card| card.makes == [Faces::colour(colour)])
        };
        deck.game.cards.iter().find(makes)
    };
    asked_colours(deck)
        .colours()
        .filter_map(basic)
        .map(|entry| &*entry.name)
        .collect()
}

fn asked_colours(deck: &Deck) -> Faces {
    let spells = deck
        .zone(Zone::Leader)
        .chain(deck.main())
        .filter(|(_, card)| card.count > 0);
    let symbols = spells.flat_map(|(_, card)| card.cost.iter().flat_map(|cost| &cost.symbols));
    symbols.fold(Faces::NONE, |all, &symbol| all | symbol)
}

/// The names of the pool's lands that could help: those that only make or fetch mana, in two of the deck's
/// colours or more and in no other. Of lands that do just the same, there are enough to fill a playset.
pub fn pool_lands(deck: &Deck, pool: Option<&dyn Pool>) -> Result<Vec<String>, Problem> {
    const ALIKE: usize = 4;
    let Some(pool) = pool else {
        let name = deck.game.pool.as_deref().unwrap_or("GAME");
        return Err(
            format!("there is no card pool; get it with `decklab pool fetch {name}`").into(),
        );
    };
    let wanted = asked_colours(deck);
    let is_foreign = |card: &Card, land: &Land| {
        let text = card.entry.text.as_deref().unwrap_or_default();
        let is_printed = |colour: usize| text.contains(&format!("{{{}}}", COLOURS[colour]));
        let mut others =
            (0..COLOURS.len() - 1).filter(|&colour| !wanted.meets(Faces::colour(colour)));
        land.all_colours().colours().count() < 5 && others.any(is_printed)
    };
    let mut names = Vec::new();
    let mut known: Vec<Land> = Vec::new();
    let mut all = Vec::new();
    pool.list(&mut |card| all.extend(card.words.contains(&"land").then(|| card.name.to_owned())));
    for batch in all.chunks(MAX_ENTRIES.saturating_sub(deck.cards.len()).max(2) / 2) {
        let full = with_bench(deck, Some(pool), batch);
        let lands = Lands::new(&full);
        for (index, card) in full.cards.iter().enumerate().skip(deck.cards.len()) {
            let Some(land) = lands.land(index as u16).filter(|land| land.is_plain) else {
                continue;
            };
            let helps = Faces(lands.colours_of(index as u16).0 & wanted.0)
                .colours()
                .count()
                >= 2;
            let alike = known.iter().filter(|other| *other == land).count();
            if helps && alike < ALIKE && !is_foreign(card, land) {
                names.push(card.name().to_owned());
                known.push(land.clone());
            }
        }
    }
    Ok(names)
}
