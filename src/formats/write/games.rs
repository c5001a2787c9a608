//! Lists in the layouts of Pokémon's, One Piece's and Ashes' own clients.

use super::rows::{Written, dice, join, line_of, listed};
use crate::deck::{Card, Deck, Zone};
use crate::syntax::{Problem, plural};

/// A line for each printing of a Pokémon card: `2 Ralts BUS 91 PH`.
pub fn pokemon_lines(card: &Card) -> Vec<String> {
    let id = card.entry.id.as_deref().filter(|id| id.contains(' '));
    let line = |(copies, mark): (u32, &str)| {
        let mark = if mark.is_empty() {
            id.unwrap_or_default()
        } else {
            mark
        };
        line_of(&[&copies.to_string(), card.name(), mark])
    };
    card.entry.printed_copies().into_iter().map(line).collect()
}

/// Each heading, and the tags or traits of the cards under it.
const POKEMON_GROUPS: [(&str, &[&str]); 3] = [
    ("Pokémon", &["pokemon", "basic", "stage1", "stage2"]),
    (
        "Trainer",
        &["trainer", "supporter", "item", "stadium", "tool"],
    ),
    ("Energy", &["energy"]),
];

fn pokemon_group(card: &Card) -> Option<&'static str> {
    let fits = |word: &&str| card.is(word) || *word == "energy" && card.key.ends_with(word);
    // From the last, since energy can be `basic` too.
    let group = POKEMON_GROUPS
        .iter()
        .rfind(|(_, words)| words.iter().any(fits));
    group.map(|(heading, _)| *heading)
}

/// The main deck by groups, with the cards of no group under the heading `others`.
pub fn pokemon_blocks(deck: &Deck, others: &str) -> Vec<(String, Vec<String>)> {
    let block = |heading| {
        let is_member = |card: &&Card| pokemon_group(card).unwrap_or(others) == heading;
        let members = || listed(deck, Zone::Main).filter(is_member);
        let size: u32 = members().map(|card| card.entry.count()).sum();
        (
            format!("{heading}: {size}"),
            members().flat_map(pokemon_lines).collect(),
        )
    };
    let groups = POKEMON_GROUPS.map(|(heading, _)| heading);
    let apart = Some(others).filter(|others| !groups.contains(others));
    groups.into_iter().chain(apart).map(block).collect()
}

pub fn pokemon(deck: &Deck) -> Written {
    let cards = || listed(deck, Zone::Main);
    let mut blocks = pokemon_blocks(deck, "Trainer");
    let total: u32 = cards().map(|card| card.entry.count()).sum();
    blocks.push((String::new(), vec![format!("Total Cards: {total}")]));
    let mut written = Written::from(join(blocks));
    let mut warn = |is_faulty: &dyn Fn(&Card) -> bool, fault: &str| {
        let faulty: Vec<&Card> = cards().filter(|card| is_faulty(card)).collect();
        if let Some(first) = faulty.first() {
            let count = plural(faulty.len(), "entry");
            written
                .warnings
                .push(format!("{fault}: {count}, such as {}", first.name()));
        }
    };
    warn(
        &|card| pokemon_group(card).is_none(),
        "listed as trainers, for want of the tag `pokemon`, `trainer` or `energy`",
    );
    warn(
        &|card| {
            card.entry.printing.is_empty()
                && !card.entry.id.as_ref().is_some_and(|id| id.contains(' '))
        },
        "the client needs a `printing` such as \"SVI 181\"",
    );
    written
}

/// `4xOP01-016`, with the leader first.
pub fn one_piece(deck: &Deck) -> Result<String, Problem> {
    let line = |card: &Card| match &card.entry.id {
        Some(id) => Ok(format!("{}x{id}", card.entry.count())),
        None => Err(Problem::new(format!(
            "{} has no card number; give it an `id` such as \"OP01-016\"",
            card.name()
        ))),
    };
    let cards = listed(deck, Zone::Leader).chain(listed(deck, Zone::Main));
    let lines = cards.map(line).collect::<Result<_, _>>()?;
    Ok(join([(String::new(), lines)]))
}

/// `ff` for a card of the First Five.
pub fn first_mark(card: &Card, deck: &Deck) -> &'static str {
    if card.is_first() && deck.rules.chosen_hand {
        "ff"
    } else {
        ""
    }
}

/// ashes.live's layout, with the First Five marked as Ashteki takes it.
pub fn ashes(deck: &Deck) -> String {
    let line = |card: &Card| {
        line_of(&[
            &format!("{}x", card.entry.count()),
            card.name(),
            first_mark(card, deck),
        ])
    };
    let cards = |zone| listed(deck, zone).map(line).collect();
    let capital = |name: &str| {
        name.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(name.chars().skip(1))
            .collect::<String>()
    };
    let size: u32 = listed(deck, Zone::Main)
        .map(|card| card.entry.count())
        .sum();
    // On its own, `3 Little Pigs` would be read as cards.
    let is_like_a_card = deck
        .name
        .starts_with(|letter: char| letter.is_ascii_digit());
    let label = if is_like_a_card { "Name: " } else { "" };
    join([
        (String::new(), vec![format!("{label}{}", deck.name)]),
        (
            String::new(),
            listed(deck, Zone::Leader)
                .map(|card| format!("Phoenixborn: {}", card.name()))
                .collect(),
        ),
        (
            "Dice:".into(),
            dice(deck)
                .map(|(kind, count)| format!("{count}x {}", capital(kind)))
                .collect(),
        ),
        (
            format!("Cards ({size} / {}):", deck.rules.size_min),
            cards(Zone::Main),
        ),
        ("Conjuration Pile:".into(), cards(Zone::Extra)),
        ("Sideboard:".into(), cards(Zone::Side)),
        ("Maybeboard:".into(), cards(Zone::Maybe)),
    ])
}
