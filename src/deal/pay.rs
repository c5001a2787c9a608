//! The one solver that pays costs, from lands and dice alike.

use smallvec::{SmallVec, smallvec};

use crate::syntax::cost::{Cost, Faces};

/// So many sources that can each show any of these faces.
pub type Sources = (Faces, u32);

/// Whether the sources can pay the cost, one source a symbol.
pub fn can_pay(cost: &Cost, sources: &[Sources]) -> bool {
    let available: u32 = sources.iter().map(|&(_, count)| count).sum();
    cost.total() <= available && covers(&cost.symbols, sources)
}

/// Whether each symbol can have a source of its own. Counting settles most cases without a matching.
pub fn covers(symbols: &[Faces], sources: &[Sources]) -> bool {
    let mut is_plain = true;
    for &symbol in symbols {
        let fitting = sources
            .iter()
            .map(|&(faces, count)| count as usize * usize::from(faces.meets(symbol)));
        let supply: usize = fitting.sum();
        if supply < symbols.len() {
            if supply < symbols.iter().filter(|&&other| other == symbol).count() {
                return false;
            }
            // Even a scarce symbol is safe if those that compete for its sources are too few to use them up.
            let shared = sources.iter().filter(|(faces, _)| faces.meets(symbol));
            let shared = shared.fold(Faces::NONE, |all, &(faces, _)| all | faces);
            is_plain &= supply >= symbols.iter().filter(|other| other.meets(shared)).count();
        }
    }
    is_plain || assign(symbols, sources).iter().all(Option::is_some)
}

/// For each symbol, the index of the sources that pay it, with as many symbols paid as can be.
/// Earlier sources are tried first, and a symbol once paid stays paid.
pub fn assign(symbols: &[Faces], sources: &[Sources]) -> SmallVec<[Option<usize>; 16]> {
    let mut matching = Matching {
        symbols,
        sources,
        payer: smallvec![None; symbols.len()],
        unused: sources.iter().map(|&(_, count)| count).collect(),
        visited: smallvec![false; sources.len()],
    };
    for symbol in 0..symbols.len() {
        matching.visited.fill(false);
        matching.place(symbol);
    }
    matching.payer
}

struct Matching<'a> {
    symbols: &'a [Faces],
    sources: &'a [Sources],
    payer: SmallVec<[Option<usize>; 16]>,
    unused: SmallVec<[u32; 32]>,
    visited: SmallVec<[bool; 32]>,
}

impl Matching<'_> {
    /// Finds a source for `symbol`, moving other symbols along an augmenting path if it must.
    fn place(&mut self, symbol: usize) -> bool {
        let (wanted, sources) = (self.symbols[symbol], self.sources);
        let fitting = (0..sources.len()).filter(|&source| sources[source].0.meets(wanted));
        if let Some(source) = fitting.clone().find(|&source| self.unused[source] > 0) {
            self.unused[source] -= 1;
            self.payer[symbol] = Some(source);
            return true;
        }
        for source in fitting {
            if std::mem::replace(&mut self.visited[source], true) {
                continue;
            }
            if (0..self.symbols.len()).any(|other| {
                other != symbol && self.payer[other] == Some(source) && self.place(other)
            }) {
                self.payer[symbol] = Some(source);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{below, stream};

    /// The most symbols paid over every way to give each symbol a source of its own, or none.
    fn most_paid(symbols: &[Faces], units: &mut Vec<Faces>) -> usize {
        let Some((first, rest)) = symbols.split_first() else {
            return 0;
        };
        let mut most = most_paid(rest, units);
        for index in 0..units.len() {
            if units[index].meets(*first) {
                let unit = units.remove(index);
                most = most.max(1 + most_paid(rest, units));
                units.insert(index, unit);
            }
        }
        most
    }

    #[test]
    fn agrees_with_trying_every_assignment() {
        for case in 0..3000 {
            let random = &mut stream(7, case, 0);
            let symbols = (0..below(random, 6))
                .map(|_| Faces(1 + below(random, 15) as u32))
                .collect();
            let cost = Cost {
                symbols,
                any: below(random, 3) as u32,
            };
            let sources: Vec<Sources> = (0..below(random, 5))
                .map(|_| (Faces(below(random, 16) as u32), below(random, 3) as u32))
                .collect();
            let mut units: Vec<Faces> = sources
                .iter()
                .flat_map(|&(faces, count)| vec![faces; count as usize])
                .collect();
            let most = most_paid(&cost.symbols, &mut units);
            let payers = assign(&cost.symbols, &sources);
            assert_eq!(
                payers.iter().flatten().count(),
                most,
                "{cost:?} from {sources:?}"
            );
            for (index, &(faces, count)) in sources.iter().enumerate() {
                let paid: Vec<_> = cost
                    .symbols
                    .iter()
                    .zip(&payers)
                    .filter(|(_, payer)| **payer == Some(index))
                    .collect();
                assert!(
                    paid.len() <= count as usize
                        && paid.iter().all(|(symbol, _)| symbol.meets(faces))
                );
            }
            assert_eq!(
                can_pay(&cost, &sources),
                most == cost.symbols.len() && cost.total() as usize <= units.len()
            );
        }
    }
}
