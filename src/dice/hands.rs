//! Every hand that can be drawn, and every part of one that might be played.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::costs::{Costs, MAX_HAND, choose};
use super::draws::deal;
use crate::stats::{Cancelled, Figure, Progress, stream};
use crate::syntax::cost::Cost;

/// The most sets of cards that are listed for ten dice: enough for 30 cards that all cost differently.
const MOST_SETS: f64 = 250_000.0;
/// Hands that are too many to list are sampled with this seed, so that figures repeat.
pub const SEED: u64 = 0;
/// Steps between two looks at whether the work is still wanted.
const STRIDE: usize = 256;
/// The place in `bills` of anything that costs more dice than there are.
const TOO_DEAR: u32 = 0;

/// The classes of a set's cards, sorted, twelve bits each, counted from 1.
type Key = u128;
type Classes = SmallVec<[u16; MAX_HAND as usize]>;

/// Cards of one cost form a class. Sets of cards are listed once, each after its subsets.
#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// The class of each entry of [`Costs::pile`].
    pub class_of: Vec<usize>,
    /// The copies in each class.
    pub copies: Vec<u32>,
    /// The upkeep plus a set's costs; many sets have the same.
    pub bills: Vec<Cost>,
    /// The sets that are whole hands, with the number of ways to draw each.
    pub whole: Vec<(usize, f64)>,
    pub size: u32,
    ways: f64,
    sampled: bool,
    sets: Vec<Set>,
    keys: Vec<Key>,
    smaller: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Set {
    size: u8,
    bill: u32,
    /// Where in `Hands::smaller` the sets with one card fewer are.
    smaller: std::ops::Range<u32>,
}

/// The best payable part of a set: the most cards, and then the most dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play(u16);

impl Play {
    /// Not even the upkeep can be paid.
    pub const NOTHING: Self = Self(0);

    fn new(cards: u8, dice: u32) -> Self {
        Self((u16::from(cards) + 1) << 8 | dice as u16)
    }

    pub fn cards(self) -> u32 {
        u32::from(self.0 >> 8).saturating_sub(1)
    }

    pub fn dice(self) -> u32 {
        u32::from(self.0 & 0xff)
    }
}

impl Hands {
    /// The hands of a pile, for pools of at most `dice` dice.
    pub fn new(costs: &Costs, dice: u32, progress: &Progress) -> Result<Self, Cancelled> {
        let mut lister = Lister::new(costs, dice);
        // A larger pool has longer bills, each of which takes more work.
        let most = MOST_SETS / (f64::from(dice) / 10.0).max(1.0);
        if sets_up_to(&lister.hands.copies, costs.hand) <= most {
            lister.list(&mut Classes::new(), 1.0, progress)?;
        } else {
            lister.sample(
                ((2.0 * most) as u64 >> costs.hand).clamp(100, 10_000),
                progress,
            )?;
        }
        let mut hands = lister.hands;
        hands.ways = hands.whole.iter().map(|(_, ways)| ways).sum();
        Ok(hands)
    }

    /// Roughly the steps that [`Self::plays`] takes.
    pub fn effort(&self) -> u64 {
        let symbols: usize = self
            .bills
            .iter()
            .map(|bill| bill.symbols.len().pow(2) / 8)
            .sum();
        (self.sets.len() + symbols) as u64 + 50
    }

    /// The best play from each set. `pays` is asked only about bills whose every part is payable.
    pub fn plays(
        &self,
        mut pays: impl FnMut(&Cost) -> bool,
        progress: &Progress,
    ) -> Result<Vec<Play>, Cancelled> {
        let mut known = vec![None; self.bills.len()];
        known[TOO_DEAR as usize] = Some(false);
        let mut plays: Vec<Play> = Vec::with_capacity(self.sets.len());
        for sets in self.sets.chunks(STRIDE) {
            progress.check()?;
            for set in sets {
                let (mut worst, mut best) = (Play(u16::MAX), Play::NOTHING);
                for &smaller in self.smaller(set) {
                    (worst, best) = (
                        worst.min(plays[smaller as usize]),
                        best.max(plays[smaller as usize]),
                    );
                }
                let bill = &self.bills[set.bill as usize];
                let is_paid = (worst.0 >> 8) >= u16::from(set.size)
                    && *known[set.bill as usize].get_or_insert_with(|| pays(bill));
                plays.push(if is_paid {
                    Play::new(set.size, bill.total())
                } else {
                    best
                });
            }
        }
        Ok(plays)
    }

