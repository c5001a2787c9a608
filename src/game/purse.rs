//! The mana that could be made right now, and whether it pays a cost.

use smallvec::SmallVec;

use crate::deal::pay::{Sources, assign, covers};
use crate::syntax::cost::{Cost, Faces};

/// Orders of converters that one question tries. Only a table with many of them comes near it.
const MOST_TRIES: u32 = 200;

/// Where one mana comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A place among the floating mana.
    Floating(u16),
    /// A place among the cards in play.
    Card(u16),
    /// The same, for mana that its converter has made.
    Converted(u16),
}

/// A card that takes one mana and gives some: a signet or a filter land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Converter<'a> {
    pub card: u16,
    /// With no colours, it takes any mana.
    pub input: Faces,
    pub gives: &'a [Faces],
}

#[derive(Clone, Debug, Default)]
pub struct Purse<'a> {
    /// One entry for each mana, and its owner.
    pub units: SmallVec<[Sources; 16]>,
    pub owners: SmallVec<[Owner; 16]>,
    pub converters: SmallVec<[Converter<'a>; 2]>,
    /// Mana that pays for anything.
    pub wild: u32,
    /// Each converter that has been used, with the mana that it took.
    pub used: SmallVec<[(u16, Owner, Faces); 2]>,
}

/// How many more sources a cost needs, and how many of those must be of certain colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shortfall {
    pub sources: u32,
    pub coloured: u32,
    /// The colours that would help.
    pub colours: Faces,
}

impl<'a> Purse<'a> {
    #[inline]
    pub fn add(&mut self, faces: Faces, owner: Owner) {
        self.units.push((faces, 1));
        self.owners.push(owner);
    }

    pub fn remove(&mut self, place: usize) -> (Owner, Faces) {
        (self.owners.remove(place), self.units.remove(place).0)
    }

    /// The most mana that it comes to, if every converter can be fed.
    pub fn total(&self) -> u32 {
        let plain = self.units.len() as u32 + self.wild;
        let gain = |converter: &Converter| {
            let own = self
                .owners
                .iter()
                .filter(|&&owner| owner == Owner::Card(converter.card));
            converter.gives.len().saturating_sub(1 + own.count()) as u32
        };
        plain
            + if plain > 0 {
                self.converters.iter().map(gain).sum()
            } else {
                0
            }
    }

    pub fn colours(&self) -> Faces {
        let given = self
            .converters
            .iter()
            .flat_map(|converter| converter.gives.iter().copied());
        let all = self.units.iter().map(|unit| unit.0).chain(given);
        all.fold(
            Faces(if self.wild > 0 { u32::MAX } else { 0 }),
            |all, faces| all | faces,
        )
    }

    #[inline]
    pub fn pays(&self, cost: &Cost) -> bool {
        cost.total() == 0 || cost.total() <= self.total() && self.shortfall(cost).sources == 0
    }

    /// The least that is missing, with the converters put to their best use.
    pub fn shortfall(&self, cost: &Cost) -> Shortfall {
        if self.converters.is_empty() {
            return self.plain_shortfall(cost);
        }
        self.converted_for(cost).0
    }

    /// The purse after the converters that bring it nearest to a cost, and what is still missing.
    ///
    /// With a Swamp and a signet (`{1}` gives `{W}{U}`), `{W}{U}` is paid by feeding the Swamp to the
    /// signet. `{B}{W}` stays one short: the signet's own mana cannot be what feeds it.
    pub fn converted_for(&self, cost: &Cost) -> (Shortfall, Self) {
        let mut best = (self.plain_shortfall(cost), self.clone());
        let least = cost.total().saturating_sub(self.total());
        self.convert(cost, least, &mut best, &mut { MOST_TRIES });
        best
    }

    fn convert(&self, cost: &Cost, least: u32, best: &mut (Shortfall, Self), tries: &mut u32) {
        for (index, converter) in self.converters.iter().enumerate() {
            let mut fed: SmallVec<[Faces; 8]> = SmallVec::new();
            // One past the units stands for wild mana.
            for payer in 0..self.units.len() + usize::from(self.wild > 0) {
                if *tries == 0 || best.0.sources <= least && best.0.coloured == 0 {
                    return;
                }
                let faces = self.units.get(payer).map_or(Faces(u32::MAX), |unit| unit.0);
                let is_own = self.owners.get(payer) == Some(&Owner::Card(converter.card));
                let fits = converter.input == Faces::NONE || converter.input.meets(faces);
                if is_own || !fits || fed.contains(&faces) {
                    continue;
                }
                // A card that is a converter too is lost as one when it feeds another, so it is not alike.
                let is_converter =
                    |other: &Converter| self.owners.get(payer) == Some(&Owner::Card(other.card));
                fed.extend((!self.converters.iter().any(is_converter)).then_some(faces));
                *tries -= 1;
                let next = self.feeding(index, payer);
                let shortfall = next.plain_shortfall(cost);
                if (shortfall.sources, shortfall.coloured) < (best.0.sources, best.0.coloured) {
                    *best = (shortfall, next.clone());
                }
                next.convert(cost, least, best, tries);
            }
        }
    }

