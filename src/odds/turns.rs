//! From turns and opening hands to the numbers of cards that are dealt, and back to chances.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::classes::{Strata, Stratum};
use super::layers::Plan;
use super::remainder::{Deal, Opener, Segments, TINY};
use super::residual::write_out;
use super::{Budget, Openers, TooMuch};
use crate::deal::{Counts, Query};
use crate::deck::{Deck, Seat};
use crate::syntax::question::Time;

const STEPS_A_PAIR: usize = 100;

/// The chance that the question holds on each of the turns, which must rise; `None` where its
/// `given` cannot hold. Only a certainty is 0 or 1.
pub fn chances(
    deck: &Deck,
    openers: &Openers,
    query: &Query,
    turns: &[u32],
    budget: &mut Budget,
) -> Result<Vec<Option<f64>>, TooMuch> {
    budget.spend(deck.cards.len() * (query.tallies.len() + 16))?;
    let strata = Strata::new(deck, &openers.classes, query)?;
    let hands = by_strata(openers, &strata, budget)?;
    let start = Start {
        seat: openers.seat,
        prizes: openers.prizes,
        strata: &strata,
        hands: &hands,
    };
    let mut chances = Vec::with_capacity(turns.len());
    weigh(deck, start, query, turns, budget, |turns, weights| {
        let sum = |side: usize| {
            let weighted = hands.iter().zip(weights);
            weighted
                .map(|(hand, weight)| hand.chance * weight[side])
                .sum()
        };
        chances.extend(std::iter::repeat_n(chance(sum(0), sum(1))?, turns));
        Ok(())
    })?;
    Ok(chances)
}

/// The chance that a question without `given` holds on a turn, after each pair of cards kept and
/// cards bottomed. The pairs count the `classes`.
pub(super) fn chances_after(
    deck: &Deck,
    classes: &[Vec<usize>],
    pairs: &[(Counts, Counts)],
    query: &Query,
    (turn, seat): (u32, Seat),
    budget: &mut Budget,
) -> Result<Vec<f64>, TooMuch> {
    budget.spend(pairs.len() * STEPS_A_PAIR)?;
    let strata = Strata::new(deck, classes, query)?;
    let (mut hands, mut places) = (Vec::new(), FxHashMap::default());
    let mut place_of = |pair| {
        *places
            .entry(parts(&strata, pair))
            .or_insert_with_key(|parts| {
                hands.push(Opener {
                    parts: parts.clone(),
                    chance: 1.0,
                });
                hands.len() - 1
            })
    };
    let places: Vec<usize> = pairs.iter().map(&mut place_of).collect();
    let start = Start {
        seat,
        prizes: deck.rules.prizes,
        strata: &strata,
        hands: &hands,
    };
    let mut chances = Vec::with_capacity(pairs.len());
    weigh(deck, start, query, &[turn], budget, |_, weights| {
        for &place in &places {
            let [yes, no] = weights[place];
            chances.push(chance(yes, no)?.unwrap_or(0.0));
        }
        Ok(())
    })?;
    Ok(chances)
}

/// The ways in which a game can start.
struct Start<'a> {
    seat: Seat,
    prizes: u32,
    strata: &'a Strata,
    hands: &'a [Opener],
}

