//! Which cards to play: the affordable set of greatest worth; among equals, more cards, then the dearest.

use std::cmp::Reverse;
use std::hint::select_unpredictable as select;

use crate::game::pile::CardId;
use crate::stats::busy_buffer;

/// A card that could be played. One that is worth nothing is never chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    pub cost: u32,
    pub worth: u32,
    pub is_minion: bool,
    pub once: Option<CardId>,
}

#[derive(Debug)]
pub struct Chooser {
    /// Places among the offers, from the last to the first.
    pub chosen: Vec<usize>,
}

impl Default for Chooser {
    fn default() -> Self {
        Self {
            chosen: busy_buffer(),
        }
    }
}

/// The table is for fewer than so much mana, and for up to so many cards.
const SMALL: usize = 16;
/// Where the parts of a set's rank lie in one integer, above a bit for each card in the set.
const COUNT_SHIFT: u32 = 41;
const WORTH_SHIFT: u32 = 46;
const WORTH_LIMIT: u32 = 1 << 13;
/// The search settles for the best set found in so many steps; only hands of dozens of cards need more.
const MOST_STEPS: u32 = 30_000;

/// For each cost, a weight above that of any affordable set of cheaper cards.
const DEARNESS: [i64; SMALL + 1] = {
    let mut weights = [0; SMALL + 1];
    weights[1] = 1;
    let mut cost = 2;
    while cost < SMALL {
        weights[cost] = weights[cost - 1] * ((SMALL - 1) / (cost - 1) + 1) as i64;
        cost += 1;
    }
    weights
};

impl Offer {
    /// Its cost as the table counts it, and what it adds to the rank of a set.
    #[inline]
    fn in_table(&self, place: usize) -> (usize, i64) {
        let cost = (self.cost as usize).min(SMALL);
        let worth = i64::from(self.worth % WORTH_LIMIT);
        (
            cost,
            worth << WORTH_SHIFT | 1 << COUNT_SHIFT | DEARNESS[cost] << SMALL | 1 << place,
        )
    }
}

/// The rank of the best set of the offers that have a bit in `wanted`.
#[inline]
fn knapsack(offers: &[Offer], mut wanted: u32, mana: usize) -> i64 {
    let mut next = || {
        let place = wanted.trailing_zeros() as usize;
        wanted &= wanted.wrapping_sub(1);
        offers.get(place).map(|offer| offer.in_table(place))
    };
    // Three cards stay out of the table, since their eight sets cost less to try than one pass over it.
    const NONE: (usize, i64) = (SMALL, 0);
    let (a, b, c) = (
        next().unwrap_or(NONE),
        next().unwrap_or(NONE),
        next().unwrap_or(NONE),
    );
    // `best[m]` is the best set for m mana. The table is a ring, whose far half is mana overspent.
    const RING: usize = 2 * SMALL;
    let mut best = [0; RING];
    best[SMALL..].fill(i64::MIN);
    while let Some((cost, rank)) = next() {
        for spent in (0..mana % SMALL + 1).rev() {
            let with = best[spent.wrapping_sub(cost) % RING] + rank;
            best[spent] = select(with > best[spent], with, best[spent]);
        }
    }
    let rest = |spent: usize| best[mana.wrapping_sub(spent.min(SMALL)) % RING];
    let from_c = |spent: usize| rest(spent).max(rest(spent + c.0) + c.1);
    let from_b = |spent: usize| from_c(spent).max(from_c(spent + b.0) + b.1);
    from_b(0).max(from_b(a.0) + a.1)
}

impl Chooser {
    /// Fills `chosen` with the best set of `offers` that has at most `room` minions, and returns its worth.
    #[inline]
    pub fn choose(&mut self, offers: &[Offer], mana: u32, room: usize) -> u64 {
        self.by_table(offers, mana, room)
            .unwrap_or_else(|| self.by_search(offers, mana, room))
    }

    /// The usual case: a knapsack over the mana, with a whole ranking in one integer and so no branches.
    /// It knows nothing of `room` and `once`, and gives up if its answer breaks them.
    #[inline]
    fn by_table(&mut self, offers: &[Offer], mana: u32, room: usize) -> Option<u64> {
        let mana = mana as usize;
        if mana >= SMALL || offers.len() > SMALL {
            return None;
        }
        let (mut wanted, mut largest) = (0, 0);
        for (place, offer) in offers.iter().enumerate() {
            wanted |= u32::from(offer.worth > 0) << place;
            largest |= offer.worth;
        }
        let rank = match wanted {
            0 => 0,
            _ => knapsack(offers, wanted, mana),
        };
        self.chosen.clear();
        let (mut set, mut minions, mut limited) = (rank as u16, 0, 0);
        while set != 0 {
            let place = set.ilog2() as usize;
            set ^= 1 << place;
            self.chosen.push(place);
            minions += usize::from(offers[place].is_minion);
            limited += usize::from(offers[place].once.is_some());
        }
        (largest < WORTH_LIMIT && minions <= room && limited < 2)
            .then_some((rank >> WORTH_SHIFT) as u64)
    }

