//! What keeps a dice deck from working, each with what to do about it.

use super::costs::{
    Costs, at_will, either_face, first_five, opener_name, pays_by_type, types_in_words,
};
use crate::deal::pay::assign;
use crate::deck::{Card, Deck};
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::plural;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snag {
    pub kind: SnagKind,
    /// What is wrong, in one short sentence.
    pub trouble: String,
    /// What to do, in another.
    pub remedy: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnagKind {
    PoolSize,
    /// The opening hand is not chosen, or not of different names.
    FirstFive,
    NoLeader,
    Upkeep,
    RoundOne,
    /// A cost names a type of which the pool has no die.
    MissingType,
    /// A `pin` names a type that none of the card's split symbols has.
    Pin,
}

impl std::fmt::Display for Snag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.trouble, self.remedy)
    }
}

fn snag(kind: SnagKind, trouble: impl Into<String>, remedy: impl Into<String>) -> Option<Snag> {
    Some(Snag {
        kind,
        trouble: trouble.into(),
        remedy: remedy.into(),
    })
}

pub fn snags(deck: &Deck, costs: &Costs) -> Vec<Snag> {
    let mut snags: Vec<Snag> = [pool_size(deck), opener(deck, costs), leader(deck)]
        .into_iter()
        .flatten()
        .collect();
    // With no dice at all nothing can be paid, which needs saying only once.
    if deck.dice.iter().any(|&count| count > 0) {
        snags.extend(unpayable(deck, SnagKind::Upkeep, &costs.upkeep));
        snags.extend(
            costs
                .round_one
                .as_ref()
                .and_then(|cost| unpayable(deck, SnagKind::RoundOne, cost)),
        );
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
    snag(
        SnagKind::PoolSize,
        format!("The pool has {}, not {wanted}.", plural(held, "die")),
        remedy,
    )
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
    snag(SnagKind::FirstFive, trouble, remedy)
}

fn leader(deck: &Deck) -> Option<Snag> {
    if deck.cards.iter().any(Card::is_leader) {
        return None;
    }
    snag(
        SnagKind::NoLeader,
        "The deck has no leader.",
        "Put one in the leader zone, so that its ability counts.",
    )
}

fn unpayable(deck: &Deck, kind: SnagKind, cost: &Cost) -> Option<Snag> {
    if pays_by_type(cost, &deck.dice) {
        return None;
    }
    let (what, otherwise) = match kind {
        SnagKind::Upkeep => ("The upkeep", "lower a card's uses".to_owned()),
        _ => (
            "Round 1",
            format!("change the {}", opener_name(&deck.rules)),
        ),
    };
    let held: u32 = deck.dice.iter().sum();
    if cost.total() > held {
        let trouble = format!(
            "{what} costs {}; the pool has {held}.",
            plural(cost.total(), "die")
        );
        return snag(kind, trouble, format!("To pay it, {otherwise}."));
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
    snag(
        kind,
        format!("{what} is {short} short."),
        format!("Move dice there, or {otherwise}."),
    )
}

/// One snag for each type, or choice of types, that drawn cards need and the pool lacks.
fn missing_types(deck: &Deck, costs: &Costs) -> Vec<Snag> {
    const MOST_TOLD: usize = 16;
    let held = at_will(&deck.dice)
        .iter()
        .fold(Faces::NONE, |all, (faces, _)| all | *faces);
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
        snag(
            SnagKind::MissingType,
            format!("No {types} die pays for {who}."),
            format!("Add one, or cut {them}."),
        )
    };
    lacking
        .into_iter()
        .take(MOST_TOLD)
        .filter_map(tell)
        .collect()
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
    snag(SnagKind::Pin, trouble, "Pin a side of its split cost.")
}
