//! The rules as written, by listing every hand and every order of the pile in exact fractions.
//! It shares nothing with the engine but the parser and `Deck::matching`.

use std::collections::BTreeMap;

use num_rational::Ratio;

use crate::deck::{Deck, MulliganKind, Seat};
use crate::syntax::question::{Condition, Hold, Question, Term, Test, Time};
use crate::syntax::selector::Selector;

pub type Chance = Ratio<i128>;
/// A bit for each copy in the deck.
type Set = u32;

fn subsets(of: Set, size: u32) -> Vec<Set> {
    (0..=of)
        .filter(|set| set & !of == 0 && set.count_ones() == size.min(of.count_ones()))
        .collect()
}

fn evenly(sets: Vec<Set>, chance: Chance) -> impl Iterator<Item = (Set, Chance)> {
    let each = chance / sets.len() as i128;
    sets.into_iter().map(move |set| (set, each))
}

fn orders(set: Set) -> Vec<Vec<Set>> {
    let starting = |first: Set| {
        orders(set ^ first)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    if set == 0 {
        vec![Vec::new()]
    } else {
        subsets(set, 1).into_iter().flat_map(starting).collect()
    }
}

fn can_fill(slots: &[Set], cards: Set) -> bool {
    let Some((slot, rest)) = slots.split_first() else {
        return true;
    };
    (0..8)
        .map(|bit| 1 << bit)
        .any(|card| slot & cards & card != 0 && can_fill(rest, cards ^ card))
}

struct Table<'a> {
    deck: &'a Deck,
    /// The card of each copy.
    copies: Vec<usize>,
    all: Set,
}

impl Table<'_> {
    fn those(&self, fits: impl Fn(usize) -> bool) -> Set {
        self.copies
            .iter()
            .enumerate()
            .filter(|(_, card)| fits(**card))
            .map(|(copy, _)| 1 << copy)
            .sum()
    }

    fn matching(&self, selector: &Selector) -> Set {
        let fits = self.deck.matching(selector).unwrap();
        self.those(|card| fits[card])
    }

    /// For each set of cards, whether the term holds of it, its turn aside.
    fn truths(&self, term: &Term) -> Vec<bool> {
        let (cards, each) = (&self.deck.cards, |holds: &dyn Fn(Set) -> bool| {
            (0..=self.all).map(holds).collect()
        });
        let slots: Vec<Set> = match &term.test {
            Test::Count(selector, bound) => {
                let fits = self.matching(selector);
                return each(&|seen| bound.holds((seen & fits).count_ones()));
            }
            Test::Names(selector, bound) => {
                let fits = self.matching(selector);
                let names: Vec<Set> = (0..cards.len())
                    .map(|name| self.those(|card| card == name) & fits)
                    .collect();
                return each(&|seen| {
                    bound.holds(names.iter().filter(|&name| name & seen != 0).count() as u32)
                });
            }
            Test::Sum(number, selector, bound) => {
                let fits = selector
                    .as_ref()
                    .map_or(self.all, |cards| self.matching(cards));
                return each(&|seen| {
                    let copies = (0..).zip(&self.copies);
                    let counted = copies.filter(|(copy, _)| (seen & fits) >> copy & 1 == 1);
                    let numbers = counted.filter_map(|(_, &card)| cards[card].number(&number.text));
                    bound.holds(numbers.sum())
                });
            }
            Test::Combo(slots) => slots
                .iter()
                .flat_map(|(count, slot)| vec![self.matching(slot); *count as usize])
                .collect(),
            Test::PayCost(cost) => (cost.symbols.iter())
                .map(|&symbol| {
                    self.those(|card| cards[card].makes.iter().any(|made| made.meets(symbol)))
                })
                .chain(vec![
                    self.those(|card| cards[card].is_land());
                    cost.any as usize
                ])
                .collect(),
            Test::PayCard(_) => unreachable!("the random questions write their costs out"),
        };
        each(&|seen| can_fill(&slots, seen))
    }

    fn keeps(&self, text: &str) -> Vec<bool> {
        let question = Question::parse(text).unwrap();
        let truths: Vec<_> = question
            .terms
            .iter()
            .map(|term| self.truths(term))
            .collect();
        (0..=self.all as usize)
            .map(|hand| holds(&question.ask, &|term| truths[term][hand]))
            .collect()
    }

    fn held(&self, hand: Set, room: u32, chance: Chance) -> Vec<(Set, Chance)> {
        let hold = self
            .deck
            .mulligan
            .iter()
            .flat_map(|mulligan| mulligan.hold.iter().flatten());
        hold.map(|text| Hold::parse(text).unwrap()).fold(
            vec![(0, chance)],
            |ways, Hold { up_to, cards }| {
                let fits = self.matching(&cards);
                let more = |(held, chance): (Set, Chance)| {
                    let wanted = up_to
                        .unwrap_or(99)
                        .saturating_sub((held & fits).count_ones());
                    let taken = subsets(hand & fits & !held, wanted.min(room - held.count_ones()));
                    evenly(taken, chance).map(move |(taken, chance)| (held | taken, chance))
                };
                ways.into_iter().flat_map(more).collect()
            },
        )
    }

    /// The hands that can be drawn, all equally likely.
    fn hands(&self, size: u32) -> Vec<Set> {
        let (rules, cards) = (&self.deck.rules, &self.deck.cards);
        let firsts = (0..cards.len())
            .filter(|&card| rules.chosen_hand && cards[card].is_first())
            .take(size as usize);
        let chosen: Set = firsts
            .map(|first| 1 << self.those(|card| card == first).trailing_zeros())
            .sum();
        let spares = self.those(|card| rules.must_hold.iter().any(|tag| cards[card].has_tag(tag)));
        let is_allowed =
            |hand: &Set| hand & chosen == chosen && (spares == 0 || hand & spares != 0);
        subsets(self.all, size)
            .into_iter()
            .filter(is_allowed)
            .collect()
    }

    /// The chance of each kept hand with its bottomed cards.
    fn openers(&self, seat: Seat) -> BTreeMap<(Set, Set), Chance> {
        let (rules, policy) = (&self.deck.rules, self.deck.mulligan.clone().unwrap());
        let (size, keep) = (
            rules.opening_hand(seat),
            policy
                .keep
                .iter()
                .map(|text| self.keeps(text))
                .collect::<Vec<_>>(),
        );
        let passes = |hand: Set, taken: u32| {
            !keep.is_empty() && keep[(taken as usize).min(keep.len() - 1)][hand as usize]
        };
        let is_replace = rules.mulligan == MulliganKind::Replace;
        let has_policy = !keep.is_empty() || (is_replace && policy.hold.is_some());
        let chooses = has_policy && rules.mulligan != MulliganKind::None && !rules.chosen_hand;
        let limit = if chooses { policy.limit.unwrap() } else { 0 };
        let (mut openers, mut reached) = (BTreeMap::new(), Chance::from(1));
        let mut keep_hand =
            |kept, bottomed, chance| *openers.entry((kept, bottomed)).or_default() += chance;
        for taken in 0..=limit {
            for (hand, chance) in evenly(self.hands(size), std::mem::take(&mut reached))
                .filter(|way| way.1 > 0.into())
            {
                if is_replace && limit > 0 && !passes(hand, 0) {
                    for (held, chance) in self.held(hand, size, chance) {
                        for (drawn, chance) in
                            evenly(subsets(self.all ^ hand, size - held.count_ones()), chance)
                        {
                            let back = subsets(hand ^ held, size - (held | drawn).count_ones());
                            evenly(back, chance).for_each(|(back, chance)| {
                                keep_hand(held | drawn | back, 0, chance)
                            });
                        }
                    }
                    continue;
                }
                let paid = if rules.mulligan == MulliganKind::London {
                    taken.saturating_sub(rules.free_mulligans)
                } else {
                    0
                };
                let room = size.saturating_sub(paid);
                for (held, chance) in self.held(hand, room, chance) {
                    let mut choices: Vec<Set> = subsets(hand, room)
                        .into_iter()
                        .filter(|kept| kept & held == held)
                        .collect();
                    if policy.hold.is_none() && choices.iter().any(|&kept| passes(kept, taken)) {
                        choices.retain(|&kept| passes(kept, taken));
                    }
                    for (kept, chance) in evenly(choices, chance) {
                        if taken == limit || passes(kept, taken) {
                            keep_hand(kept, hand ^ kept, chance)
                        } else {
                            reached += chance
                        }
                    }
                }
            }
        }
        openers
    }
}