    /// Fills `found` with the parts of a set that are its best play.
    pub fn best_parts(&self, set: usize, plays: &[Play], found: &mut Vec<usize>) {
        found.clear();
        found.push(set);
        for _ in plays[set].cards()..u32::from(self.sets[set].size) {
            let larger = found.len();
            for place in 0..larger {
                for &part in self.smaller(&self.sets[found[place]]) {
                    if plays[part as usize] == plays[set]
                        && !found[larger..].contains(&(part as usize))
                    {
                        found.push(part as usize);
                    }
                }
            }
            found.drain(..larger);
        }
    }

    pub fn bill(&self, set: usize) -> usize {
        self.sets[set].bill as usize
    }

    /// The class of each card of a set.
    pub fn classes(&self, set: usize) -> impl Iterator<Item = usize> {
        let key = self.keys[set];
        (0..self.sets[set].size).map(move |place| (key >> (12 * place) & 0xfff) as usize - 1)
    }

    /// The number of ways to draw a hand, or of hands sampled.
    pub fn ways(&self) -> f64 {
        self.ways
    }

    /// The mean of a value over whole hands.
    pub fn mean(&self, mut value: impl FnMut(usize) -> f64) -> Figure {
        let (sum, squares) = self
            .whole
            .iter()
            .fold((0.0, 0.0), |(sum, squares), &(set, ways)| {
                let value = value(set);
                (sum + ways * value, squares + ways * value * value)
            });
        if self.sampled {
            Figure::mean(sum, squares, self.ways as u64)
        } else {
            Figure::exact(sum / self.ways)
        }
    }

    /// The same for a chance, whose margin is never 0 if it is sampled.
    pub fn chance(&self, chance: impl FnMut(usize) -> f64) -> Figure {
        let mean = self.mean(chance);
        if self.sampled {
            Figure::share(mean.value * self.ways, self.ways as u64)
        } else {
            mean
        }
    }

    fn smaller(&self, set: &Set) -> &[u32] {
        &self.smaller[set.smaller.start as usize..set.smaller.end as usize]
    }
}

/// How many different sets of at most `size` cards these classes make.
fn sets_up_to(copies: &[u32], size: u32) -> f64 {
    let mut sets = vec![0.0; size as usize + 1];
    sets[0] = 1.0;
    for &copies in copies {
        for held in (1..sets.len()).rev() {
            sets[held] += sets[held.saturating_sub(copies as usize)..held]
                .iter()
                .sum::<f64>();
        }
    }
    sets.iter().sum()
}

struct Lister<'a> {
    hands: Hands,
    dice: u32,
    costs: Vec<&'a Cost>,
    places: FxHashMap<Key, u32>,
    bill_places: FxHashMap<Cost, u32>,
    /// The bill that a bill and one more card of a class make.
    sums: FxHashMap<(u32, u16), u32>,
}

impl<'a> Lister<'a> {
    fn new(costs: &'a Costs, dice: u32) -> Self {
        let hands = Hands {
            size: costs.hand,
            bills: vec![Cost::plain(u32::MAX)],
            ..Hands::default()
        };
        let (places, bill_places, sums) = Default::default();
        let mut lister = Self {
            hands,
            dice,
            costs: Vec::new(),
            places,
            bill_places,
            sums,
        };
        let mut classes: FxHashMap<&Cost, usize> = FxHashMap::default();
        for drawn in &costs.pile {
            let class = *classes.entry(&drawn.cost).or_insert(lister.costs.len());
            if class == lister.costs.len() {
                lister.costs.push(&drawn.cost);
                lister.hands.copies.push(0);
            }
            lister.hands.copies[class] += drawn.copies;
            lister.hands.class_of.push(class);
        }
        let upkeep = lister.bill(costs.upkeep.clone());
        lister.add(0, 0, upkeep, &[]);
        lister
    }

