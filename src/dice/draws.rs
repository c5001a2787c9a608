//! One type of die: the faces that it rolls and the symbols drawn for it, exact and dealt.

use std::collections::BTreeMap;

use super::costs::{Costs, choose};
use super::splits::{Assignment, EFFORT, Share, assign, shares};
use crate::deck::{Deck, Rules};
use crate::stats::{Generator, Progress, below, stream};
use crate::syntax::Problem;

/// How many of the latest deals are kept in order, for a sparkline.
const RECENT: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct TypeDraws {
    pub kind: usize,
    pub dice: u32,
    /// Its dice less the upkeep, and never below 0.
    pub open: u32,
    /// Its dice that show class or power, in one roll.
    pub faces: Histogram,
    /// Its dice that show power.
    pub powers: Histogram,
    /// Its class symbols in one drawn hand, with split symbols as the equation assigns them.
    pub symbols: Histogram,
    /// The exact chance of more symbols than open dice.
    pub overdraw: f64,
    pub deals: u64,
}

/// A count from 0 up. `exact` and `dealt` are equally long.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    pub exact: Vec<f64>,
    /// How many deals gave each count.
    pub dealt: Vec<u64>,
    /// The counts of the latest deals, oldest first.
    pub recent: Vec<u32>,
}

impl Histogram {
    fn new(exact: Vec<f64>) -> Self {
        Self {
            dealt: vec![0; exact.len()],
            exact,
            recent: Vec::new(),
        }
    }

    fn record(&mut self, count: u32, is_recent: bool) {
        self.dealt[count as usize] += 1;
        self.recent.extend(is_recent.then_some(count));
    }

    pub fn exact_mean(&self) -> f64 {
        self.exact
            .iter()
            .enumerate()
            .map(|(count, chance)| count as f64 * chance)
            .sum()
    }

    /// `None` before the first deal.
    pub fn dealt_mean(&self) -> Option<f64> {
        let deals: u64 = self.dealt.iter().sum();
        let sum: u64 = self
            .dealt
            .iter()
            .zip(0..)
            .map(|(deals, count)| deals * count)
            .sum();
        (deals > 0).then(|| sum as f64 / deals as f64)
    }
}

/// The distributions of one type, beside the first `deals` rolls and hands of `seed`.
/// Once cancelled, it returns the deals made so far.
pub fn type_draws(
    deck: &Deck,
    kind: usize,
    seed: u64,
    deals: u64,
    progress: &Progress,
) -> Result<TypeDraws, Problem> {
    let (costs, rules) = (Costs::of(deck)?, &deck.rules);
    costs.check_hand()?;
    let dice = *deck
        .dice
        .get(kind)
        .ok_or_else(|| Problem::new("the game has no such type of die"))?;
    let shares = shares(deck);
    let assignment = assign(&shares, &deck.dice, rules.dice_ratio, EFFORT);
    let by_card = symbols_by_card(deck, &shares, &assignment, kind);
    let open = dice.saturating_sub(assignment.loads[kind].upkeep);
    let symbols = symbols_drawn(&costs, &by_card, usize::MAX);
    let chance = |faces: u32| f64::from(faces) / f64::from(sides(rules));
    let mut draws = TypeDraws {
        kind,
        dice,
        open,
        faces: Histogram::new(binomial(
            dice,
            chance(rules.power_faces + rules.class_faces),
        )),
        powers: Histogram::new(binomial(dice, chance(rules.power_faces))),
        overdraw: symbols
            .iter()
            .skip(open as usize + 1)
            .fold(0.0, |sum, chance| sum + chance),
        symbols: Histogram::new(symbols),
        deals: 0,
    };
    let mut pile: Vec<u32> = costs
        .pile
        .iter()
        .flat_map(|drawn| vec![by_card[drawn.card]; drawn.copies as usize])
        .collect();
    progress.expect(deals);
    while draws.deals < deals && progress.advance(1).is_ok() {
        let random = &mut stream(seed, draws.deals, 0);
        let is_recent = deals - draws.deals <= RECENT as u64;
        draws
            .symbols
            .record(deal(&mut pile, costs.hand, random).iter().sum(), is_recent);
        let (powers, classes) = roll(rules, dice, random);
        draws.faces.record(powers + classes, is_recent);
        draws.powers.record(powers, is_recent);
        draws.deals += 1;
    }
    Ok(draws)
}

/// Shuffles a hand to the front of the pile.
pub fn deal<'a, T>(pile: &'a mut [T], hand: u32, random: &mut Generator) -> &'a mut [T] {
    for place in 0..hand as usize {
        pile.swap(place, place + below(random, pile.len() - place));
    }
    &mut pile[..hand as usize]
}

pub fn sides(rules: &Rules) -> u32 {
    rules.power_faces + rules.class_faces + rules.basic_faces
}

/// How many of the dice show power, and how many class.
pub fn roll(rules: &Rules, dice: u32, random: &mut Generator) -> (u32, u32) {
    (0..dice).fold((0, 0), |(powers, classes), _| {
        match below(random, sides(rules) as usize) as u32 {
            side if side < rules.power_faces => (powers + 1, classes),
            side if side < rules.power_faces + rules.class_faces => (powers, classes + 1),
            _ => (powers, classes),
        }
    })
}

pub fn binomial(trials: u32, chance: f64) -> Vec<f64> {
    let term = |hits: u32| {
        choose(trials, hits)
            * chance.powi(hits as i32)
            * (1.0 - chance).powi((trials - hits) as i32)
    };
    (0..=trials).map(term).collect()
}

/// For each card of the deck, the symbols of one type on a drawn copy.
pub fn symbols_by_card(
    deck: &Deck,
    shares: &[Share],
    assignment: &Assignment,
    kind: usize,
) -> Vec<u32> {
    let mut symbols = vec![0; deck.cards.len()];
    for (share, _) in shares
        .iter()
        .zip(&assignment.kinds)
        .filter(|(_, assigned)| **assigned == kind)
    {
        symbols[share.card] += share.symbols;
    }
    symbols
}

/// The chance of each number of symbols in a drawn hand, with more than `most` counted as `most`.
pub fn symbols_drawn(costs: &Costs, by_card: &[u32], most: usize) -> Vec<f64> {
    let mut copies_with: BTreeMap<usize, u32> = BTreeMap::new();
    for drawn in &costs.pile {
        *copies_with
            .entry(most.min(by_card[drawn.card] as usize))
            .or_default() += drawn.copies;
    }
    let hand = costs.hand as usize;
    let most = most.min(
        hand * copies_with
            .last_key_value()
            .map_or(0, |(&symbols, _)| symbols),
    );
    // The hands of each size with each number of symbols, from the cards taken so far.
    let mut ways = vec![vec![0.0; most + 1]; hand + 1];
    ways[0][0] = 1.0;
    for (&symbols, &copies) in &copies_with {
        for (held, taken) in (1..=hand)
            .rev()
            .flat_map(|held| (1..=held).map(move |taken| (held, taken)))
        {
            let choices = choose(copies, taken as u32);
            for before in 0..=most {
                ways[held][most.min(before + taken * symbols)] +=
                    ways[held - taken][before] * choices;
            }
        }
    }
    let mut chances = ways.swap_remove(hand);
    while chances.last() == Some(&0.0) {
        chances.pop();
    }
    let hands: f64 = chances.iter().sum();
    chances.iter().map(|ways| ways / hands).collect()
}
