//! A hand as a player types it: `2 Island; Lightning Bolt; 4 Mount`.

use crate::deck::Deck;
use crate::syntax::{Mistake, fold, listed, plural, unknown};

/// A card's index for each card of the hand. A name may be cut short, or start at a later word, while
/// only one card fits it.
pub fn read_hand(deck: &Deck, text: &str) -> Result<Vec<u16>, Mistake> {
    let (mut hand, mut start) = (Vec::new(), 0);
    for item in text.split([';', '\n']) {
        let from = start + item.len() - item.trim_start().len();
        let span = from..from + item.trim().len();
        start += item.len() + 1;
        if !span.is_empty() {
            add_item(deck, item.trim(), &mut hand).map_err(|cause| Mistake::new(cause, span))?;
        }
    }
    Ok(hand)
}

/// The hand as [`read_hand`] takes it, lands first and then by cost.
pub fn write_hand(deck: &Deck, hand: &[u16]) -> String {
    let mut cards: Vec<_> = hand
        .iter()
        .map(|&card| &deck.cards[usize::from(card)])
        .collect();
    cards.sort_by_key(|card| {
        (
            !card.is_land(),
            card.cost.as_ref().map(|cost| cost.total()),
            &card.key,
        )
    });
    let items = cards
        .chunk_by(|one, other| one.key == other.key)
        .map(|copies| match copies {
            [card] => card.name().to_owned(),
            _ => format!("{} {}", copies.len(), copies[0].name()),
        });
    items.collect::<Vec<_>>().join("; ")
}

fn add_item(deck: &Deck, item: &str, hand: &mut Vec<u16>) -> Result<(), String> {
    let is_a_name = deck.find_card(item).is_ok();
    let (count, name) = counted(item).filter(|_| !is_a_name).unwrap_or((1, item));
    let card = &deck.cards[find(deck, name)?];
    let printings = deck.main().filter(|(_, other)| other.key == card.key);
    let copies: Vec<u16> = printings
        .flat_map(|(index, other)| std::iter::repeat_n(index as u16, other.count as usize))
        .collect();
    let held = hand.iter().filter(|held| copies.contains(held)).count();
    match copies[held..].get(..count) {
        Some(more) => {
            hand.extend(more);
            Ok(())
        }
        None if copies.is_empty() => Err(format!("the main deck has no {}", card.name())),
        None => Err(format!(
            "the deck has only {} of {}",
            plural(copies.len(), "copy"),
            card.name()
        )),
    }
}

/// `2 Island`, `2x Island` or `Island x2`.
fn counted(item: &str) -> Option<(usize, &str)> {
    let signs = ['x', 'X', '×'];
    let before = item
        .split_once(char::is_whitespace)
        .and_then(|(count, name)| Some((count.trim_end_matches(signs).parse().ok()?, name.trim())));
    before.or_else(|| {
        let (name, count) = item.rsplit_once(char::is_whitespace)?;
        Some((count.strip_prefix(signs)?.parse().ok()?, name.trim()))
    })
}

fn find(deck: &Deck, name: &str) -> Result<usize, String> {
    let name = name.trim_matches(['"', '“', '”']);
    if let Ok(card) = deck.find_card(name) {
        return Ok(card);
    }
    let (key, held) = (fold(name), || {
        deck.main().filter(|(_, card)| card.count > 0)
    });
    if held().any(|(_, card)| card.has_tag(&key)) {
        return Err(format!("`{name}` is a tag; name the cards themselves"));
    }
    let starts_a_word = |full: &str| {
        let mut starts = full
            .match_indices([' ', '-'])
            .map(|(at, _)| at + 1)
            .chain([0]);
        !key.is_empty() && starts.any(|start| fold(&full[start..]).starts_with(&key))
    };
    let mut fitting: Vec<_> = held()
        .filter(|(_, card)| starts_a_word(card.name()))
        .collect();
    fitting.sort_by_key(|(_, card)| &card.key);
    fitting.dedup_by_key(|(_, card)| &card.key);
    match &fitting[..] {
        [(card, _)] => Ok(*card),
        [] if name.contains(',') => Err(format!(
            "no card is named `{name}`; put `;` between cards, as a name may have a comma"
        )),
        [] => Err(unknown("card", name, held().map(|(_, card)| card.name()))),
        several => Err(format!(
            "`{name}` fits {}; type more of the name",
            listed(several.iter().take(4).map(|(_, card)| card.name()))
        )),
    }
}
