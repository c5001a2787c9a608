//! The best mulligan policy, found backward from what each opening hand is worth.
//!
//! The last hand that the limit allows is kept, so being dealt it is worth the mean of its best
//! choices. An earlier hand is kept if its best choice is worth at least that, and so on to the first.

use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::openers::{minus, normalise, total};
use super::turns::chances_after;
use super::{Budget, TooMuch};
use crate::deal::{Chart, Choice, Counts, Policy, Query, Sorting, TIE};
use crate::deck::{Deck, MulliganKind, Seat};

const STEPS_A_HAND: usize = 400;
const STEPS_A_KEY: usize = 40;
const STEPS_A_DRAW: usize = 4;

/// Every way in which the mulligans can end, whatever the player chooses.
pub struct Endings<'a> {
    policy: &'a Policy,
    seat: Seat,
    pub sorting: Sorting,
    /// The hands that the rules let stand, with their chances.
    dealt: Vec<(Counts, f64)>,
    /// The cards kept and the cards bottomed.
    pub pairs: Vec<(Counts, Counts)>,
}

/// The first hand, or one after a mulligan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// The cards that are left if it is kept.
    pub cards: u32,
    /// What being dealt it is worth.
    pub value: f64,
    pub keep_rate: f64,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub chart: Arc<Chart>,
    pub stages: Vec<Stage>,
    /// The hands that the rules let stand, with their chances.
    pub dealt: Vec<(Counts, f64)>,
    /// Where cards are replaced, the worth of each hand that this can end in, by its key.
    finals: FxHashMap<u128, f64>,
}

impl<'a> Endings<'a> {
    /// The classes must tell the cards that spare a hand the forced redraw from the others.
    pub fn list(
        deck: &Deck,
        policy: &'a Policy,
        seat: Seat,
        classes: Vec<Vec<usize>>,
        budget: &mut Budget,
    ) -> Result<Self, TooMuch> {
        let full = policy.hand(seat);
        let sorting = Sorting::new(deck, classes, full).ok_or(TooMuch)?;
        let mut dealt = Vec::new();
        each_part(&sorting.sizes, full, &mut |hand, ways| {
            dealt.push((hand.clone(), ways));
            budget.spend(STEPS_A_HAND)
        })?;
        if !dealt.iter().map(|(_, ways)| ways).sum::<f64>().is_finite() {
            return Err(TooMuch);
        }
        let mut pairs = Vec::new();
        for bottomed in 0..=policy.bottomed_after(policy.limit).min(full) {
            for (hand, _) in &dealt {
                each_part(hand, bottomed, &mut |back, _| {
                    pairs.push((minus(hand, back), back.clone()));
                    budget.spend(STEPS_A_HAND)
                })?;
            }
        }
        budget.spend(dealt.len() * policy.limit as usize * STEPS_A_KEY)?;
        if let Some(spares) = &policy.must_hold {
            let is_spared = |(&count, cards): (&u16, &Vec<usize>)| count > 0 && spares[cards[0]];
            dealt.retain(|(hand, _)| hand.iter().zip(&sorting.classes).any(is_spared));
        }
        normalise(&mut dealt);
        Ok(Self {
            policy,
            seat,
            sorting,
            dealt,
            pairs,
        })
    }

