//! Mana from lands, rocks or the turn count, and what a turn has spent of it.

use smallvec::SmallVec;

use crate::deal::pay::{Sources, assign, can_pay, covers};
use crate::syntax::cost::{Cost, Faces};

/// What mana of no stated colour pays for.
pub const ANY_COLOUR: Faces = Faces(0b11_1111);

/// Sources grouped by what they make, the least flexible first, as those are best spent first.
#[derive(Debug, Default)]
pub struct Stock(SmallVec<[Sources; 8]>);

impl Clone for Stock {
    /// One copy, where a derived `clone` would push each entry.
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Stock {
    pub fn add(&mut self, faces: Faces, count: u32) {
        let order = |faces: Faces| (faces.0.count_ones(), faces);
        match self
            .0
            .binary_search_by_key(&order(faces), |&(known, _)| order(known))
        {
            Ok(place) => self.0[place].1 += count,
            Err(place) => self.0.insert(place, (faces, count)),
        }
    }

    /// Removes one source that makes just these faces, if there is one.
    pub fn take(&mut self, faces: Faces) -> bool {
        self.0
            .iter_mut()
            .find(|(known, count)| *known == faces && *count > 0)
            .map(|(_, count)| *count -= 1)
            .is_some()
    }

    pub fn total(&self) -> u32 {
        self.0.iter().map(|&(_, count)| count).sum()
    }

    /// How many sources can make one of these faces.
    pub fn making(&self, faces: Faces) -> u32 {
        self.0
            .iter()
            .filter(|(known, _)| known.meets(faces))
            .map(|&(_, count)| count)
            .sum()
    }

    pub fn pays(&self, cost: &Cost) -> bool {
        if cost.symbols.is_empty() {
            cost.any <= self.total()
        } else {
            can_pay(cost, &self.0)
        }
    }

    fn spend(&mut self, cost: &Cost) {
        for payer in assign(&cost.symbols, &self.0).into_iter().flatten() {
            self.0[payer].1 -= 1;
        }
        let mut owed = cost.any;
        for (_, count) in &mut self.0 {
            let paid = owed.min(*count);
            (*count, owed) = (*count - paid, owed - paid);
        }
    }
}

/// One turn's mana. Costs add up on a bill, so that which land pays which is left open as long as can be.
#[derive(Clone, Debug, Default)]
pub struct Purse {
    stock: Stock,
    bill: Cost,
    /// All that the turn has had, spent or not.
    pub total: u32,
    pub left: u32,
}

impl Purse {
    pub fn new(stock: Stock) -> Self {
        let total = stock.total();
        Self {
            stock,
            bill: Cost::default(),
            total,
            left: total,
        }
    }

    #[inline]
    pub fn affords(&self, cost: &Cost) -> bool {
        cost.total() <= self.left
            && (cost.symbols.is_empty() || self.has_colours_for(&cost.symbols))
    }

    fn has_colours_for(&self, symbols: &[Faces]) -> bool {
        if self.bill.symbols.is_empty() {
            return covers(symbols, &self.stock.0);
        }
        let all: SmallVec<[Faces; 16]> = self.bill.symbols.iter().chain(symbols).copied().collect();
        covers(&all, &self.stock.0)
    }

    /// The cost must be one that the purse [affords](Self::affords).
    #[inline]
    pub fn pay(&mut self, cost: &Cost) {
        const LONGEST_BILL: usize = 16;
        self.left -= cost.total();
        self.bill.add(cost);
        if self.bill.symbols.len() > LONGEST_BILL {
            self.settle();
        }
    }

    /// New mana cannot pay for what came before it.
    pub fn gain(&mut self, faces: Faces) {
        self.settle();
        self.stock.add(faces, 1);
        self.total += 1;
        self.left += 1;
    }

    pub fn unspent(&self) -> Stock {
        let mut stock = self.stock.clone();
        stock.spend(&self.bill);
        stock
    }

    fn settle(&mut self) {
        if self.bill.total() > 0 {
            self.stock.spend(&std::mem::take(&mut self.bill));
        }
    }
}

/// The most of `mana` that some of these costs add up to.
pub fn best_fill(costs: impl Iterator<Item = u32>, mana: u32) -> u32 {
    if mana >= u128::BITS {
        return costs.fold(0, |spent, cost| {
            if spent + cost <= mana {
                spent + cost
            } else {
                spent
            }
        });
    }
    let sums = costs
        .filter(|&cost| cost <= mana)
        .fold(1u128, |sums, cost| sums | sums << cost);
    (sums & (u128::MAX >> (u128::BITS - 1 - mana))).ilog2()
}
