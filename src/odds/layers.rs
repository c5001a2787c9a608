//! Dealing one class at a time.
//!
//! A state is a pair: the cards that remain to be dealt, and what is left of the question. The two
//! move independently, so each layer lists their moves apart, and one pass from the last layer to
//! the first then weighs every pair. Neither half knows the turn, so all turns share the work.
//!
//! Take `land >= 2 and burn` in the top 3 of 4 lands, 2 burn spells and 4 other cards.
//!
//! | Layer | Cards to deal | Moves, and what is then left of the question | Weight |
//! |---|---|---|---|
//! | 4 lands of 10 | 3 | 0 or 1 land (80 in 120): fails. 2 (36): `burn`, with 1 card. 3 (4): `burn`, with none | 36/120 × 1/3 |
//! | 2 burn of 6 | 1 | 0 (2 in 3): fails. 1 (1 in 3): holds | 1/3 |
//! | | 0 | 0: fails | 0 |
//!
//! The other cards are never dealt, as nothing is open by then. Weighing from the last row up gives 1 in 10.
//!
//! ```
//! let cards = "cards = [{name = 'land', count = 4}, {name = 'burn', count = 2}, {name = 'other', count = 4}]";
//! let deck = decklab::Deck::parse(cards)?;
//! let answer = decklab::Question::new(&deck, "land >= 2 and burn").cards(3).ask()?;
//! assert!((answer.probability - 0.1).abs() < 1e-12);
//! # Ok::<(), decklab::Error>(())
//! ```

use super::classes::{Class, Strata, Stratum};
use super::numbered::{Numbered, Words};
use super::open::Open;
use super::remainder::{Deal, Draw, Layout, Opener, Split, TINY};
use super::residual::{Item, SETTLED};
use super::{Budget, TooMuch, ways};
use crate::deal::Query;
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
    fn end_remainder(&mut self, next: &Words) -> Result<(), TooMuch> {
        self.ends.push(self.moves.len());
        if next.len() > MOST_REMAINDERS_A_LAYER {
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
        let most_cards = deals.iter().map(Deal::cards).max().unwrap_or(0);
        let classes = &self.strata.classes;
        budget.spend(2 * self.query.tallies.len() * classes.len())?;
        let mut open = Open::new(self.query, classes, self.times, &layout.own, most_cards);
        let first = open.start(formula, budget)? as usize;
        if self.strata.strata.len() == 1 && self.times.len() == 1 && most_cards <= ways::MOST_CARDS
        {
            return ways::count(open, first, classes, deals, budget);
        }
        let (tails, first_tails) = self.tails();
        let mut remainders = Words::new();
        let starts: Vec<u32> = deals
            .iter()
            .map(|deal| remainders.number(layout.start(deal, first_tails[deal.opener])))
            .collect();
        let mut walk = Walk {
            classes: &self.strata.classes,
            layout: &layout,
            remainders: remainders.into_items(),
            open,
            layers: Vec::new(),
        };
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
            let mut tails = Numbered::default();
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

/// The layers so far, and the two halves of the states that they end in.
struct Walk<'a> {
    classes: &'a [Class],
    layout: &'a Layout,
    remainders: Vec<u128>,
    open: Open<'a>,
    layers: Vec<Layer>,
}

impl Walk<'_> {
    fn new_layer(&self) -> Layer {
        let room = self.remainders.len();
        Layer {
            moves: Vec::with_capacity(8 * room.min(1024)),
            ends: Vec::with_capacity(room),
            becomes: Vec::new(),
            open: self.open.len(),
        }
    }

    /// Deals the classes of a stratum, for as long as anything is open.
    fn stratum(
        &mut self,
        stratum: &Stratum,
        tails: &[Tail],
        budget: &mut Budget,
    ) -> Result<(), TooMuch> {
        let (classes, mut left) = (&self.classes[stratum.classes.clone()], stratum.size);
        match classes {
            _ if self.open.len() == 0 => return Ok(()),
            &[only] => return self.enter(left, tails, Some(only), budget),
            _ => self.enter(left, tails, None, budget)?,
        }
        for &class in classes {
            if self.open.len() > 0 {
                self.deal(class, left, budget)?;
            }
            left -= class.size;
        }
        Ok(())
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
        let cap = only.map_or(u32::MAX, |class| self.open.cap(class));
        let (mut layer, mut next, mut rows) = (self.new_layer(), Words::new(), Words::new());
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
            let mut add_move = |split: Split| {
                let (left, row) = match only {
                    Some(_) => (0, rows.number(split.noted)),
                    None => (split.noted, 0),
                };
                layer.moves.push(Move {
                    to: next.number(base - split.taken + left),
                    row,
                    chance: split.chance,
                });
                budget.spend(STEPS_A_MOVE + layer.open)
            };
            let from_pile = draw(pile, piles[0], size - kept - bottomed);
            let from_bottom = draw(bottom, piles[1], bottomed);
            from_pile.each(in_hand, &mut |split| from_bottom.each(split, &mut add_move))?;
            layer.end_remainder(&next)?;
        }
        layer.becomes = match only {
            Some(class) => self.open.rewrite(class, &rows.into_items(), budget)?,
            None => (SETTLED..SETTLED + layer.open)
                .map(|state| state as u32)
                .collect(),
        };
        self.push(layer, next, budget)
    }

    /// Deals a class from the `left` cards of its stratum.
    fn deal(&mut self, class: Class, left: u32, budget: &mut Budget) -> Result<(), TooMuch> {
        let (own, cap) = (&self.layout.own[..], self.open.cap(class));
        let (mut layer, mut next, mut rows) = (self.new_layer(), Words::new(), Words::new());
        for &word in &self.remainders {
            let draw = Draw {
                word,
                from: own,
                into: own,
                cap,
                size: left,
                hits: class.size,
            };
            draw.each(Draw::NOTHING, &mut |split| {
                layer.moves.push(Move {
                    to: next.number(word - split.taken),
                    row: rows.number(split.noted),
                    chance: split.chance,
                });
                budget.spend(STEPS_A_MOVE + layer.open)
            })?;
            layer.end_remainder(&next)?;
        }
        layer.becomes = self.open.rewrite(class, &rows.into_items(), budget)?;
        self.push(layer, next, budget)
    }

    fn push(&mut self, layer: Layer, next: Words, budget: &mut Budget) -> Result<(), TooMuch> {
        let states = layer.ends.len() * (SETTLED + layer.open);
        if states > MOST_STATES_A_LAYER {
            return Err(TooMuch);
        }
        budget.spend(states * size_of::<Weight>() / 2)?;
        self.layers.push(layer);
        self.remainders = next.into_items();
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