/// Tells `note` how many of the turns come next, and for each hand the weights of holding and not on them.
fn weigh(
    deck: &Deck,
    start: Start,
    query: &Query,
    turns: &[u32],
    budget: &mut Budget,
    mut note: impl FnMut(usize, &[[f64; 2]]) -> Result<(), TooMuch>,
) -> Result<(), TooMuch> {
    let (size, seat, hands) = (deck.size(), start.seat, start.hands);
    let turn_of = |time| {
        if let Some(Time::Turn(turn)) = time {
            Some(turn)
        } else {
            None
        }
    };
    let mut named: Vec<u32> = query
        .tallies
        .iter()
        .filter_map(|tally| turn_of(tally.time))
        .collect();
    named.sort_unstable();
    named.dedup();
    let floats = query.tallies.iter().any(|tally| tally.time.is_none());
    let has_prizes = query
        .tallies
        .iter()
        .any(|tally| tally.time == Some(Time::Prizes));
    // Turns that stand alike among the named ones, with the same payments due, share all the work.
    let place = |turn: u32| floats.then(|| named.partition_point(|&named| named <= turn));
    let due = |turn: u32| {
        query
            .payments
            .iter()
            .map(move |payment| payment.is_due(turn, seat))
    };
    for run in turns.chunk_by(|&one, &other| place(one) == place(other) && due(one).eq(due(other)))
    {
        let mut times: Vec<Option<Time>> =
            named.iter().map(|&turn| Some(Time::Turn(turn))).collect();
        if let Some(place) = place(run[0]) {
            times.insert(place, None);
        }
        if times.is_empty() {
            times.push(Some(Time::Turn(0)));
        }
        times.extend(has_prizes.then_some(Some(Time::Prizes)));
        let drawn = |turn: u32| -> Segments {
            let by = |time| {
                deck.rules
                    .drawn_by(turn_of(time).unwrap_or(turn), seat)
                    .min(size)
            };
            times
                .iter()
                .filter(|&&time| time != Some(Time::Prizes))
                .map(|&time| by(time))
                .collect()
        };
        let draws: Vec<Segments> = run.iter().copied().map(drawn).collect();
        let cases: Vec<&[Segments]> = draws.chunk_by(Segments::eq).collect();
        budget.spend(cases.len() * hands.len() * (size_of::<Deal>() + 16 * times.len()))?;
        let deals: Vec<Deal> = (cases.iter().map(|turns| &turns[0]))
            .flat_map(|drawn| {
                let deal = move |(index, hand)| {
                    Deal::new(index, hand, size, start.prizes, drawn, has_prizes)
                };
                hands.iter().enumerate().map(deal)
            })
            .collect();
        let plan = Plan {
            query,
            strata: start.strata,
            hands,
            times: &times,
        };
        let weights = plan.solve(
            &write_out(query, &due(run[0]).collect::<Vec<_>>())?,
            &deals,
            budget,
        )?;
        for (turns, weights) in cases.iter().zip(weights.chunks(hands.len())) {
            note(turns.len(), weights)?;
        }
    }
    Ok(())
}

fn chance(yes: f64, no: f64) -> Result<Option<f64>, TooMuch> {
    Ok(match (yes > 0.0, no > 0.0) {
        (false, false) => None,
        (true, false) => Some(1.0),
        (false, true) => Some(0.0),
        // Weights this small were rounded up, so their ratio means nothing.
        _ if yes + no < TINY * 1e30 => return Err(TooMuch),
        _ => Some((yes / (yes + no)).min(1.0 - f64::EPSILON)),
    })
}

/// The policy's outcomes, merged where the question cannot tell them apart.
fn by_strata(
    openers: &Openers,
    strata: &Strata,
    budget: &mut Budget,
) -> Result<Vec<Opener>, TooMuch> {
    budget.spend(openers.outcomes.len() * STEPS_A_PAIR)?;
    let mut merged: FxHashMap<SmallVec<_>, f64> = FxHashMap::default();
    for (pair, chance) in &openers.outcomes {
        *merged.entry(parts(strata, pair)).or_default() += chance;
    }
    Ok(merged
        .into_iter()
        .map(|(parts, chance)| Opener {
            parts,
            chance: chance.max(TINY),
        })
        .collect())
}

/// The cards kept and bottomed of each stratum.
fn parts(strata: &Strata, (kept, bottomed): &(Counts, Counts)) -> SmallVec<[[u16; 2]; 6]> {
    let part = |stratum: &Stratum| {
        let classes = || stratum.policy_classes.iter();
        [kept, bottomed].map(|counts| classes().map(|&class| counts[class]).sum())
    };
    strata.strata.iter().map(part).collect()
}
