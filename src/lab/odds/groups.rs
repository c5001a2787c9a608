//! The sets of cards by which a player would judge a hand, each with a name.

use crate::deal::Query;
use crate::deck::{Card, Deck};
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::effect::{Action, Place, Step};
use crate::syntax::question::Test;
use crate::syntax::selector::{Selector, Stat};

/// The dearest spell that counts as an early play.
const CHEAP: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    pub cards: Vec<bool>,
}

/// What the questions name, and then what helps to find or to pay for it. No two hold the same cards,
/// and none is empty or the whole deck.
pub fn groups(deck: &Deck, queries: &[Query]) -> Vec<Group> {
    let mut selectors: Vec<&Selector> = Vec::new();
    for term in queries.iter().flat_map(|query| &query.source.terms) {
        if let Test::Count(selector, _) | Test::Names(selector, _) = &term.test {
            selectors.push(selector);
        } else if let Test::Combo(slots) = &term.test {
            selectors.extend(slots.iter().map(|(_, selector)| selector));
        }
    }
    let named = selectors.into_iter().filter_map(|selector| {
        Some(Group {
            name: selector.to_string(),
            cards: deck.matching(selector).ok()?,
        })
    });
    let group = |name: &str, fits: &dyn Fn(&Card) -> bool| Group {
        name: name.into(),
        cards: deck.cards.iter().map(fits).collect(),
    };
    let source = |colour: usize| {
        let makes = |made: &Faces| made.meets(Faces::colour(colour));
        let name = format!("{{{}}} land", COLOURS[colour]);
        group(&name, &|card| {
            card.is_land() && card.makes.iter().any(makes)
        })
    };
    let is_cheap =
        |card: &Card| !card.is_land() && card.stat(Stat::Cost).is_some_and(|cost| cost <= CHEAP);
    let helping = [
        group("land", &Card::is_land),
        group("ramp", &|card| !card.is_land() && adds_mana(card)),
        group("card draw", &|card| !card.is_land() && finds_cards(card)),
        group("cheap spell", &is_cheap),
    ];
    let held: Vec<usize> = (deck.main().filter(|(_, card)| card.count > 0))
        .map(|(index, _)| index)
        .collect();
    let mut groups: Vec<Group> = Vec::new();
    for new in named.chain(helping).chain((0..COLOURS.len()).map(source)) {
        let is_same = |known: &Group| {
            held.iter()
                .all(|&card| known.cards[card] == new.cards[card])
        };
        let members = held.iter().filter(|&&card| new.cards[card]).count();
        if 0 < members && members < held.len() && !groups.iter().any(is_same) {
            groups.push(new);
        }
    }
    groups
}

fn adds_mana(card: &Card) -> bool {
    let adds = |step: &Step| match &step.action {
        Action::Move(moved) => matches!(moved.to, Place::Play | Place::Tapped),
        action => matches!(
            action,
            Action::Add(..) | Action::Ramp(_) | Action::Boost(..) | Action::ExtraLand(_)
        ),
    };
    let mut steps = card.effects.iter().flat_map(|effect| &effect.steps);
    !card.makes.is_empty() || steps.any(adds)
}

fn finds_cards(card: &Card) -> bool {
    !adds_mana(card) && card.finds_cards()
}
