//! Lists in Arena's and Moxfield's layouts.

use super::games::{first_mark, pokemon_blocks, pokemon_lines};
use super::rows::{Written, dice, join, line_of, listed};
use crate::deck::{Card, Deck, Links, Pays, Zone};
use crate::formats::read;
use crate::formats::signs::{COMPANION, is_card_number};
use crate::syntax::{fold, plural};

/// Arena's layout. A `Game` line is added where the cards would not tell the game.
pub fn arena(deck: &Deck) -> Written {
    let is_arenas = deck.rules.pays == Pays::Lands;
    let cards = |zone| {
        listed(deck, zone)
            .flat_map(|card| arena_lines(card, deck))
            .collect()
    };
    let companion = listed(deck, Zone::Side).find(|card| is_arenas && card.has_tag(COMPANION));
    let companion = companion.and_then(|card| {
        let first = arena_lines(card, deck).into_iter().next()?;
        Some(format!("1 {}", first.split_once(' ')?.1))
    });
    let dice = dice(deck).map(|(kind, count)| format!("{count} {kind}"));
    let main = match deck.rules.must_hold.is_empty() {
        true => vec![("Deck".into(), cards(Zone::Main))],
        false => pokemon_blocks(deck, "Deck"),
    };
    let before = vec![
        (
            if is_arenas { "Commander" } else { "Leader" }.into(),
            cards(Zone::Leader),
        ),
        ("Companion".into(), companion.into_iter().collect()),
        ("Dice".into(), dice.collect()),
    ];
    let after = vec![
        ("Extra".into(), cards(Zone::Extra)),
        ("Sideboard".into(), cards(Zone::Side)),
        ("Maybeboard".into(), cards(Zone::Maybe)),
    ];
    let body = join([before, main, after].concat());
    let mut about = vec![format!("Name {}", deck.name)];
    // Arena knows no such line, so a deck that it could take goes without.
    let is_told = || {
        let back = read::list("", &format!("About\n{body}"), None);
        back.is_ok_and(|list| list.game().is_some_and(|game| game.id == deck.game.id))
    };
    let is_on_arena = is_arenas && (deck.size_warning().is_none() || is_told());
    if !is_on_arena && !Links::is_path(&deck.game.id) {
        about.push(format!("Game {}", deck.game.id));
    }
    let unsure: Vec<&Card> = (deck.cards.iter())
        .filter(|card| is_arenas && card.count > 0 && arena_name(card).is_none())
        .collect();
    let warning = unsure.first().map(|first| {
        format!(
            "Arena takes only a split card by both its names, and no card pool tells of {}, such as {}",
            plural(unsure.len(), "entry"),
            first.name()
        )
    });
    Written {
        text: format!("{}\n{body}", join([("About".into(), about)])),
        warnings: warning.into_iter().collect(),
    }
}

/// Arena spells out split cards, and knows any other by its front. `None` if it could be either.
fn arena_name(card: &Card) -> Option<String> {
    const NEVER_SPLIT: [&str; 5] = ["creature", "land", "artifact", "planeswalker", "battle"];
    let Some((front, back)) = card.name().split_once(" // ") else {
        return Some(card.name().into());
    };
    let has_aftermath = || {
        card.entry
            .text
            .as_ref()
            .is_some_and(|text| text.contains("\nAftermath"))
    };
    match card.entry.layout.as_deref().map(fold).as_deref() {
        Some("split") if !has_aftermath() => Some(card.name().into()),
        Some("split" | "aftermath") => Some(format!("{front} /// {back}")),
        Some(_) => Some(front.into()),
        None => NEVER_SPLIT
            .iter()
            .any(|kind| card.has_tag(kind))
            .then(|| front.into()),
    }
}

/// A line for each printing. Other games' lines have the ids and marks that their own lists have.
fn arena_lines(card: &Card, deck: &Deck) -> Vec<String> {
    if !deck.rules.must_hold.is_empty() {
        return pokemon_lines(card);
    }
    let id = card.entry.id.as_deref().filter(|id| is_card_number(id));
    let name = match id {
        _ if deck.rules.pays == Pays::Lands => arena_name(card).unwrap_or(card.name().into()),
        Some(id) if id != card.name() => format!("{id} {}", card.name()),
        _ => card.name().into(),
    };
    let line = |(copies, mark): (u32, &str)| {
        // Arena has no foils.
        let (set, _) = set_and_finish(mark);
        line_of(&[&copies.to_string(), &name, first_mark(card, deck), &set])
    };
    card.entry.printed_copies().into_iter().map(line).collect()
}

/// `ELD 59 *F*` as `(ELD) 59` and `*F*`.
fn set_and_finish(mark: &str) -> (String, &str) {
    let mut words: Vec<&str> = mark.split_whitespace().collect();
    let finish = words
        .pop_if(|word| word.starts_with('*'))
        .unwrap_or_default();
    match &words[..] {
        [] => (String::new(), finish),
        [set, number @ ..] => (line_of(&[&format!("({set})"), &number.join(" ")]), finish),
    }
}

/// `1 Name (SET) NUM *F* #tag`. Moxfield knows the cards' types itself.
pub fn moxfield(deck: &Deck) -> String {
    let lines = |card: &Card| {
        let tags = card
            .entry
            .tags
            .iter()
            .filter(|tag| !deck.game.types.contains(&fold(tag)));
        let tags = tags
            .map(|tag| format!("#{tag}"))
            .collect::<Vec<_>>()
            .join(" ");
        let leads = if card.zone == Zone::Leader {
            "*CMDR*"
        } else {
            ""
        };
        let line = |(copies, mark): (u32, &str)| {
            let (set, finish) = set_and_finish(mark);
            line_of(&[&copies.to_string(), card.name(), &set, finish, leads, &tags])
        };
        card.entry
            .printed_copies()
            .into_iter()
            .map(line)
            .collect::<Vec<_>>()
    };
    let cards = |zone| listed(deck, zone).flat_map(lines).collect::<Vec<_>>();
    join([
        (
            String::new(),
            [cards(Zone::Leader), cards(Zone::Main)].concat(),
        ),
        ("SIDEBOARD:".into(), cards(Zone::Side)),
        ("MAYBEBOARD:".into(), cards(Zone::Maybe)),
    ])
}
