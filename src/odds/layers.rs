//! Dealing one class at a time.
//!
//! A state is a pair: the cards that remain to be dealt, and what is left of the question. The two
//! move independently, so each layer lists their moves apart, and one pass from the last layer to
//! the first then weighs every pair. Neither half knows the turn, so all turns share the work.

use rustc_hash::FxHashMap;

use super::classes::{Class, Strata, Stratum};
use super::remainder::{Deal, Draw, Layout, Opener, Split, TINY};
use super::residual::{Gain, Item, Residuals, SETTLED, VOID};
use super::{Budget, TooMuch};
use crate::deal::{Query, Tally};
use crate::syntax::question::Time;

const STEPS_A_MOVE: usize = 60;
/// These keep each table of one layer within 32 MiB.
const MOST_REMAINDERS_A_LAYER: usize = 400_000;
const MOST_STATES_A_LAYER: usize = 2 << 20;

/// The weights of holding and of not holding.
type Weight = [f64; 2];
const SETTLED_WEIGHTS: [Weight; SETTLED] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];

/// An opener from one stratum on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tail {
    kept: u32,
    bottomed: u32,
    /// The tail from the next stratum on.
    rest: u32,
    /// The cards of this and later strata in the pile, and on the bottom.
    piles: [u32; 2],
}

/// Things numbered in the order in which they were first met.
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbered<T> {
    fn with_room(room: usize) -> Self {
        Self {
            items: Vec::with_capacity(room),
            numbers: FxHashMap::with_capacity_and_hasher(room, <_>::default()),
        }
    }

    fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

struct Move {
    to: u32,
    /// The row of [`Layer::becomes`] that it takes.
    row: u32,
    chance: f64,
}

#[derive(Default)]
struct Layer {
    moves: Vec<Move>,
    /// Where the moves of each remainder end.
    ends: Vec<usize>,
    /// For each way to deal the class, what each open state becomes.
    becomes: Vec<u32>,
    open: usize,
}

impl Layer {
    fn end_remainder(&mut self, next: &Numbered<u128>) -> Result<(), TooMuch> {
        self.ends.push(self.moves.len());
        if next.items.len() > MOST_REMAINDERS_A_LAYER {
            Err(TooMuch)
        } else {
            Ok(())
        }
    }
}

pub struct Plan<'a> {
    pub query: &'a Query,
    pub strata: &'a Strata,
    pub hands: &'a [Opener],
    /// The time at which each segment ends.
    pub times: &'a [Option<Time>],
}

impl Plan<'_> {
    /// The weights of the formula after each deal.
    pub fn solve(
        &self,
        formula: &[Item],
        deals: &[Deal],
        budget: &mut Budget,
    ) -> Result<Vec<Weight>, TooMuch> {
        let layout = Layout::new(deals, self.times.len(), self.hands.len())?;
        let (tails, first_tails) = self.tails();
        let mut remainders = Numbered::with_room(deals.len().min(1024));
        let starts: Vec<u32> = deals
            .iter()
            .map(|deal| remainders.number(layout.start(deal, first_tails[deal.opener])))
            .collect();
        let most = |tally| {
            self.strata
                .classes
                .iter()
                .map(|&class| gives(class, tally, class.size))
                .sum()
        };
        budget.spend(2 * self.query.tallies.len() * self.strata.classes.len())?;
        let cards = |deal: &Deal| deal.kept + deal.pile.iter().chain(&deal.bottom).sum::<u32>();
        let mut walk = Walk {
            plan: self,
            layout: &layout,
            most_cards: deals.iter().map(cards).max().unwrap_or(0),
            later: self.query.tallies.iter().map(most).collect(),
            remainders: remainders.items,
            residuals: Residuals::default(),
            layers: Vec::new(),
        };
        let gain = Gain {
            now: &vec![0; walk.later.len()],
            later: &walk.later,
        };
        let first = walk.residuals.after(formula, gain, 0, budget)? as usize;
        for (stratum, tails) in self.strata.strata.iter().zip(&tails) {
            walk.stratum(stratum, tails, budget)?;
        }
        let (weights, width) = walk.weigh(budget)?;
        Ok(starts
            .iter()
            .map(|&start| weights[start as usize * width + first])
            .collect())
    }

    /// The tails of each stratum, and each opener's tail in the first.
    fn tails(&self) -> (Vec<Vec<Tail>>, Vec<u32>) {
        let (mut all, mut numbers) = (vec![vec![Tail::default()]], vec![0; self.hands.len()]);
        for (index, stratum) in self.strata.strata.iter().enumerate().rev() {
            let mut tails = Numbered::with_room(1);
            for (hand, number) in self.hands.iter().zip(&mut numbers) {
                let ([kept, bottomed], [pile, bottom]) = (
                    hand.parts[index].map(u32::from),
                    all[0][*number as usize].piles,
                );
                let piles = [pile + stratum.size - kept - bottomed, bottom + bottomed];
                *number = tails.number(Tail {
                    kept,
                    bottomed,
                    rest: *number,
                    piles,
                });
            }
            all.insert(0, tails.items);
        }
        (all, numbers)
    }
}

