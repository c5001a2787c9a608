//! The single swaps into and out of the First Five, each with its best dice.

use rustc_hash::FxHashMap;

use super::best::{EFFORT, Ranked, Search, search};
use super::costs::{Costs, first_five, opener_name};
use crate::deck::Deck;
use crate::stats::Progress;
use crate::syntax::Problem;

const MOST_SWAPS: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Swaps {
    /// The best dice for the First Five as it is.
    pub present: Ranked,
    /// The swaps worked out so far, the best first.
    pub ranked: Vec<Swap>,
    pub total: usize,
    /// Whether every split of the pool was tried for each of them.
    pub search: Search,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swap {
    /// The card that leaves the First Five, and the one that takes its place.
    pub out: usize,
    pub into: usize,
    pub best: Ranked,
    /// The dice that the upkeep then takes. A swap that drops a book saves dice by doing less.
    pub upkeep: u32,
}

/// Ranks the swaps as [`super::best_dice`] ranks splits, handing `partial` the list after each.
pub fn swaps(
    deck: &Deck,
    progress: &Progress,
    partial: &mut dyn FnMut(&Swaps),
) -> Result<Swaps, Problem> {
    let pairs = pairs(deck)?;
    progress.expect(pairs.len() as u64);
    let effort = 2 * EFFORT / (pairs.len() as u64 + 1);
    let best_for = |deck: &Deck| search(deck, 1, effort, progress, &mut |_| {}, &mut |_| Ok(()));
    let mut present = best_for(deck)?;
    let mut is_local = present.search == Search::Local;
    let present = present.ranked.swap_remove(0);
    let mut swaps = Swaps {
        present,
        ranked: Vec::new(),
        total: pairs.len(),
        search: Search::Running,
    };
    // Cards that cost the same make the same swap.
    let looks = |card: usize| {
        let card = &deck.cards[card];
        (&card.cost, &card.repeat, card.entry.uses, card.is_one_use())
    };
    let (mut known, mut changed) = (FxHashMap::default(), deck.clone());
    for (out, into) in pairs {
        let (best, upkeep): (Ranked, u32) = match known.get(&(looks(out), looks(into))) {
            Some(outcome) => Clone::clone(outcome),
            None => {
                (
                    changed.cards[out].entry.first,
                    changed.cards[into].entry.first,
                ) = (None, Some(true));
                let (mut best, upkeep) = (best_for(&changed)?, Costs::of(&changed)?.upkeep.total());
                (
                    changed.cards[out].entry.first,
                    changed.cards[into].entry.first,
                ) = (Some(true), None);
                is_local |= best.search == Search::Local;
                known
                    .entry((looks(out), looks(into)))
                    .or_insert((best.ranked.swap_remove(0), upkeep))
                    .clone()
            }
        };
        let place = swaps
            .ranked
            .partition_point(|other| other.best.order() <= best.order());
        swaps.ranked.insert(
            place,
            Swap {
                out,
                into,
                best,
                upkeep,
            },
        );
        progress.advance(1)?;
        partial(&swaps);
    }
    swaps.search = if is_local {
        Search::Local
    } else {
        Search::Complete
    };
    Ok(swaps)
}

fn pairs(deck: &Deck) -> Result<Vec<(usize, usize)>, Problem> {
    let (name, chosen) = (opener_name(&deck.rules), first_five(deck));
    if Costs::of(deck)?.round_one.is_none() {
        return Err(Problem::new(match deck.rules.chosen_hand {
            true => {
                format!(
                    "there is no {name} to swap from; mark {} different names as first",
                    deck.rules.hand
                )
            }
            false => format!("{} has no chosen opening hand to swap from", deck.game.name),
        }));
    }
    let is_new = |key: &str| chosen.iter().all(|&card| deck.cards[card].key != key);
    let others: Vec<usize> = deck
        .main()
        .filter(|(_, card)| card.count > 0 && is_new(&card.key))
        .map(|(index, _)| index)
        .collect();
    match chosen.len() * others.len() {
        ..=MOST_SWAPS => Ok(chosen
            .iter()
            .flat_map(|&out| others.iter().map(move |&into| (out, into)))
            .collect()),
        swaps => Err(Problem::new(format!(
            "{swaps} swaps are too many to rank: the limit is {MOST_SWAPS}"
        ))),
    }
}