    #[inline(never)]
    fn by_search(&mut self, offers: &[Offer], mana: u32, room: usize) -> u64 {
        let mut places: Vec<usize> = (0..offers.len())
            .filter(|&place| offers[place].worth > 0 && offers[place].cost <= mana)
            .collect();
        // The most worth for the mana first, so that the first set tried is a good one.
        places.sort_by(|&one, &other| {
            let (one, other) = (offers[one], offers[other]);
            let scaled = |offer: Offer, by: Offer| u64::from(offer.worth) * u64::from(by.cost);
            let rest = |offer: Offer| (Reverse(offer.worth), offer.is_minion, offer.once);
            scaled(other, one)
                .cmp(&scaled(one, other))
                .then(rest(one).cmp(&rest(other)))
        });
        let runs: Vec<&[usize]> = places
            .chunk_by(|&one, &other| offers[one] == offers[other])
            .collect();
        let kinds: Vec<_> = runs
            .iter()
            .map(|run| (offers[run[0]], run.len() as u32))
            .collect();
        let (worth, counts) = Search::new(&kinds, mana, room).run();
        self.chosen.clear();
        self.chosen.extend(
            runs.iter()
                .zip(counts)
                .flat_map(|(run, count)| &run[..count as usize]),
        );
        self.chosen.sort_unstable_by_key(|&place| Reverse(place));
        worth
    }
}

/// Branch and bound over how many to take of each kind of card.
struct Search<'a> {
    /// Each kind with its copies, by falling worth for the mana.
    kinds: &'a [(Offer, u32)],
    /// How many are taken of each of the first kinds.
    taken: Vec<u32>,
    mana: u32,
    room: u32,
    worth: u64,
    steps: u32,
}

impl<'a> Search<'a> {
    fn new(kinds: &'a [(Offer, u32)], mana: u32, room: usize) -> Self {
        let room = u32::try_from(room).unwrap_or(u32::MAX);
        Self {
            kinds,
            taken: Vec::with_capacity(kinds.len()),
            mana,
            room,
            worth: 0,
            steps: 0,
        }
    }

    fn run(mut self) -> (u64, Vec<u32>) {
        let mut best = (0, Vec::new());
        loop {
            while self.taken.len() < self.kinds.len() && self.bound() >= best.0 {
                self.take(self.most_of_next());
            }
            let ranks_higher = || self.tie_break(&self.taken) > self.tie_break(&best.1);
            if self.worth > best.0 || (self.worth == best.0 && ranks_higher()) {
                best = (self.worth, self.taken.clone());
            }
            self.steps += 1 + self.kinds.len() as u32 / 16;
            if self.steps >= MOST_STEPS || !self.take_one_fewer() {
                return best;
            }
        }
    }

    /// The most that the set could come to if cards could be cut to fit the mana.
    fn bound(&self) -> u64 {
        const LOOKED_AT: usize = 16;
        let (mut worth, mut mana) = (self.worth, u64::from(self.mana));
        for (seen, &(offer, copies)) in self.kinds[self.taken.len()..].iter().enumerate() {
            let cost = u64::from(offer.cost) * u64::from(copies);
            if cost > mana || seen == LOOKED_AT {
                let rest = (u64::from(offer.worth) * mana).checked_div(offer.cost.into());
                return rest.map_or(u64::MAX, |rest| worth + rest);
            }
            mana -= cost;
            worth += u64::from(offer.worth) * u64::from(copies);
        }
        worth
    }

    fn most_of_next(&self) -> u32 {
        let (offer, copies) = self.kinds[self.taken.len()];
        let is_used = |group| {
            self.kinds
                .iter()
                .zip(&self.taken)
                .any(|((kind, _), &count)| count > 0 && kind.once == Some(group))
        };
        copies
            .min(self.mana.checked_div(offer.cost).unwrap_or(copies))
            .min(if offer.is_minion { self.room } else { copies })
            .min(
                offer
                    .once
                    .map_or(copies, |group| u32::from(!is_used(group))),
            )
    }

