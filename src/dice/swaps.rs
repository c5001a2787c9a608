//! The single swaps into and out of the First Five, each with its best dice.

use rayon::prelude::*;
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

/// Ranks the swaps as [`super::best_dice`] ranks splits, handing `partial` the list as it grows.
pub fn swaps(
    deck: &Deck,
    progress: &Progress,
    partial: &mut dyn FnMut(&Swaps),
) -> Result<Swaps, Problem> {
    let pairs = pairs(deck)?;
    let effort = 2 * EFFORT / (pairs.len() as u64 + 1);
    let best_for = |deck: &Deck, effort| {
        let mut best = search(deck, 1, effort, progress, None, &mut |_| Ok(()))?;
        Ok::<_, Problem>((best.ranked.swap_remove(0), best.search == Search::Local))
    };
    progress.expect(pairs.len() as u64);
    let (present, mut is_local) = best_for(deck, EFFORT / 10)?;
    let dice = present.dice.clone();
    let mut swaps = Swaps {
        present,
        ranked: Vec::new(),
        total: pairs.len(),
        search: Search::Running,
    };
    // One swap seldom moves the best dice far, so each search starts from the present best.
    let outcome = |alike: &Vec<(usize, usize)>| {
        let (out, into) = alike[0];
        let mut changed = deck.clone();
        changed.dice.clone_from(&dice);
        changed.cards[out].entry.first = None;
        changed.cards[into].entry.first = Some(true);
        let upkeep = Costs::of(&changed)?.upkeep.total();
        Ok::<_, Problem>((best_for(&changed, effort)?, upkeep))
    };
    for batch in alike_pairs(deck, pairs).chunks(2 * rayon::current_num_threads()) {
        let outcomes: Result<Vec<_>, _> = batch.par_iter().map(outcome).collect();
        for (alike, ((best, was_local), upkeep)) in batch.iter().zip(outcomes?) {
            is_local |= was_local;
            swaps.ranked.extend(alike.iter().map(|&(out, into)| Swap {
                out,
                into,
                best: best.clone(),
                upkeep,
            }));
            progress.advance(alike.len() as u64)?;
        }
        swaps
            .ranked
            .sort_by_key(|swap| (swap.best.order(), swap.out, swap.into));
        partial(&swaps);
    }
    swaps.search = if is_local {
        Search::Local
    } else {
        Search::Complete
    };
    Ok(swaps)
}

/// Cards that cost the same make the same swap, which is worked out once.
fn alike_pairs(deck: &Deck, pairs: Vec<(usize, usize)>) -> Vec<Vec<(usize, usize)>> {
    let looks = |card: usize| {
        let card = &deck.cards[card];
        (&card.cost, &card.repeat, card.entry.uses, card.is_one_use())
    };
    let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (out, into) in pairs {
        groups
            .entry((looks(out), looks(into)))
            .or_default()
            .push((out, into));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort();
    groups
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
        .filter(|(_, card)| card.count > 0 && !card.is_chained() && is_new(&card.key))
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
