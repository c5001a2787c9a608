//! Every opening hand that a policy can end with, and its chance.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::classes::Traits;
use super::{Budget, TooMuch};
use crate::deal::{Chart, Counts, Habit, Holding, Policy};
use crate::deck::{Deck, MulliganKind, Seat};
use crate::stats::hypergeometric;

const MAX_CLASSES: usize = 64;
const STEPS_A_HAND: usize = 150;

type Hands = Vec<(Counts, f64)>;

#[derive(Clone, Debug)]
pub struct Openers {
    pub(super) seat: Seat,
    pub(super) prizes: u32,
    /// The cards of each class that the policy can tell apart.
    pub(super) classes: Vec<Vec<usize>>,
    /// The chance of each pair of cards kept and cards bottomed.
    pub(super) outcomes: FxHashMap<(Counts, Counts), f64>,
    /// The chance of taking each number of mulligans by choice, from none up.
    pub by_mulligans: Vec<f64>,
}

impl Openers {
    pub fn new(
        deck: &Deck,
        policy: &Policy,
        seat: Seat,
        budget: &mut Budget,
    ) -> Result<Self, TooMuch> {
        let classes = policy_classes(deck, policy, seat);
        if classes.len() > MAX_CLASSES {
            return Err(TooMuch);
        }
        let full = policy.hand(seat);
        let copies = |cards: &Vec<usize>| -> Vec<u16> {
            cards
                .iter()
                .flat_map(|&card| std::iter::repeat_n(card as u16, deck.cards[card].count as usize))
                .collect()
        };
        let mut lister = Lister {
            policy,
            habit: policy.habit(seat),
            chart: policy.chart(seat),
            full,
            copies: classes.iter().map(copies).collect(),
            budget,
            outcomes: FxHashMap::default(),
            by_mulligans: vec![0.0; policy.limit as usize + 1],
        };
        let hands = lister.fresh_hands()?;
        match policy.kind {
            MulliganKind::Replace => lister.replace(&hands)?,
            _ => lister.draw_until_kept(&hands)?,
        }
        let Lister {
            outcomes,
            by_mulligans,
            ..
        } = lister;
        Ok(Self {
            seat,
            prizes: policy.prizes,
            classes,
            outcomes,
            by_mulligans,
        })
    }
}

/// The cards of the main deck, in the classes that a policy can tell apart.
pub fn policy_classes(deck: &Deck, policy: &Policy, seat: Seat) -> Vec<Vec<usize>> {
    if let Some(chart) = policy.chart(seat) {
        return chart.sorting.classes.clone();
    }
    let (habit, chooses) = (policy.habit(seat), policy.limit > 0);
    let mut traits = Traits::of(deck, habit.keep_rules().filter(|_| chooses));
    traits.sets.extend(
        habit
            .hold
            .iter()
            .flatten()
            .filter(|_| chooses)
            .map(|holding| &holding.cards[..]),
    );
    traits.sets.extend(policy.must_hold.as_deref());
    policy
        .first
        .iter()
        .for_each(|&card| traits.marks[usize::from(card)] = Some(card));
    traits.classes(deck)
}

struct Lister<'a, 'b> {
    policy: &'a Policy,
    habit: &'a Habit,
    chart: Option<&'a Chart>,
    full: u32,
    /// Each copy of each class.
    copies: Vec<Vec<u16>>,
    budget: &'a mut Budget<'b>,
    outcomes: FxHashMap<(Counts, Counts), f64>,
    by_mulligans: Vec<f64>,
}

impl Lister<'_, '_> {
    fn none(&self) -> Counts {
        smallvec![0; self.copies.len()]
    }

    fn deck(&self) -> Counts {
        self.copies
            .iter()
            .map(|copies| copies.len() as u16)
            .collect()
    }

    /// The hands that the rules let stand.
    fn fresh_hands(&mut self) -> Result<Hands, TooMuch> {
        let first = &self.policy.first[..self.policy.first.len().min(self.full as usize)];
        let chosen: Counts = self
            .copies
            .iter()
            .map(|copies| u16::from(first.contains(&copies[0])))
            .collect();
        let mut hands = Hands::new();
        let pile = minus(&self.deck(), &chosen);
        self.add_draws(
            &pile,
            self.full - first.len() as u32,
            (chosen, 1.0),
            &mut hands,
        )?;
        if let Some(spares) = &self.policy.must_hold {
            hands.retain(|(hand, _)| total(&self.only(hand, spares)) > 0);
            normalise(&mut hands);
        }
        Ok(hands)
    }

    /// London, redraw, and no mulligan at all: each hand is new, and the last is kept.
    fn draw_until_kept(&mut self, hands: &Hands) -> Result<(), TooMuch> {
        let mut reached = 1.0;
        for mulligans in self.policy.taken..=self.policy.limit {
            let size = self
                .full
                .saturating_sub(self.policy.bottomed_after(mulligans));
            let mut sent_back = 0.0;
            for (hand, chance) in hands {
                for (kept, share) in self.choices(hand, size, mulligans)? {
                    let stays = match self.chart {
                        Some(chart) => chart.keeps(chart.sorting.key(hand), mulligans),
                        None => mulligans == self.policy.limit || self.keeps(&kept, mulligans)?,
                    };
                    if stays {
                        let bottomed = minus(hand, &kept);
                        self.record(kept, bottomed, mulligans, reached * chance * share);
                    } else {
                        sent_back += chance * share;
                    }
                }
            }
            if sent_back == 0.0 {
                break;
            }
            reached *= sent_back;
        }
        Ok(())
    }

