//! What keeps a dice deck from working, each with what to do about it.

use std::fmt::Display;

use super::costs::{
    Costs, at_will, either_face, first_five, held_faces, opener_name, pays_by_type, types_in_words,
};
use crate::deal::pay::assign;
use crate::deck::{Card, Deck};
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::plural;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snag {
    /// What is wrong, in one short sentence, and what to do, in another.
    pub text: String,
    /// A cost names a type of which the pool has no die.
    pub is_missing_type: bool,
}

fn snag(trouble: impl Display, remedy: impl Display) -> Snag {
    Snag {
        text: format!("{trouble} {remedy}"),
        is_missing_type: false,
    }
}

pub fn snags(deck: &Deck, costs: &Costs) -> Vec<Snag> {
    let mut snags: Vec<Snag> = [pool_size(deck), opener(deck, costs), leader(deck)]
        .into_iter()
        .flatten()
        .collect();
    // With no dice at all nothing can be paid, which needs saying only once.
    if deck.dice.iter().any(|&count| count > 0) {
        snags.extend(unpayable(
            deck,
            &costs.upkeep,
            "The upkeep",
            "lower a card's uses",
        ));
        if let Some(cost) = &costs.round_one {
            let otherwise = format!("change the {}", opener_name(&deck.rules));
            snags.extend(unpayable(deck, cost, "Round 1", &otherwise));
        }
        snags.extend(missing_types(deck, costs));
    }
    snags.extend(deck.cards.iter().find_map(|card| idle_pin(deck, card)));
    snags
}

fn pool_size(deck: &Deck) -> Option<Snag> {
    let (held, wanted) = (deck.dice.iter().sum::<u32>(), deck.rules.dice_pool);
    let remedy = match held {
        _ if held == wanted => return None,
        0 => format!("Add {wanted}, or take the best dice."),
        _ if held < wanted => format!("Add {}.", wanted - held),
        _ => format!("Remove {}.", held - wanted),
    };
    let trouble = format!("The pool has {}, not {wanted}.", plural(held, "die"));
    Some(snag(trouble, remedy))
}

fn opener(deck: &Deck, costs: &Costs) -> Option<Snag> {
    if costs.round_one.is_some() || !deck.rules.chosen_hand {
        return None;
    }
    let (chosen, wanted, name) = (
        first_five(deck),
        deck.rules.hand as usize,
        opener_name(&deck.rules),
    );
    let size = format!("The {name} has {}.", plural(chosen.len(), "card"));
    let (trouble, remedy) = match chosen.len() {
        0 => (
            format!("No {name} is chosen."),
            format!("Mark {} as first.", plural(wanted, "card")),
        ),
        marked if marked < wanted => (size, format!("Mark {} more as first.", wanted - marked)),
        marked if marked > wanted => (size, format!("Unmark {}.", marked - wanted)),
        _ => {
            let mut names = rustc_hash::FxHashSet::default();
            let twice = chosen
                .iter()
                .map(|&card| &deck.cards[card])
                .find(|card| !names.insert(&card.key))?;
            (
                format!("{} is in the {name} twice.", twice.name()),
                "Mark another name instead.".into(),
            )
        }
    };
    Some(snag(trouble, remedy))
}

fn leader(deck: &Deck) -> Option<Snag> {
    let remedy = "Put one in the leader zone, so that its ability counts.";
    (!deck.cards.iter().any(Card::is_leader)).then(|| snag("The deck has no leader.", remedy))
}

fn unpayable(deck: &Deck, cost: &Cost, what: &str, otherwise: &str) -> Option<Snag> {
    if pays_by_type(cost, &deck.dice) {
        return None;
    }
    let held: u32 = deck.dice.iter().sum();
    if cost.total() > held {
        let trouble = format!(
            "{what} costs {}; the pool has {held}.",
            plural(cost.total(), "die")
        );
        return Some(snag(trouble, format!("To pay it, {otherwise}.")));
    }
    let payers = assign(&cost.symbols, &at_will(&deck.dice));
    let unpaid = || {
        cost.symbols
            .iter()
            .zip(&payers)
            .filter(|(_, payer)| payer.is_none())
            .map(|(s, _)| either_face(*s))
    };
    let lacking = unpaid().next()?;
    let dice = format!("{} die", types_in_words(&deck.rules, lacking));
    let short = plural(unpaid().filter(|&symbol| symbol == lacking).count(), &dice);
    let remedy = format!("Move dice there, or {otherwise}.");
    Some(snag(format!("{what} is {short} short."), remedy))
}

/// One snag for each type, or choice of types, that drawn cards need and the pool lacks.
fn missing_types(deck: &Deck, costs: &Costs) -> Vec<Snag> {
    const MOST_TOLD: usize = 16;
    let held = held_faces(&deck.dice);
    let mut lacking: std::collections::BTreeMap<Faces, Vec<usize>> = Default::default();
    for drawn in &costs.pile {
        for &symbol in drawn
            .cost
            .symbols
            .iter()
            .filter(|symbol| !symbol.meets(held))
        {
            let cards = lacking.entry(either_face(symbol)).or_default();
            if cards.last() != Some(&drawn.card) {
                cards.push(drawn.card);
            }
        }
    }
    let tell = |(symbol, cards): (Faces, Vec<usize>)| {
        let (name, types) = (
            deck.cards[cards[0]].name(),
            types_in_words(&deck.rules, symbol),
        );
        let (who, them) = match cards.len() - 1 {
            0 => (name.to_owned(), "the card"),
            others => (
                format!("{name} and {}", plural(others, "other")),
                "the cards",
            ),
        };
        let trouble = format!("No {types} die pays for {who}.");
        Snag {
            is_missing_type: true,
            ..snag(trouble, format!("Add one, or cut {them}."))
        }
    };
    lacking.into_iter().take(MOST_TOLD).map(tell).collect()
}

fn idle_pin(deck: &Deck, card: &Card) -> Option<Snag> {
    let pin = Faces::of_type(card.pin?);
    if card
        .cost
        .iter()
        .chain(&card.repeat)
        .flat_map(|cost| &cost.symbols)
        .any(|symbol| symbol.meets(pin))
    {
        return None;
    }
    let trouble = format!(
        "{} has no {} symbol to pin.",
        card.name(),
        types_in_words(&deck.rules, pin)
    );
    Some(snag(trouble, "Pin a side of its split cost."))
}
