//! What counting leaves out of a payment that this deck has, and that played games follow.

use crate::deck::{Card, Deck, Pays, Seat};
use crate::syntax::cost::Faces;
use crate::syntax::effect::{Action, Effect, Place, Price, Step};
use crate::syntax::selector::Selector;
use crate::syntax::{listed, plural};

/// A kind of card, and what is said of those that the deck has.
type Omission = (fn(&Deck, &Card) -> bool, &'static str);

const OMISSIONS: [Omission; 4] = [
    (
        is_conditional_land,
        "conditional lands count as if their condition held",
    ),
    (
        has_land_on_back,
        "lands on the backs of spells do not count",
    ),
    (is_ramp, "ramp is not played"),
    (is_discount, "discounts do not count"),
];

/// Notes for an exact figure about paying.
pub fn left_out(deck: &Deck, seat: Seat) -> Vec<String> {
    let mut notes = Vec::from_iter(coin_note(deck, seat));
    for (applies, words) in OMISSIONS {
        let cards: Vec<&Card> = held(deck).filter(|card| applies(deck, card)).collect();
        if !cards.is_empty() {
            notes.push(format!("{words}: {}", names(&cards)));
        }
    }
    notes.extend(fetch_note(deck));
    notes
}

pub(super) fn coin_note(deck: &Deck, seat: Seat) -> Option<String> {
    (deck.rules.coin && seat == Seat::Second).then(|| "the Coin is left out".into())
}

fn held(deck: &Deck) -> impl Iterator<Item = &Card> {
    let cards = deck.main().map(|(_, card)| card);
    cards.filter(|card| card.count > 0)
}

fn names(cards: &[&Card]) -> String {
    match cards {
        [first, _, _, _, ..] => {
            format!("{} and {}", first.name(), plural(cards.len() - 1, "other"))
        }
        _ => listed(cards.iter().map(|card| card.name())),
    }
}

fn steps(card: &Card) -> impl Iterator<Item = (&Effect, &Step)> {
    let lines = card.effects.iter();
    lines.flat_map(|line| line.steps.iter().map(move |step| (line, step)))
}

/// Whether it is untapped, or makes some of its mana, only at times or only for some cards.
fn is_conditional_land(_: &Deck, card: &Card) -> bool {
    let is_hurdle = |price: &Price| matches!(price, Price::If(_) | Price::Mana(_));
    let is_conditional = |(line, step): (&Effect, &Step)| match &step.action {
        Action::Tapped(_) => step.condition.is_some(),
        Action::Add(_, only) => {
            only.is_some() || step.condition.is_some() || line.prices.iter().any(is_hurdle)
        }
        _ => false,
    };
    card.is_land() && steps(card).any(is_conditional)
}

fn has_land_on_back(_: &Deck, card: &Card) -> bool {
    !card.is_land() && card.effects.iter().any(|line| line.back)
}

/// With lands, the note "lands only" says this already.
fn is_ramp(deck: &Deck, card: &Card) -> bool {
    let adds = |(_, step): (_, &Step)| matches!(step.action, Action::Ramp(_) | Action::Add(..));
    deck.rules.pays == Pays::Mana && (!card.makes.is_empty() || steps(card).any(adds))
}

fn is_discount(_: &Deck, card: &Card) -> bool {
    steps(card).any(|(_, step)| matches!(step.action, Action::Cheaper(..)))
}

/// What a land searches the pile for and puts into play.
fn fetched(card: &Card) -> Option<&Selector> {
    steps(card).find_map(|(_, step)| match &step.action {
        Action::Move(moved) if card.is_land() && moved.from == Place::Pile => {
            let is_played = matches!(moved.to, Place::Play | Place::Tapped);
            moved.only.as_ref().filter(|_| is_played)
        }
        _ => None,
    })
}

/// Fetch lands that outnumber their targets, or that count for a colour that no target makes.
fn fetch_note(deck: &Deck) -> Option<String> {
    let fetches: Vec<(&Card, Vec<bool>)> = held(deck)
        .filter_map(|card| Some((card, deck.fitting(fetched(card)?))))
        .collect();
    let colours = |card: &Card| card.makes.iter().fold(Faces::NONE, |all, &made| all | made);
    let mut short = Vec::new();
    for (fetch, fits) in &fetches {
        let (mut targets, mut reached) = (0, Faces::NONE);
        for (_, card) in deck
            .main()
            .filter(|(index, card)| fits[*index] && card.count > 0)
        {
            targets += card.count;
            reached = reached | colours(card);
        }
        // Those that can find nothing else all need a target of these.
        let finds_no_other =
            |other: &[bool]| deck.main().all(|(card, _)| fits[card] || !other[card]);
        let rivals = fetches.iter().filter(|(_, other)| finds_no_other(other));
        let wanted: u32 = rivals.map(|(card, _)| card.count).sum();
        if targets < wanted || reached | colours(fetch) != reached {
            short.push(*fetch);
        }
    }
    let note = format!(
        "fetch lands with too few targets count in full: {}",
        names(&short)
    );
    (!short.is_empty()).then_some(note)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(game: &str, cards: &str, seat: Seat) -> Vec<String> {
        left_out(
            &Deck::from_toml(&format!("game = '{game}'\ncards = [{cards}]")),
            seat,
        )
    }

    #[test]
    fn only_the_second_seat_misses_the_coin() {
        let cards = "{name = 'Imp', cost = 1, count = 30}";
        assert_eq!(notes("hearthstone", cards, Seat::First), [""; 0]);
        assert_eq!(
            notes("hearthstone", cards, Seat::Second),
            ["the Coin is left out"]
        );
    }

    #[test]
    fn conditional_lands_are_named() {
        let cards =
            "{name = 'Slow', tags = ['land'], effects = ['tapped unless land >= 2 in play']},
            {name = 'Den', tags = ['land'], effects = ['tap: add any for land']},
            {name = 'Gate', tags = ['land'], effects = ['tapped', 'tap: add {U}']}";
        assert_eq!(
            notes("magic", cards, Seat::First),
            ["conditional lands count as if their condition held: Slow and Den"]
        );
    }

    #[test]
    fn a_fetch_land_needs_a_target_for_each_copy_and_each_colour() {
        let is_noted = |targets: u32, makes: &str| {
            let cards = format!(
                "{{name = 'Crossing', count = 4, tags = ['land'], makes = '{makes}',
                   effects = ['tap, sacrifice this: search shore to play']}},
                 {{name = 'Shore', count = {targets}, tags = ['land'], makes = 'U'}}"
            );
            notes("magic", &cards, Seat::First)
                .concat()
                .contains("too few targets")
        };
        assert!(!is_noted(4, "U") && is_noted(3, "U") && is_noted(9, "UR"));
    }
}
