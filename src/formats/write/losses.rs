//! What a format left out, found by reading the text back so that it is exactly what is lost.

use rustc_hash::FxHashMap;

use super::codes::number;
use crate::deck::{Card, Deck, Entry, Overlay, Source, Zone};
use crate::formats::read;
use crate::syntax::{fold, plural};

/// What says that a card read back is the same card.
#[derive(Clone, Copy)]
pub enum KnownBy {
    Name,
    Number,
    Id,
}

pub fn losses(name: &str, known_by: KnownBy, deck: &Deck, text: &str) -> Vec<String> {
    let back = read::list("", text, None).and_then(|list| {
        let (file, _) = list.into_deck_file();
        Deck::read(&Source::new("", &file), &Overlay::default())
    });
    let Ok(back) = back else {
        return vec!["decklab itself could not read this list back".into()];
    };
    let identity = |card: &Card| {
        let key = match known_by {
            KnownBy::Name => fold(card.name().split(" //").next().unwrap_or_default()),
            KnownBy::Number => number(card).unwrap_or(0).to_string(),
            KnownBy::Id => fold(card.entry.id.as_deref().unwrap_or_default()),
        };
        (card.zone, key)
    };
    let mut kept = FxHashMap::<(Zone, String), (u32, Entry)>::default();
    for card in &back.cards {
        let (count, entry) = kept.entry(identity(card)).or_default();
        *count += card.entry.count();
        entry.add_copies(&card.entry);
    }
    let (mut lost_cards, mut lost) = (Vec::new(), Vec::new());
    for card in deck.cards.iter().filter(|card| card.count > 0) {
        match kept
            .get_mut(&identity(card))
            .filter(|(count, _)| *count >= card.entry.count())
        {
            Some((count, entry)) => {
                *count -= card.entry.count();
                lost.extend(lost_fields(card, entry));
            }
            None => lost_cards.push(card.name()),
        }
    }
    let mut lost: Vec<&str> = Entry::FIELDS
        .into_iter()
        .filter(|field| lost.contains(field))
        .collect();
    let others = [
        (
            "candidates",
            deck.cards.len() > back.cards.len() && deck.cards.iter().any(|card| card.count == 0),
        ),
        (
            "dice",
            deck.dice.iter().sum::<u32>() != back.dice.iter().sum::<u32>(),
        ),
        ("rules", deck.rules != back.rules),
        ("opponent", deck.opponent.is_some()),
        ("mulligan", deck.mulligan.is_some()),
        ("plans", !deck.plans.is_empty() && deck.plan().is_none()),
        ("questions", !deck.questions.is_empty()),
    ];
    lost.extend(
        others
            .into_iter()
            .filter(|(_, is_lost)| *is_lost)
            .map(|(what, _)| what),
    );
    let cards = lost_cards.first().map(|first| {
        format!(
            "`{name}` cannot hold {} as listed, such as {first}",
            plural(lost_cards.len(), "entry")
        )
    });
    cards
        .into_iter()
        .chain((!lost.is_empty()).then(|| format!("`{name}` leaves out: {}", lost.join(", "))))
        .collect()
}

fn lost_fields<'a>(
    card: &'a Card,
    kept: &'a Entry,
) -> impl Iterator<Item = &'static str> + use<'a> {
    Entry::FIELDS.into_iter().filter(|&field| match field {
        // The last four are what a pool tells of any card of that name.
        "name" | "count" | "zone" | "layout" | "text" | "traits" | "unread" => false,
        "tags" => !card.tag_keys.iter().all(|key| kept.has_tag(key)),
        _ => card.entry.value(field).is_some() && kept.value(field).is_none(),
    })
}