    /// For each pair, the chance that a question without `given` holds on the turn.
    pub fn chances(
        &self,
        deck: &Deck,
        query: &Query,
        turn: u32,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooMuch> {
        let classes = &self.sorting.classes;
        chances_after(deck, classes, &self.pairs, query, (turn, self.seat), budget)
    }

    /// The best policy, given the worth of each pair.
    pub fn solve(self, worths: &[f64], budget: &mut Budget) -> Result<Solution, TooMuch> {
        match self.policy.kind {
            MulliganKind::Replace => self.solve_replacing(worths, budget),
            _ => Ok(self.solve_redrawing(worths)),
        }
    }

    fn solve_redrawing(self, worths: &[f64]) -> Solution {
        let (policy, sorting) = (self.policy, self.sorting);
        let full = policy.hand(self.seat);
        let bottomed_after = |mulligans| policy.bottomed_after(mulligans).min(full);
        let mut choices = vec![FxHashMap::default(); bottomed_after(policy.limit) as usize + 1];
        for ((kept, back), &worth) in self.pairs.into_iter().zip(worths) {
            let choices = &mut choices[total(&back) as usize];
            let key = sorting.key(&kept) + sorting.key(&back);
            let known: Option<&Choice> = choices.get(&key);
            if known.is_none_or(|known| worth > known.worth + TIE) {
                choices.insert(key, Choice { back, worth });
            }
        }
        let mut chart = Chart {
            sorting,
            choices,
            kept: vec![FxHashSet::default(); policy.limit as usize + 1],
        };
        let (mut stages, mut next) = (Vec::new(), 0.0);
        for mulligans in (0..=policy.limit).rev() {
            let bottomed = bottomed_after(mulligans);
            let (mut value, mut kept, mut all) = (0.0, 0.0, 0.0);
            for (hand, chance) in &self.dealt {
                let key = chart.sorting.key(hand);
                let worth = chart.choice(key, bottomed).worth;
                if worth >= next - TIE {
                    chart.kept[mulligans as usize].insert(key);
                    kept += chance;
                }
                value += chance * worth.max(next);
                all += chance;
            }
            // The chances add up to 1 only nearly, and a certainty must stay one.
            next = value / all;
            stages.push(Stage {
                cards: full - bottomed,
                value: next,
                keep_rate: kept / all,
            });
        }
        stages.reverse();
        Solution {
            chart: Arc::new(chart),
            stages,
            dealt: self.dealt,
            finals: FxHashMap::default(),
        }
    }

    fn solve_replacing(self, worths: &[f64], budget: &mut Budget) -> Result<Solution, TooMuch> {
        let sorting = self.sorting;
        let keys = self.pairs.iter().map(|(hand, _)| sorting.key(hand));
        let finals = keys.zip(worths.iter().copied()).collect();
        let replacing = Replacing {
            sorting: &sorting,
            finals: &finals,
        };
        let mut choices = FxHashMap::default();
        let (mut value, mut kept, mut all) = (0.0, 0.0, 0.0);
        for (hand, chance) in &self.dealt {
            let key = sorting.key(hand);
            let keeping = Choice {
                back: smallvec![0; hand.len()],
                worth: finals[&key],
            };
            let throwing =
                replacing.best_throw(hand, |draws| budget.spend(draws * STEPS_A_DRAW))?;
            let throwing = throwing.filter(|throwing| throwing.worth > keeping.worth + TIE);
            kept += chance * f64::from(throwing.is_none());
            let choice = throwing.unwrap_or(keeping);
            value += chance * choice.worth;
            all += chance;
            choices.insert(key, choice);
        }
        let stage = Stage {
            cards: self.policy.hand(self.seat),
            value: value / all,
            keep_rate: kept / all,
        };
        let chart = Chart {
            sorting,
            choices: vec![choices],
            kept: Vec::new(),
        };
        Ok(Solution {
            chart: Arc::new(chart),
            stages: vec![stage],
            dealt: self.dealt,
            finals,
        })
    }
}

impl Solution {
    fn replacing(&self) -> Replacing<'_> {
        Replacing {
            sorting: &self.chart.sorting,
            finals: &self.finals,
        }
    }

    /// Where cards are replaced, what a hand is worth if these are thrown back. The pile must have as many.
    pub fn worth_after(&self, hand: &Counts, back: &Counts) -> f64 {
        self.replacing().worth_after(hand, back).0
    }

    /// Where cards are replaced, the best choice that throws some back; `None` if there are no others.
    pub fn best_throw(&self, hand: &Counts) -> Option<Choice> {
        let Ok(best) = self
            .replacing()
            .best_throw(hand, |_| Ok::<_, Infallible>(()));
        best
    }
}

struct Replacing<'a> {
    sorting: &'a Sorting,
    finals: &'a FxHashMap<u128, f64>,
}

impl Replacing<'_> {
    /// Of equal choices it takes the one that throws back fewest. `spend` hears of the draws weighed.
    fn best_throw<E>(
        &self,
        hand: &Counts,
        mut spend: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Option<Choice>, E> {
        let pile = total(&self.sorting.sizes) - total(hand);
        let mut best: Option<Choice> = None;
        for thrown in 1..=total(hand).min(pile) {
            each_part(hand, thrown, &mut |back, _| {
                let (worth, draws) = self.worth_after(hand, back);
                if best.as_ref().is_none_or(|best| worth > best.worth + TIE) {
                    let back = back.clone();
                    best = Some(Choice { back, worth });
                }
                spend(draws + hand.len())
            })?;
        }
        Ok(best)
    }

    /// The mean worth of the hands that can come of it, and their number.
    fn worth_after(&self, hand: &Counts, back: &Counts) -> (f64, usize) {
        let held = self.sorting.key(hand) - self.sorting.key(back);
        let pile = minus(&self.sorting.sizes, hand);
        let (mut sum, mut all, mut draws) = (0.0, 0.0, 0);
        let Ok(()) = each_part::<Infallible>(&pile, total(back), &mut |drawn, ways| {
            sum += ways * self.finals[&(held + self.sorting.key(drawn))];
            all += ways;
            draws += 1;
            Ok(())
        });
        (sum / all, draws)
    }
}

/// Shows `see` each way to take `count` of these cards, and in how many ways the copies allow it. Those
/// that take most from the last classes, which matter least, come first.
pub fn each_part<E>(
    cards: &[u16],
    count: u32,
    see: &mut impl FnMut(&Counts, f64) -> Result<(), E>,
) -> Result<(), E> {
    fn take<E>(
        cards: &[u16],
        (count, left): (u32, u32),
        part: &mut Counts,
        mut ways: f64,
        see: &mut impl FnMut(&Counts, f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((&size, later)) = cards.split_first().filter(|_| count > 0) else {
            return see(part, ways);
        };
        let (class, size) = (part.len() - cards.len(), u32::from(size));
        for taken in 0..=size.min(count) {
            if count - taken <= left - size {
                part[class] = taken as u16;
                take(later, (count - taken, left - size), part, ways, see)?;
            }
            ways = ways * f64::from(size - taken) / f64::from(taken + 1);
        }
        part[class] = 0;
        Ok(())
    }
    let mut part = smallvec![0; cards.len()];
    take(cards, (count, total(cards)), &mut part, 1.0, see)
}
