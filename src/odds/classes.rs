//! Sorting cards into the classes that a policy or a question cannot tell apart.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TooMuch;
use crate::deal::Query;
use crate::deck::Deck;

/// The ways in which cards can differ: the sets that they are in, what they add to sums, and a mark of their own.
pub struct Traits<'a> {
    pub sets: Vec<&'a [bool]>,
    amounts: Vec<&'a [u32]>,
    pub marks: Vec<Option<u16>>,
}

impl<'a> Traits<'a> {
    /// A name that has several copies and is counted as a name gets a mark; a lone copy needs none.
    pub fn of(deck: &Deck, queries: impl IntoIterator<Item = &'a Query>) -> Self {
        let mut traits = Self {
            sets: Vec::new(),
            amounts: Vec::new(),
            marks: vec![None; deck.cards.len()],
        };
        for query in queries {
            traits
                .sets
                .extend(query.tallies.iter().map(|tally| &tally.cards[..]));
            let amounts = query.tallies.iter().map(|tally| &tally.amounts[..]);
            traits
                .amounts
                .extend(amounts.filter(|amounts| !amounts.is_empty()));
            let mut copies = vec![0; query.name_of.len()];
            let named = || {
                deck.main()
                    .zip(std::iter::repeat(&query.name_of))
                    .filter(|(_, names)| !names.is_empty())
            };
            named()
                .for_each(|((index, card), names)| copies[usize::from(names[index])] += card.count);
            for ((index, _), names) in named() {
                let is_counted = query
                    .tallies
                    .iter()
                    .any(|tally| tally.names && tally.cards[index]);
                if is_counted && copies[usize::from(names[index])] > 1 {
                    traits.marks[index] = Some(names[index]);
                }
            }
        }
        traits
    }

    /// Cards of the earliest sets come first, so that a question is settled from left to right.
    fn compare(&self, one: usize, other: usize) -> Ordering {
        let by_sets = self
            .sets
            .iter()
            .map(|set| set[other].cmp(&set[one]))
            .chain(self.amounts.iter().map(|of| of[other].cmp(&of[one])))
            .find(|order| order.is_ne());
        by_sets.unwrap_or_else(|| self.marks[one].cmp(&self.marks[other]))
    }

    /// The classes of the cards that the main deck holds.
    pub fn classes(&self, deck: &Deck) -> Vec<Vec<usize>> {
        let held = deck.main().filter(|(_, card)| card.count > 0);
        let mut cards: Vec<usize> = held.map(|(index, _)| index).collect();
        self.runs(&mut cards).map(<[usize]>::to_vec).collect()
    }

    /// Sorts the cards and gives the runs of equal ones.
    pub fn runs<'c>(&self, cards: &'c mut [usize]) -> impl Iterator<Item = &'c [usize]> {
        cards.sort_by(|&one, &other| self.compare(one, other));
        cards.chunk_by(|&one, &other| self.compare(one, other).is_eq())
    }
}

/// Cards that the question cannot tell apart, within one stratum.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// Any one of them.
    pub card: usize,
    pub size: u32,
    /// They share a name; otherwise each copy has its own, as far as the question can tell.
    pub is_one_name: bool,
}

/// Classes of the policy that are dealt from as one, since the question sees no difference.
#[derive(Clone, Debug)]
pub struct Stratum {
    pub policy_classes: Vec<usize>,
    pub size: u32,
    /// Its part of [`Strata::classes`].
    pub classes: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Strata {
    pub strata: Vec<Stratum>,
    pub classes: Vec<Class>,
}

impl Strata {
    pub fn new(deck: &Deck, sorted: &[Vec<usize>], query: &Query) -> Result<Self, TooMuch> {
        let traits = Traits::of(deck, [query]);
        let mut parts: Vec<(Vec<usize>, Vec<Class>)> = Vec::new();
        for (policy_class, cards) in sorted.iter().enumerate() {
            let class = |run: &[usize]| Class {
                card: run[0],
                size: run.iter().map(|&card| deck.cards[card].count).sum(),
                is_one_name: traits.marks[run[0]].is_some(),
            };
            let classes: Vec<Class> = traits.runs(&mut cards.clone()).map(class).collect();
            let is_twin = |known: &[Class]| {
                known.len() == 1
                    && classes.len() == 1
                    && traits.compare(known[0].card, classes[0].card).is_eq()
            };
            match parts.iter_mut().find(|(_, known)| is_twin(known)) {
                Some((members, known)) => {
                    members.push(policy_class);
                    known[0].size += classes[0].size;
                }
                None => parts.push((vec![policy_class], classes)),
            }
        }
        // The last stratum has the fewest states to carry, so it suits the one with most classes.
        parts.sort_by_key(|(_, classes)| classes.len());
        let mut all = Self::default();
        for (policy_classes, classes) in parts {
            let (start, size) = (
                all.classes.len(),
                classes.iter().map(|class| class.size).sum(),
            );
            all.classes.extend(classes);
            all.strata.push(Stratum {
                policy_classes,
                size,
                classes: start..all.classes.len(),
            });
        }
        // A name that is spread over two classes would be counted twice.
        let mut met = FxHashMap::default();
        let mut marks = all
            .classes
            .iter()
            .filter_map(|class| traits.marks[class.card]);
        if marks.any(|name| met.insert(name, ()).is_some()) {
            Err(TooMuch)
        } else {
            Ok(all)
        }
    }
}