    /// The ways to keep `size` cards of a hand.
    fn choices(&mut self, hand: &Counts, size: u32, mulligans: u32) -> Result<Hands, TooMuch> {
        if size == self.full {
            return Ok(vec![(hand.clone(), 1.0)]);
        }
        if let Some(chart) = self.chart {
            return Ok(by_chart(chart, hand, self.full - size));
        }
        let mut all = Hands::new();
        for held in self.held(hand, size)? {
            self.add_draws(&minus(hand, &held.0), size - total(&held.0), held, &mut all)?;
        }
        let mut passing = Hands::new();
        for choice in all.iter().filter(|_| self.habit.hold.is_none()) {
            if self.keeps(&choice.0, mulligans)? {
                passing.push(choice.clone());
            }
        }
        normalise(&mut passing);
        Ok(if passing.is_empty() { all } else { passing })
    }

    fn replace(&mut self, hands: &Hands) -> Result<(), TooMuch> {
        let (deck, mut drawn) = (self.deck(), Hands::new());
        let replaceable = total(&deck) - self.full;
        for (hand, chance) in hands {
            let chart = self.chart;
            let ways = match chart {
                Some(chart) => by_chart(chart, hand, 0),
                None if self.keeps(hand, 0)? => vec![(hand.clone(), 1.0)],
                None => self.held(hand, self.full)?,
            };
            for (held, share) in ways {
                let thrown = self.full - total(&held);
                let mut left = Hands::new();
                let spared = thrown.saturating_sub(replaceable);
                self.add_draws(
                    &minus(hand, &held),
                    spared,
                    (held, chance * share),
                    &mut left,
                )?;
                for held in left {
                    self.add_draws(&minus(&deck, hand), thrown - spared, held, &mut drawn)?;
                }
                for (kept, chance) in drawn.drain(..) {
                    self.record(kept, self.none(), u32::from(thrown > 0), chance);
                }
            }
        }
        Ok(())
    }

    /// The ways in which `hold` takes up to `room` cards of a hand.
    fn held(&mut self, hand: &Counts, room: u32) -> Result<Hands, TooMuch> {
        let mut ways = vec![(self.none(), 1.0)];
        for Holding { cards, up_to } in self.habit.hold.iter().flatten() {
            for way in std::mem::take(&mut ways) {
                let fitting = self.only(&minus(hand, &way.0), cards);
                let wanted = up_to
                    .saturating_sub(total(&self.only(&way.0, cards)))
                    .min(room - total(&way.0));
                self.add_draws(&fitting, wanted.min(total(&fitting)), way, &mut ways)?;
            }
        }
        Ok(ways)
    }

    fn keeps(&mut self, hand: &Counts, mulligans: u32) -> Result<bool, TooMuch> {
        let rule_size: usize = self
            .habit
            .keep_rules()
            .map(|rule| rule.thresholds.len())
            .max()
            .unwrap_or(0);
        self.budget
            .spend(STEPS_A_HAND + rule_size * self.full as usize)?;
        let cards = hand
            .iter()
            .zip(&self.copies)
            .flat_map(|(&count, copies)| &copies[..usize::from(count)]);
        Ok(self
            .habit
            .keeps(&cards.copied().collect::<SmallVec<[u16; 16]>>(), mulligans))
    }

    /// The part of `counts` that is in the set.
    fn only(&self, counts: &Counts, set: &[bool]) -> Counts {
        let pairs = counts.iter().zip(&self.copies);
        pairs
            .map(|(&count, copies)| {
                if set[usize::from(copies[0])] {
                    count
                } else {
                    0
                }
            })
            .collect()
    }

    fn record(&mut self, kept: Counts, bottomed: Counts, mulligans: u32, chance: f64) {
        self.by_mulligans[mulligans as usize] += chance;
        *self.outcomes.entry((kept, bottomed)).or_default() += chance;
    }

    /// Lists each way to add `count` random cards of `pile` to a hand.
    fn add_draws(
        &mut self,
        pile: &[u16],
        count: u32,
        (mut hand, chance): (Counts, f64),
        out: &mut Hands,
    ) -> Result<(), TooMuch> {
        let (start, size) = (hand.len() - pile.len(), total(pile));
        if count == 0 || count == size {
            self.budget.spend(STEPS_A_HAND)?;
            if count > 0 {
                hand[start..]
                    .iter_mut()
                    .zip(pile)
                    .for_each(|(held, more)| *held += more);
            }
            out.push((hand, chance));
            return Ok(());
        }
        let fewest = (count + u32::from(pile[0])).saturating_sub(size) as usize;
        if pile[0] == 0 {
            return self.add_draws(&pile[1..], count, (hand, chance), out);
        }
        for (taken, share) in hypergeometric(size, pile[0].into(), count)
            .into_iter()
            .enumerate()
            .skip(fewest)
        {
            let mut hand = hand.clone();
            hand[start] += taken as u16;
            self.add_draws(
                &pile[1..],
                count - taken as u32,
                (hand, chance * share),
                out,
            )?;
        }
        Ok(())
    }
}

/// The one way in which a chart chooses from a hand.
fn by_chart(chart: &Chart, hand: &Counts, bottomed: u32) -> Hands {
    let choice = chart.choice(chart.sorting.key(hand), bottomed);
    vec![(minus(hand, &choice.back), 1.0)]
}

pub(super) fn total(counts: &[u16]) -> u32 {
    counts.iter().map(|&count| u32::from(count)).sum()
}

pub(super) fn minus(counts: &Counts, part: &Counts) -> Counts {
    counts
        .iter()
        .zip(part)
        .map(|(count, part)| count - part)
        .collect()
}

pub(super) fn normalise(hands: &mut Hands) {
    let sum: f64 = hands.iter().map(|(_, chance)| chance).sum();
    hands
        .iter_mut()
        .for_each(|(_, chance)| *chance /= sum.max(f64::MIN_POSITIVE));
}