    fn take(&mut self, count: u32) {
        let (offer, _) = self.kinds[self.taken.len()];
        self.taken.push(count);
        self.mana -= offer.cost * count;
        self.room -= u32::from(offer.is_minion) * count;
        self.worth += u64::from(offer.worth) * u64::from(count);
    }

    /// Backs up to the last kind taken and takes one fewer; false once every set has been tried.
    fn take_one_fewer(&mut self) -> bool {
        while let Some(count) = self.taken.pop() {
            let (offer, _) = self.kinds[self.taken.len()];
            self.mana += offer.cost * count;
            self.room += u32::from(offer.is_minion) * count;
            self.worth -= u64::from(offer.worth) * u64::from(count);
            if count > 0 {
                self.take(count - 1);
                return true;
            }
        }
        false
    }

    /// The number of cards, then each cost with its number of cards, from the dearest down.
    fn tie_break(&self, taken: &[u32]) -> (u32, Vec<(u32, u32)>) {
        let mut costs: Vec<(u32, u32)> = self
            .kinds
            .iter()
            .zip(taken)
            .map(|((offer, _), &count)| (offer.cost, count))
            .collect();
        costs.retain(|&(_, count)| count > 0);
        costs.sort_unstable_by_key(|&(cost, _)| Reverse(cost));
        costs.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        (taken.iter().sum(), costs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{below, stream};

    /// The rank of a set as the rule words it, if it is allowed.
    fn rank(set: &[Offer], mana: u32, room: usize) -> Option<(u64, usize, Vec<u32>)> {
        let mut costs: Vec<u32> = set.iter().map(|offer| offer.cost).collect();
        costs.sort_by_key(|&cost| Reverse(cost));
        let shares_once = |offer: &Offer| {
            offer.once.is_some() && set.iter().filter(|other| other.once == offer.once).count() > 1
        };
        let allowed = costs.iter().sum::<u32>() <= mana
            && set.iter().filter(|offer| offer.is_minion).count() <= room
            && !set
                .iter()
                .any(|offer| offer.worth == 0 || shares_once(offer));
        allowed.then(|| {
            (
                set.iter().map(|offer| u64::from(offer.worth)).sum(),
                set.len(),
                costs,
            )
        })
    }

    #[test]
    fn both_ways_agree_with_trying_every_set() {
        let mut chooser = Chooser::default();
        for case in 0..4000 {
            let random = &mut stream(3, case, 0);
            let mut roll = |bound| below(random, bound) as u32;
            let (mana, room, scale) = (
                roll(22),
                [2, 99, 99][roll(3) as usize],
                [1, 1, 1, 3000][roll(4) as usize],
            );
            let mut offers = Vec::new();
            for _ in 0..roll(10) {
                let cost = roll(if case % 3 == 0 { 17 } else { 7 });
                // Worths in line with costs make the ties that the rule has to break.
                let worth = scale
                    * if case % 2 == 0 {
                        cost + roll(2)
                    } else {
                        roll(6)
                    };
                let once = (roll(8) == 0).then(|| roll(2) as CardId);
                offers.push(Offer {
                    cost,
                    worth,
                    is_minion: roll(4) > 0,
                    once,
                });
            }
            let set = |mask: usize| -> Vec<Offer> {
                (0..offers.len())
                    .filter(|place| mask >> place & 1 == 1)
                    .map(|place| offers[place])
                    .collect()
            };
            let best = (0..1 << offers.len())
                .filter_map(|mask| rank(&set(mask), mana, room))
                .max()
                .unwrap();
            for way in [Chooser::choose, Chooser::by_search] {
                let worth = way(&mut chooser, &offers, mana, room);
                let chosen: Vec<Offer> =
                    chooser.chosen.iter().map(|&place| offers[place]).collect();
                assert_eq!(
                    rank(&chosen, mana, room).as_ref(),
                    Some(&best),
                    "{offers:?} with {mana} for {room}"
                );
                assert!(worth == best.0 && chooser.chosen.is_sorted_by(|one, next| one > next));
            }
        }
    }

    #[test]
    fn a_huge_hand_gets_a_good_answer() {
        let offer = |n: u32| Offer {
            cost: 1000 + 2 * n,
            worth: 1000 + 2 * n,
            is_minion: true,
            once: None,
        };
        let offers: Vec<Offer> = (0..2000).map(offer).collect();
        assert!((999_000..=1_000_001).contains(&Chooser::default().choose(
            &offers,
            1_000_001,
            usize::MAX
        )));
    }
}
