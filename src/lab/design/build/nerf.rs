//! The smallest changes that bring an overpowered card back among the others.
//!
//! A card that every deck plays upsets no match, so the search for balance never sees it.

use super::collection::Collection;
use super::strength::{GAMES_A_PAIR, strengths};
use crate::deck::Card;
use crate::lab::design::article::most_mana;
use crate::lab::design::change::{Change, Number};
use crate::lab::design::series::Plan;
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::effect::MAX_AMOUNT;
use crate::syntax::selector::Stat;

/// How far a drawback is raised.
const LARGEST_RISE: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Nerf {
    pub change: Change,
    /// The card's strength with the change made, on games that did not choose it.
    pub strength: Figure,
}

/// For each of the card's numbers, the nearest value at which its strength is at most `bar`, if there is one.
pub fn nerfs(
    collection: &Collection,
    card: usize,
    bar: f64,
    pairs: u64,
    plan: &Plan,
    progress: &Progress,
) -> Result<Vec<Nerf>, Problem> {
    let (before, rules) = (&collection.cards[card], collection.rules());
    let mut changed = collection.clone();
    let mut nerf = |turn: (Number, u32), seed: u64| -> Result<Nerf, Problem> {
        let change = Change::new(0, before, rules, &[turn]);
        changed.cards[card] =
            Card::new(change.entry.clone(), rules).map_err(|(_, problem)| problem)?;
        progress.expect(pairs * GAMES_A_PAIR);
        let strength = strengths(&changed, pairs, &Plan { seed, ..*plan }, progress)?[card];
        let strength = strength.unwrap_or(Figure::around(1.0, f64::INFINITY));
        Ok(Nerf { change, strength })
    };
    let mut found = Vec::new();
    for (number, from) in Number::all(before, rules) {
        let weaker: Vec<u32> = match number {
            Number::Stat(Stat::Cost) => (from + 1..=most_mana(rules)).collect(),
            _ if number.is_drawback(before) => {
                (from + 1..=(from + LARGEST_RISE).min(MAX_AMOUNT)).collect()
            }
            _ => (1..from).rev().collect(),
        };
        // Halves the values until the first that is weak enough is left.
        let (mut low, mut high) = (0, weaker.len());
        while low < high {
            let middle = low.midpoint(high);
            if nerf((number, weaker[middle]), plan.trial_seed())?
                .strength
                .value
                <= bar
            {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        if let Some(&value) = weaker.get(low) {
            found.push((low, nerf((number, value), plan.seed)?));
        }
    }
    found.sort_by_key(|(steps, _)| *steps);
    Ok(found.into_iter().map(|(_, nerf)| nerf).collect())
}
