//! The formats that hold numbers in place of names.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::rows::listed;
use crate::deck::{Card, Deck, Zone};
use crate::formats::deckstring::{Code, FORMATS, OWNER_TAG, Row};
use crate::syntax::{Problem, printable};

pub fn number(card: &Card) -> Option<u32> {
    card.entry.id.as_deref()?.parse().ok()
}

fn needed_number(card: &Card, deck: &Deck) -> Result<u32, Problem> {
    number(card).ok_or_else(|| {
        let (name, pool) = (card.name(), deck.game.pool.as_deref().unwrap_or_default());
        Problem::new(format!(
            "{name} has no number for an `id`; give it one, or run `decklab pool fetch {pool}`"
        ))
    })
}

pub fn ydk(deck: &Deck) -> Result<String, Problem> {
    let mut text = format!("#created by decklab\n#name {}\n", printable(&deck.name));
    for (heading, zone) in [
        ("#main\n", Zone::Main),
        ("#extra\n", Zone::Extra),
        ("!side\n", Zone::Side),
    ] {
        text.push_str(heading);
        for card in listed(deck, zone) {
            text.push_str(
                &format!("{}\n", needed_number(card, deck)?).repeat(card.entry.count() as usize),
            );
        }
    }
    Ok(text)
}

pub fn ydke(deck: &Deck) -> Result<String, Problem> {
    let mut link = String::from("ydke://");
    for zone in [Zone::Main, Zone::Extra, Zone::Side] {
        let mut bytes = Vec::new();
        for card in listed(deck, zone) {
            let passcode = needed_number(card, deck)?.to_le_bytes();
            bytes.extend(passcode.repeat(card.entry.count() as usize));
        }
        BASE64_STANDARD.encode_string(bytes, &mut link);
        link.push('!');
    }
    Ok(link + "\n")
}

pub fn deckstring(deck: &Deck) -> Result<String, Problem> {
    let Some(hero) = listed(deck, Zone::Leader).next() else {
        return Err(Problem::new(
            "a deck code needs a hero: add one with `zone = \"leader\"` and its `id`",
        ));
    };
    let row = |card: &Card, owner| {
        Ok(Row {
            id: needed_number(card, deck)?,
            count: card.entry.count(),
            owner,
        })
    };
    let owner = |card: &Card| {
        card.tag_keys
            .iter()
            .find_map(|tag| tag.strip_prefix(OWNER_TAG)?.parse().ok())
    };
    let code = Code {
        // Wild allows every card.
        format: (1..)
            .zip(FORMATS)
            .find(|(_, name)| hero.has_tag(name))
            .map_or(1, |(number, _)| number),
        heroes: vec![needed_number(hero, deck)?],
        main: listed(deck, Zone::Main)
            .map(|card| row(card, 0))
            .collect::<Result<_, Problem>>()?,
        side: listed(deck, Zone::Side)
            .filter_map(|card| Some(row(card, owner(card)?)))
            .collect::<Result<_, _>>()?,
    };
    Ok(format!(
        "### {}\n{}\n",
        printable(&deck.name),
        code.to_text()
    ))
}
