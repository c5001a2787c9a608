//! Sources against need for each colour, by Frank Karsten's measure.
//!
//! A spell has enough sources if, in games with enough lands by the turn of its cost, their colours
//! pay for it in 89% plus one point for each turn. The lands seen are counted under the deck's keep
//! rule, and their colours are a fair draw from all its lands.

use rustc_hash::FxHashMap;

use super::model::Lands;
use super::spells::Spells;
use crate::deck::{Card, Deck};
use crate::lab::odds::Oracle;
use crate::stats::hypergeometric;
use crate::syntax::Problem;
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::effect::{Action, Effect, Place, When};
use crate::syntax::selector::{Form, Selector};

#[derive(Clone, Debug, PartialEq)]
pub struct Colour {
    /// An index into [`COLOURS`].
    pub colour: usize,
    /// The lands that make or fetch it for `card`.
    pub sources: u32,
    /// The other cards that make it.
    pub others: u32,
    pub needed: u32,
    /// The card that needs most, as an index into the deck's cards, and the turn of its cost.
    pub card: usize,
    pub turn: u32,
    /// That card's chance of having the colour, given enough lands.
    pub chance: f64,
    /// The copies of spells that ask for it.
    pub spells: u32,
    /// How far the deck's spells fall short of their targets for want of it, on average.
    pub shortfall: f64,
}

impl Colour {
    pub fn name(&self) -> &'static str {
        ["white", "blue", "black", "red", "green", "colourless"][self.colour]
    }

    pub fn letter(&self) -> char {
        COLOURS[self.colour]
    }
}

fn target(turn: u32) -> f64 {
    f64::from((89 + turn).min(96)) / 100.0
}

/// Each colour that a spell needs. Hybrid symbols need none, and nor does a card with another way to be played.
pub fn colours(oracle: &Oracle, lands: &Lands, spells: &[Spells]) -> Result<Vec<Colour>, Problem> {
    let deck = oracle.deck;
    let mut seen = FxHashMap::default();
    for turn in spells.iter().map(|spells| spells.turn) {
        if let std::collections::hash_map::Entry::Vacant(entry) = seen.entry(turn) {
            entry.insert(lands_seen(oracle, lands, turn)?);
        }
    }
    let (all, put_into_play) = (lands.total(), put_into_play(deck));
    let copies: f64 = spells.iter().map(|spells| f64::from(spells.copies)).sum();
    let mut colours = Vec::new();
    for colour in 0..COLOURS.len() {
        let wanted = Faces::colour(colour);
        let mut needs: Vec<Colour> = Vec::new();
        for spells in spells {
            let symbols = spells
                .cost
                .symbols
                .iter()
                .filter(|&&symbol| symbol == wanted)
                .count();
            if symbols == 0 {
                continue;
            }
            let sources = lands.sources(wanted, spells.example());
            let chance = |sources| {
                chance(
                    &seen[&spells.turn],
                    spells.cost.total(),
                    symbols,
                    sources,
                    all,
                )
            };
            let is_enough = |&sources: &u32| chance(sources) >= target(spells.turn);
            let needed = (0..=all).find(is_enough).unwrap_or(all);
            let cards = spells.cards.iter().filter(|&&card| {
                is_paid_as_printed(&deck.cards[card]) && !(sources == 0 && put_into_play[card])
            });
            needs.extend(cards.map(|&card| Colour {
                colour,
                sources,
                others: 0,
                needed,
                card,
                turn: spells.turn,
                chance: chance(sources),
                spells: deck.cards[card].count,
                shortfall: (target(spells.turn) - chance(sources)).max(0.0)
                    * f64::from(deck.cards[card].count)
                    / copies,
            }));
        }
        let makes = |card: &Card| card.makes.iter().any(|made| made.meets(wanted));
        let others = deck
            .main()
            .filter(|(index, card)| lands.kinds[*index].is_none() && makes(card));
        let neediest = needs.iter().rev().max_by_key(|need| {
            (
                i64::from(need.needed) - i64::from(need.sources),
                need.spells,
            )
        });
        colours.extend(neediest.map(|neediest| Colour {
            others: others.map(|(_, card)| card.count).sum(),
            spells: needs.iter().map(|need| need.spells).sum(),
            shortfall: needs.iter().map(|need| need.shortfall).sum(),
            ..neediest.clone()
        }));
    }
    Ok(colours)
}

/// Whether the card has no other price, no use from the hand, no land on its back and no discount.
fn is_paid_as_printed(card: &Card) -> bool {
    use crate::syntax::effect::Price::DiscardThis;
    !card.effects.iter().any(|line| {
        let is_cheaper = line
            .steps
            .iter()
            .any(|step| matches!(step.action, Action::Cheaper(_, None)));
        line.back || line.when == When::Instead || line.prices.contains(&DiscardThis) || is_cheaper
    })
}

/// For each card, whether another can put it into play from the hand or the discard pile.
fn put_into_play(deck: &Deck) -> Vec<bool> {
    let held = deck.main().filter(|(_, card)| card.count > 0);
    let mut all = vec![false; deck.cards.len()];
    for action in held
        .flat_map(|(_, card)| &card.effects)
        .flat_map(Effect::actions)
    {
        if let Action::Move(moved) = action
            && let (Place::Hand | Place::Discard, Place::Play) = (moved.from, moved.to)
            && let Some(only) = &moved.only
        {
            for (is_put, fits) in all.iter_mut().zip(deck.fitting(only)) {
                *is_put |= fits;
            }
        }
    }
    all
}

/// The chance of each number of lands by the turn.
fn lands_seen(oracle: &Oracle, lands: &Lands, turn: u32) -> Result<Vec<f64>, Problem> {
    let fits: Vec<bool> = lands.kinds.iter().map(Option::is_some).collect();
    let named = oracle
        .deck
        .main()
        .filter(|(index, _)| fits[*index])
        .map(|(_, card)| Selector::named(card.name(), Form::Quoted));
    let spread = oracle.spread(&Selector::Any(named.collect()), &fits, turn)?;
    Ok(spread.chances.iter().map(|chance| chance.value).collect())
}

fn chance(seen: &[f64], cost: u32, symbols: usize, sources: u32, lands: u32) -> f64 {
    let (mut paid, mut enough) = (0.0, 0.0);
    for (count, share) in (0..).zip(seen).skip(cost as usize) {
        let draws = hypergeometric(lands, sources, count);
        paid += share * draws.iter().skip(symbols).sum::<f64>();
        enough += share;
    }
    if enough > 0.0 { paid / enough } else { 0.0 }
}