    fn feeding(&self, converter: usize, payer: usize) -> Self {
        let mut next = self.clone();
        let Converter { card, input, gives } = next.converters.remove(converter);
        let owner = if payer < next.units.len() {
            next.remove(payer).0
        } else {
            next.wild -= 1;
            Owner::Floating(u16::MAX)
        };
        next.used.push((card, owner, input));
        next.converters
            .retain(|other| Owner::Card(other.card) != owner);
        while let Some(own) = next
            .owners
            .iter()
            .position(|&owner| owner == Owner::Card(card))
        {
            next.remove(own);
        }
        for &faces in gives {
            next.add(faces, Owner::Converted(card));
        }
        next
    }

    fn plain_shortfall(&self, cost: &Cost) -> Shortfall {
        let mut short = Shortfall::default();
        match cost.symbols[..] {
            [] => {}
            [symbol] if self.units.iter().any(|unit| unit.0.meets(symbol)) => {}
            [symbol] => (short.coloured, short.colours) = (1, symbol),
            _ if covers(&cost.symbols, &self.units) => {}
            _ => {
                let payers = assign(&cost.symbols, &self.units);
                for (&symbol, _) in cost
                    .symbols
                    .iter()
                    .zip(payers)
                    .filter(|(_, payer)| payer.is_none())
                {
                    short.coloured += 1;
                    short.colours = short.colours | symbol;
                }
            }
        }
        short.coloured = short.coloured.saturating_sub(self.wild);
        let plain = self.units.len() as u32 + self.wild;
        short.sources = cost.total().saturating_sub(plain).max(short.coloured);
        short
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{below, stream};

    /// Tries every order of tapping. `cards` are a plain mana, a converter, or both.
    fn slowly(cost: &Cost, pool: &[Faces], cards: &[(Option<Faces>, Option<Converter>)]) -> bool {
        let sources: Vec<Sources> = pool.iter().map(|&faces| (faces, 1)).collect();
        if crate::deal::pay::can_pay(cost, &sources) {
            return true;
        }
        (0..cards.len()).any(|place| {
            let mut others = cards.to_vec();
            let (plain, converter) = others.remove(place);
            plain.is_some_and(|faces| slowly(cost, &[pool, &[faces]].concat(), &others))
                || converter.is_some_and(|converter| {
                    (0..pool.len()).any(|payer| {
                        let mut pool = pool.to_vec();
                        let fed = pool.remove(payer);
                        pool.extend(converter.gives);
                        (converter.input == Faces::NONE || converter.input.meets(fed))
                            && slowly(cost, &pool, &others)
                    })
                })
        })
    }

    #[test]
    fn converters_pay_just_what_some_order_of_tapping_pays() {
        const GIVES: [&[Faces]; 3] = [&[Faces(1), Faces(2)], &[Faces(6), Faces(6)], &[Faces(7)]];
        let mut paid = 0;
        for case in 0..3000 {
            let random = &mut stream(5, case, 0);
            let (mut purse, mut cards) = (Purse::default(), Vec::new());
            for card in 0..1 + below(random, 4) as u16 {
                let kind = below(random, 4);
                let plain = (kind > 0).then(|| Faces(1 << below(random, 4)));
                let converter = (kind < 2).then(|| Converter {
                    card,
                    input: Faces([0, 0, 3][below(random, 3)]),
                    gives: GIVES[below(random, 3)],
                });
                plain
                    .into_iter()
                    .for_each(|faces| purse.add(faces, Owner::Card(card)));
                purse.converters.extend(converter);
                cards.push((plain, converter));
            }
            let cost = Cost {
                any: below(random, 2) as u32,
                symbols: (0..below(random, 4))
                    .map(|_| Faces(1 << below(random, 3)))
                    .collect(),
            };
            assert_eq!(
                purse.pays(&cost),
                slowly(&cost, &[], &cards),
                "{cost:?} {cards:?}"
            );
            paid += u32::from(purse.pays(&cost));
        }
        assert!((500..2500).contains(&paid), "{paid}");
    }
}