fn holds(condition: &Condition, term: &dyn Fn(usize) -> bool) -> bool {
    match condition {
        Condition::Term(index) => term(*index),
        Condition::Not(inner) => !holds(inner, term),
        Condition::AtLeast(needed, parts) => {
            parts.iter().filter(|part| holds(part, term)).count() >= *needed
        }
    }
}

/// The answer on turns 0 to `last`, for a deck of at most eight cards.
pub fn curve(deck: &Deck, question: &Question, seat: Seat, last: u32) -> Vec<Option<Chance>> {
    let copies: Vec<usize> = deck
        .main()
        .flat_map(|(index, card)| vec![index; card.count as usize])
        .collect();
    let table = Table {
        deck,
        all: (1 << copies.len()) - 1,
        copies,
    };
    let truths: Vec<_> = question
        .terms
        .iter()
        .map(|term| table.truths(term))
        .collect();
    let mut weights = vec![[Chance::from(0); 2]; last as usize + 1];
    for ((kept, bottomed), chance) in table.openers(seat) {
        let (piles, bottoms) = (orders(table.all ^ kept ^ bottomed), orders(bottomed));
        let mut counts = vec![[0; 2]; weights.len()];
        for (pile, bottom) in piles
            .iter()
            .flat_map(|pile| bottoms.iter().map(move |bottom| (pile, bottom)))
        {
            let (prizes, pile) = pile.split_at(pile.len().min(deck.rules.prizes as usize));
            let seen = |turn| {
                kept + pile
                    .iter()
                    .chain(bottom)
                    .take(deck.rules.drawn_by(turn, seat) as usize)
                    .sum::<Set>()
            };
            for (asked, counts) in (0..).zip(&mut counts) {
                let term = |index: usize| {
                    let Term { test, time, .. } = &question.terms[index];
                    let turn = match time {
                        Some((Time::Prizes, _)) => {
                            return truths[index][prizes.iter().sum::<Set>() as usize];
                        }
                        Some((Time::Turn(turn), _)) => *turn,
                        None => asked,
                    };
                    truths[index][seen(turn) as usize]
                        && !matches!(test, Test::PayCost(cost) if cost.total() > turn)
                };
                if question.given.iter().all(|(given, _)| holds(given, &term)) {
                    counts[usize::from(holds(&question.ask, &term))] += 1;
                }
            }
        }
        let each = chance / (piles.len() * bottoms.len()) as i128;
        weights
            .as_flattened_mut()
            .iter_mut()
            .zip(counts.as_flattened())
            .for_each(|(weight, &count)| *weight += each * count);
    }
    weights
        .into_iter()
        .map(|[no, yes]| (no + yes > 0.into()).then(|| yes / (no + yes)))
        .collect()
}