/// What so many copies of a class add to a tally.
fn gives(class: Class, tally: &Tally, copies: u32) -> u64 {
    u64::from(counted(class, tally, copies)) * u64::from(tally.amount(class.card))
}

/// How many of so many copies of a class a tally counts.
fn counted(class: Class, tally: &Tally, copies: u32) -> u32 {
    match tally.cards[class.card] {
        false => 0,
        true if tally.names && class.is_one_name => copies.min(1),
        true => copies,
    }
}

/// The layers so far, and the two halves of the states that they end in.
struct Walk<'a> {
    plan: &'a Plan<'a>,
    layout: &'a Layout,
    most_cards: u32,
    later: Vec<u64>,
    remainders: Vec<u128>,
    residuals: Residuals,
    layers: Vec<Layer>,
}

impl Walk<'_> {
    fn new_layer(&self) -> (Layer, Numbered<u128>) {
        let room = self.remainders.len();
        let (moves, ends) = (
            Vec::with_capacity(8 * room.min(1024)),
            Vec::with_capacity(room),
        );
        (
            Layer {
                moves,
                ends,
                becomes: Vec::new(),
                open: self.residuals.len(),
            },
            Numbered::with_room(room),
        )
    }

    /// Deals the classes of a stratum, for as long as anything is open.
    fn stratum(
        &mut self,
        stratum: &Stratum,
        tails: &[Tail],
        budget: &mut Budget,
    ) -> Result<(), TooMuch> {
        let (classes, mut left) = (
            &self.plan.strata.classes[stratum.classes.clone()],
            stratum.size,
        );
        match classes {
            _ if self.residuals.len() == 0 => return Ok(()),
            &[only] => return self.enter(left, tails, Some(only), budget),
            _ => self.enter(left, tails, None, budget)?,
        }
        for &class in classes {
            if self.residuals.len() > 0 {
                self.deal(class, left, budget)?;
            }
            left -= class.size;
        }
        Ok(())
    }

    /// More copies of a class than any threshold asks for change nothing.
    fn cap(&self, class: Class) -> u32 {
        let Query {
            thresholds,
            tallies,
            ..
        } = self.plan.query;
        thresholds
            .iter()
            .map(|asked| {
                let tally = &tallies[asked.tally];
                let enough = asked.least.div_ceil(tally.amount(class.card).max(1));
                counted(class, tally, enough)
            })
            .max()
            .unwrap_or(0)
    }

    /// Decides how many cards of each segment come from a stratum, which deals its `only` class too.
    fn enter(
        &mut self,
        size: u32,
        tails: &[Tail],
        only: Option<Class>,
        budget: &mut Budget,
    ) -> Result<(), TooMuch> {
        let Layout {
            own,
            pile,
            bottom,
            tail: tail_field,
        } = self.layout;
        let (cap, mut rows) = (
            only.map_or(u32::MAX, |class| self.cap(class)),
            Numbered::with_room(7),
        );
        let (mut layer, mut next) = self.new_layer();
        for &word in &self.remainders {
            let number = tail_field.get(word);
            let Tail {
                kept,
                bottomed,
                rest,
                piles,
            } = tails[number as usize];
            let base = word - tail_field.word(number) + tail_field.word(rest);
            let in_hand = Split {
                noted: own[0].word(kept.min(cap)),
                ..Draw::NOTHING
            };
            let draw = |from, size, hits| Draw {
                word,
                from,
                into: own,
                cap,
                size,
                hits,
            };
            draw(pile, piles[0], size - kept - bottomed).each(in_hand, &mut |split| {
                draw(bottom, piles[1], bottomed).each(
                    split,
                    &mut |Split {
                              taken,
                              noted,
                              chance,
                          }| {
                        let (left, row) = if only.is_some() {
                            (0, rows.number(noted))
                        } else {
                            (noted, 0)
                        };
                        layer.moves.push(Move {
                            to: next.number(base - taken + left),
                            row,
                            chance,
                        });
                        budget.spend(STEPS_A_MOVE + layer.open)
                    },
                )
            })?;
            layer.end_remainder(&next)?;
        }
        layer.becomes = match only {
            Some(class) => self.rewrite(class, &rows.items, budget)?,
            None => (SETTLED..SETTLED + layer.open)
                .map(|state| state as u32)
                .collect(),
        };
        self.push(layer, next, budget)
    }

    /// Deals a class from the `left` cards of its stratum.
    fn deal(&mut self, class: Class, left: u32, budget: &mut Budget) -> Result<(), TooMuch> {
        let (own, cap, mut rows) = (
            &self.layout.own[..],
            self.cap(class),
            Numbered::with_room(7),
        );
        let (mut layer, mut next) = self.new_layer();
        for &word in &self.remainders {
            let draw = Draw {
                word,
                from: own,
                into: own,
                cap,
                size: left,
                hits: class.size,
            };
            draw.each(
                Draw::NOTHING,
                &mut |Split {
                          taken,
                          noted,
                          chance,
                      }| {
                    layer.moves.push(Move {
                        to: next.number(word - taken),
                        row: rows.number(noted),
                        chance,
                    });
                    budget.spend(STEPS_A_MOVE + layer.open)
                },
            )?;
            layer.end_remainder(&next)?;
        }
        layer.becomes = self.rewrite(class, &rows.items, budget)?;
        self.push(layer, next, budget)
    }

    /// What each open state becomes when the class gives the cards of each row.
    fn rewrite(
        &mut self,
        class: Class,
        rows: &[u128],
        budget: &mut Budget,
    ) -> Result<Vec<u32>, TooMuch> {
        let (Plan { query, times, .. }, own) = (self.plan, &self.layout.own);
        let before = std::mem::take(&mut self.residuals);
        budget.spend(rows.len() * (4 * before.len() + query.tallies.len() * times.len()))?;
        for (later, tally) in self.later.iter_mut().zip(&query.tallies) {
            *later -= gives(class, tally, class.size);
        }
        let (mut becomes, mut now) = (
            vec![VOID; rows.len() * before.len()],
            vec![0; self.later.len()],
        );
        for (&row, becomes) in rows.iter().zip(becomes.chunks_mut(before.len())) {
            for (now, tally) in now
                .iter_mut()
                .zip(&query.tallies)
                .filter(|(_, tally)| tally.cards[class.card])
            {
                let last = times
                    .iter()
                    .position(|&time| time == tally.time)
                    .unwrap_or(0);
                let first = if tally.time == Some(Time::Prizes) {
                    last
                } else {
                    0
                };
                *now = gives(
                    class,
                    tally,
                    own[first..=last].iter().map(|field| field.get(row)).sum(),
                );
            }
            let cards: u32 = own.iter().map(|field| field.get(row)).sum();
            // A state that needs more cards than are ever dealt is never weighed.
            for (place, items, used) in before
                .iter()
                .filter(|(.., used)| used + cards <= self.most_cards)
            {
                let gain = Gain {
                    now: &now,
                    later: &self.later,
                };
                becomes[place] = self.residuals.after(items, gain, used + cards, budget)?;
            }
        }
        Ok(becomes)
    }

    fn push(
        &mut self,
        layer: Layer,
        next: Numbered<u128>,
        budget: &mut Budget,
    ) -> Result<(), TooMuch> {
        let states = layer.ends.len() * (SETTLED + layer.open);
        if states > MOST_STATES_A_LAYER {
            return Err(TooMuch);
        }
        budget.spend(states * size_of::<Weight>() / 2)?;
        self.layers.push(layer);
        self.remainders = next.items;
        Ok(())
    }

    /// The weight of each state before the first layer, and the number of states for each remainder.
    fn weigh(&self, budget: &mut Budget) -> Result<(Vec<Weight>, usize), TooMuch> {
        let (mut after, mut width) = (SETTLED_WEIGHTS.repeat(self.remainders.len()), SETTLED);
        for layer in self.layers.iter().rev() {
            let mut before = vec![[0.0; 2]; layer.ends.len() * (SETTLED + layer.open)];
            let mut start = 0;
            for (states, &end) in before
                .chunks_exact_mut(SETTLED + layer.open)
                .zip(&layer.ends)
            {
                budget.spend(0)?;
                let (settled, open) = states.split_at_mut(SETTLED);
                settled.copy_from_slice(&SETTLED_WEIGHTS);
                for &Move { to, row, chance } in &layer.moves[start..end] {
                    let after = &after[to as usize * width..][..width];
                    for (weight, &state) in open
                        .iter_mut()
                        .zip(&layer.becomes[row as usize * layer.open..])
                    {
                        let [yes, no] = after[state as usize];
                        *weight = [weight[0] + chance * yes, weight[1] + chance * no];
                    }
                }
                for weight in open.as_flattened_mut() {
                    *weight = if *weight > 0.0 { weight.max(TINY) } else { 0.0 };
                }
                start = end;
            }
            (after, width) = (before, SETTLED + layer.open);
        }
        Ok((after, width))
    }
}