    /// Lists the hands that go on from `held` with later classes.
    fn list(
        &mut self,
        held: &mut Classes,
        ways: f64,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let before = held.len();
        if before == self.hands.size as usize {
            let set = self.set(key(held), before);
            self.hands.whole.push((set as usize, ways));
            return progress.check();
        }
        for class in held.last().map_or(0, |&last| last + 1)..self.costs.len() as u16 {
            let copies = self.hands.copies[usize::from(class)];
            for taken in 1..=copies.min(self.hands.size - before as u32) {
                held.push(class);
                self.list(held, ways * choose(copies, taken), progress)?;
            }
            held.truncate(before);
        }
        Ok(())
    }

    fn sample(&mut self, hands: u64, progress: &Progress) -> Result<(), Cancelled> {
        let classes = (0..).zip(&self.hands.copies);
        let mut pile: Vec<u16> = classes
            .flat_map(|(class, &copies)| vec![class; copies as usize])
            .collect();
        self.hands.sampled = true;
        for index in 0..hands {
            progress.check()?;
            let held = deal(&mut pile, self.hands.size, &mut stream(SEED, index, 0));
            held.sort_unstable();
            let set = self.set(key(held), held.len());
            self.hands.whole.push((set as usize, 1.0));
        }
        Ok(())
    }

    /// The place of a set, listing it and its subsets if they are new.
    fn set(&mut self, key: Key, size: usize) -> u32 {
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        let (mut smaller, mut last) = (SmallVec::<[u32; MAX_HAND as usize]>::new(), 0);
        for shift in (0..size).map(|place| 12 * place) {
            let card = (key >> shift & 0xfff) as u16;
            if std::mem::replace(&mut last, card) != card {
                smaller.push(self.set(
                    key >> shift >> 12 << shift | key & ((1 << shift) - 1),
                    size - 1,
                ));
            }
        }
        let without_last = self.hands.sets[smaller[smaller.len() - 1] as usize].bill;
        let bill = self.sum(without_last, last - 1);
        self.add(key, size, bill, &smaller)
    }

    fn add(&mut self, key: Key, size: usize, bill: u32, smaller: &[u32]) -> u32 {
        let (place, start) = (
            self.hands.sets.len() as u32,
            self.hands.smaller.len() as u32,
        );
        self.hands.smaller.extend_from_slice(smaller);
        self.hands.sets.push(Set {
            size: size as u8,
            bill,
            smaller: start..start + smaller.len() as u32,
        });
        self.hands.keys.push(key);
        self.places.insert(key, place);
        place
    }

    fn sum(&mut self, bill: u32, class: u16) -> u32 {
        let (so_far, more) = (
            &self.hands.bills[bill as usize],
            self.costs[usize::from(class)],
        );
        if so_far.total().saturating_add(more.total()) > self.dice {
            return TOO_DEAR;
        }
        if let Some(&sum) = self.sums.get(&(bill, class)) {
            return sum;
        }
        let mut cost = so_far.clone();
        cost.add(more);
        let sum = self.bill(cost);
        self.sums.insert((bill, class), sum);
        sum
    }

    fn bill(&mut self, mut cost: Cost) -> u32 {
        if cost.total() > self.dice {
            return TOO_DEAR;
        }
        cost.symbols.sort_unstable();
        *self.bill_places.entry(cost).or_insert_with_key(|cost| {
            self.hands.bills.push(cost.clone());
            self.hands.bills.len() as u32 - 1
        })
    }
}

fn key(sorted: &[u16]) -> Key {
    sorted
        .iter()
        .fold(0, |key, &class| key << 12 | Key::from(class + 1))
}
