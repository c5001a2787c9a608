//! Assigning split symbols to types, so that the cost equation can count them.

use super::costs::held_faces;
use super::costs::{copies_in_pile, either_face};
use crate::deck::{Card, Deck};
use crate::syntax::cost::{Cost, Faces, MAX_DICE_TYPES};

/// Outcomes to try for the split symbols: every one for a real deck, a few milliseconds for any.
pub(super) const EFFORT: usize = 30_000;

/// Class symbols, by where they are paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Load {
    pub costs: u32,
    pub upkeep: u32,
    pub set: u32,
}

impl Load {
    fn add(&mut self, other: Self) {
        self.costs += other.costs;
        self.upkeep += other.upkeep;
        self.set += other.set;
    }

    pub fn capacity(self, dice: u32, ratio: f64) -> f64 {
        f64::from(dice.saturating_sub(self.upkeep)) * ratio
    }

    pub fn excess(self, dice: u32, ratio: f64) -> f64 {
        (f64::from(self.costs) - self.capacity(dice, ratio)).max(0.0)
    }
}

pub type Loads = [Load; MAX_DICE_TYPES];

/// Symbols of one card that go to one type together.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub card: usize,
    /// The types that they may go to.
    pub options: Faces,
    pub is_split: bool,
    /// Their number on one drawn copy.
    pub symbols: u32,
    pub load: Load,
}

pub fn shares(deck: &Deck) -> Vec<Share> {
    let mut shares = Vec::new();
    for (index, card) in deck.cards.iter().enumerate() {
        let (rules, start) = (&deck.rules, shares.len());
        let copies = copies_in_pile(card, rules);
        let to_play = Load {
            costs: copies,
            upkeep: 0,
            set: card.is_chosen(rules).into(),
        };
        let to_use = Load {
            costs: copies,
            upkeep: card.uses(rules),
            set: card.is_used_at_start(rules).into(),
        };
        let played = symbols(&card.cost).map(|symbol| (symbol, to_play));
        for (symbol, load) in played.chain(symbols(&card.repeat).map(|symbol| (symbol, to_use))) {
            let share = share_of(index, card, symbol, load);
            let joins = |other: &&mut Share| {
                other.is_split == share.is_split && other.options.meets(share.options)
            };
            match shares[start..].iter_mut().find(joins) {
                Some(other) => {
                    other.options.0 &= share.options.0;
                    other.symbols += 1;
                    other.load.add(load);
                }
                None if load != Load::default() => shares.push(share),
                None => {}
            }
        }
    }
    shares
}

fn symbols(cost: &Option<Cost>) -> impl Iterator<Item = Faces> {
    cost.iter()
        .flat_map(|cost| &cost.symbols)
        .map(|&symbol| either_face(symbol))
}

fn share_of(index: usize, card: &Card, symbol: Faces, load: Load) -> Share {
    let options = card
        .pin
        .map(Faces::of_type)
        .filter(|pin| pin.meets(symbol))
        .unwrap_or(symbol);
    Share {
        card: index,
        options,
        is_split: symbol.0.count_ones() > 2,
        symbols: 1,
        load,
    }
}

/// A type for every share, and what that puts on each type.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub kinds: Vec<usize>,
    pub loads: Loads,
    /// False if there were too many ways to try them all.
    pub is_least: bool,
}

/// Assigns the shares one by one, keeping each different outcome; past `effort` outcomes in all,
/// only the least strained.
pub fn assign(shares: &[Share], dice: &[u32], ratio: f64, effort: usize) -> Assignment {
    let held = held_faces(dice);
    let options = |share: &Share| {
        if share.options.meets(held) {
            Faces(share.options.0 & held.0)
        } else {
            share.options
        }
        .dice_types()
    };
    let mut kinds: Vec<usize> = shares
        .iter()
        .map(|share| options(share).next().unwrap_or(0))
        .collect();
    let (mut open, settled): (Vec<usize>, Vec<usize>) =
        (0..shares.len()).partition(|&share| options(&shares[share]).count() > 1);
    let mut loads = Loads::default();
    settled
        .iter()
        .for_each(|&share| loads[kinds[share]].add(shares[share].load));
    open.sort_by_key(|&share| std::cmp::Reverse(shares[share].load));

    let width = (effort
        / open
            .iter()
            .map(|&share| options(&shares[share]).count())
            .sum::<usize>()
            .max(1))
    .max(1);
    let (mut outcomes, mut trail, mut is_least) = (vec![loads], Vec::new(), true);
    for &share in &open {
        let mut next = Vec::new();
        for (parent, loads) in outcomes.iter().enumerate() {
            next.extend(options(&shares[share]).map(|kind| {
                let mut loads = *loads;
                loads[kind].add(shares[share].load);
                (strain(&loads, dice, ratio), loads, (parent, kind))
            }));
        }
        next.sort_unstable();
        next.dedup_by(|one, other| one.1 == other.1);
        is_least &= next.len() <= width;
        next.truncate(width);
        outcomes = next.iter().map(|outcome| outcome.1).collect();
        trail.push(next.iter().map(|outcome| outcome.2).collect::<Vec<_>>());
    }
    let mut place = 0;
    for (&share, steps) in open.iter().zip(&trail).rev() {
        (place, kinds[share]) = steps[place];
    }
    let loads = outcomes[0];
    Assignment {
        kinds,
        loads,
        is_least: is_least || excess(&loads, dice, ratio) == 0.0,
    }
}

/// The sum over the types of `costs` beyond `capacity`.
pub fn excess(loads: &Loads, dice: &[u32], ratio: f64) -> f64 {
    (loads
        .iter()
        .zip(dice)
        .map(|(load, &dice)| load.excess(dice, ratio))
        .sum::<f64>()
        * 1e6)
        .round()
        / 1e6
}

/// Symbols of round 1 and of the upkeep for which their type has no die.
pub fn unpaid(loads: &Loads, dice: &[u32]) -> u32 {
    loads
        .iter()
        .zip(dice)
        .map(|(load, &dice)| load.set.max(load.upkeep).saturating_sub(dice))
        .sum()
}

/// Less is better: the excess, then what goes unpaid, then how unevenly the dice are loaded.
fn strain(loads: &Loads, dice: &[u32], ratio: f64) -> (u64, u32, u64) {
    let pressure = |(load, &dice): (&Load, &u32)| {
        f64::from(load.costs).powi(2) / (load.capacity(dice, ratio) + 1.0)
    };
    let uneven: f64 = loads.iter().zip(dice).map(pressure).sum();
    // The bits of numbers that are not negative sort as the numbers do.
    (
        excess(loads, dice, ratio).to_bits(),
        unpaid(loads, dice),
        uneven.to_bits(),
    )
}
