//! One roll of the dice against one cost: the chance that it pays, and the dice that must be turned.
//!
//! Types that no split symbol links are independent. For linked types, each way to choose the sides
//! leaves a type so many dice short, and the roll takes the way that is least short.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::costs::either_face;
use super::costs::held_faces;
use super::draws::{binomial, roll, sides};
use super::hands::SEED;
use crate::deal::pay::{Sources, can_pay};
use crate::deck::Rules;
use crate::stats::{Cancelled, Figure, Progress, below, stream};
use crate::syntax::cost::{Cost, Faces, MAX_DICE_TYPES};

/// The steps that one cost may take, and that one figure may; past them it is sampled or left out.
const STEPS_FOR_A_COST: u64 = 1_000_000;
const STEPS_FOR_A_FIGURE: u64 = 50_000_000;
const MOST_WAYS: usize = 256;
const SAMPLED_ROLLS: u64 = 4_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ask {
    /// The chance that no die has to be turned.
    Chance,
    /// The mean of the fewest dice to turn.
    Turns,
}

/// What one type must show: so many power faces, among so many that are class or power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Need {
    powers: u8,
    faces: u8,
}

/// A need for each of the linked types.
type Way = [Need; MAX_DICE_TYPES];

/// The rolls of one type that are alike for a cost: their chance, and how short each way is left.
type Outcome = (f64, SmallVec<[u8; 16]>);

/// Answers questions about rolls, and remembers the answers for linked types.
pub struct Rolls<'a> {
    rules: &'a Rules,
    /// For each number of dice, the chance of each count of power faces and of class or power faces.
    tables: Vec<Vec<(Need, f64)>>,
    known: FxHashMap<(Ask, SmallVec<[u32; 16]>), Option<f64>>,
    /// The work done so far.
    pub steps: u64,
}

impl<'a> Rolls<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            tables: Vec::new(),
            known: FxHashMap::default(),
            steps: 0,
        }
    }

    /// The answer for each of the costs, which the dice must be able to pay by type;
    /// `None` if the split symbols link too many types.
    pub fn each<'c>(
        &mut self,
        ask: Ask,
        costs: impl Iterator<Item = &'c Cost>,
        dice: &[u32],
        progress: &Progress,
    ) -> Result<Option<Vec<f64>>, Cancelled> {
        let (mut answers, limit) = (Vec::new(), self.steps + STEPS_FOR_A_FIGURE);
        for cost in costs {
            progress.check()?;
            let Some(answer) = self
                .answer(ask, &cost.symbols, dice)
                .filter(|_| self.steps <= limit)
            else {
                return Ok(None);
            };
            answers.push(answer);
        }
        Ok(Some(answers))
    }

    /// The chance of paying a cost picked by weight, from real rolls. The weights add up to 1.
    pub fn sample(
        &mut self,
        costs: &[(&Cost, f64)],
        dice: &[u32],
        progress: &Progress,
    ) -> Result<Figure, Cancelled> {
        const GRAINS: usize = 1 << 30;
        let running = |sum: &mut f64, (_, weight): &(&Cost, f64)| {
            *sum += weight;
            Some(*sum)
        };
        let (bounds, mut paid): (Vec<f64>, u32) = (costs.iter().scan(0.0, running).collect(), 0);
        for index in 0..SAMPLED_ROLLS {
            progress.check()?;
            let random = &mut stream(SEED, index, 1);
            let point = below(random, GRAINS) as f64 / GRAINS as f64;
            let (cost, _) = costs[bounds
                .partition_point(|&bound| bound <= point)
                .min(costs.len() - 1)];
            let mut shown: SmallVec<[Sources; 32]> = SmallVec::new();
            for (kind, &count) in dice.iter().enumerate().filter(|(_, count)| **count > 0) {
                let (powers, classes) = roll(self.rules, count, random);
                shown.extend([
                    (Faces::class_face(kind), classes),
                    (Faces::power_face(kind), powers),
                ]);
                shown.push((Faces::NONE, count - powers - classes));
            }
            self.steps += 100 + cost.symbols.len().pow(2) as u64;
            paid += u32::from(can_pay(cost, &shown));
        }
        Ok(Figure::share(paid.into(), SAMPLED_ROLLS))
    }

    fn answer(&mut self, ask: Ask, symbols: &[Faces], dice: &[u32]) -> Option<f64> {
        let held = held_faces(dice).0;
        let mut rest: SmallVec<[u32; 16]> = symbols.iter().map(|symbol| symbol.0 & held).collect();
        let mut answer = if ask == Ask::Chance { 1.0 } else { 0.0 };
        self.steps += 10 * symbols.len() as u64;
        while let Some(&first) = rest.first() {
            let mut linked = either_face(Faces(first)).0;
            while let Some(link) = rest
                .iter()
                .find(|&&symbol| symbol & linked != 0 && symbol & !linked != 0)
            {
                linked |= either_face(Faces(*link)).0;
            }
            let mut key: SmallVec<[u32; 16]> = rest
                .iter()
                .copied()
                .filter(|symbol| symbol & linked != 0)
                .collect();
            if key.is_empty() {
                return None;
            }
            rest.retain(|symbol| *symbol & linked == 0);
            key.sort_unstable();
            let count = key.len();
            // No symbol is 0, so it keeps the symbols apart from the dice.
            key.push(0);
            key.extend(Faces(linked).dice_types().map(|kind| dice[kind]));
            let key = (ask, key);
            let part = match self.known.get(&key) {
                Some(&known) => known,
                None => {
                    let part =
                        self.linked(ask, &key.1[..count], Faces(linked), &key.1[count + 1..]);
                    *self.known.entry(key).or_insert(part)
                }
            }?;
            answer = if ask == Ask::Chance {
                answer * part
            } else {
                answer + part
            };
        }
        Some(answer)
    }

    /// The answer for the symbols of linked `types`, which have these `dice`.
    fn linked(&mut self, ask: Ask, symbols: &[u32], types: Faces, dice: &[u32]) -> Option<f64> {
        let ways = ways(symbols, types, dice);
        self.steps += 20 * (symbols.len() * ways.as_ref().map_or(MOST_WAYS, Vec::len)) as u64;
        let ways = ways?;
        let outcomes: Vec<Vec<Outcome>> = dice
            .iter()
            .enumerate()
            .map(|(place, &count)| self.outcomes(ask, &ways, place, count))
            .collect();
        let steps = outcomes.iter().fold(ways.len() as u64, |steps, of_type| {
            steps.saturating_mul(of_type.len() as u64)
        });
        if steps > STEPS_FOR_A_COST {
            return None;
        }
        self.steps += steps;
        let answer = expect(
            ask,
            &outcomes,
            &mut vec![0; ways.len() * (outcomes.len() + 1)],
            ways.len(),
        );
        Some(if ask == Ask::Chance {
            answer.min(1.0)
        } else {
            answer
        })
    }

    fn outcomes(&mut self, ask: Ask, ways: &[Way], place: usize, dice: u32) -> Vec<Outcome> {
        let most =
            |part: fn(Need) -> u8| ways.iter().map(|way| part(way[place])).max().unwrap_or(0);
        let (powers, faces) = (most(|need| need.powers), most(|need| need.faces));
        let width = usize::from(faces) + 1;
        // Faces beyond what any way needs make no difference.
        let mut chances: SmallVec<[f64; 32]> = smallvec![0.0; width * (usize::from(powers) + 1)];
        for &(shown, chance) in self.table(dice) {
            chances[usize::from(shown.powers.min(powers)) * width
                + usize::from(shown.faces.min(faces))] += chance;
        }
        self.steps += u64::from(dice * dice) + (chances.len() * ways.len()) as u64;
        let outcome = |(cell, &chance): (usize, &f64)| -> Outcome {
            let (powers, faces) = ((cell / width) as u8, (cell % width) as u8);
            let short = |need: Need| {
                need.powers
                    .saturating_sub(powers)
                    .max(need.faces.saturating_sub(faces))
            };
            (chance, ways.iter().map(|way| short(way[place])).collect())
        };
        let possible = chances
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0)
            .map(outcome);
        possible
            .filter(|(_, short)| ask == Ask::Turns || short.contains(&0))
            .collect()
    }

    fn table(&mut self, dice: u32) -> &[(Need, f64)] {
        if self.tables.len() <= dice as usize {
            self.tables.resize(dice as usize + 1, Vec::new());
        }
        let table = &mut self.tables[dice as usize];
        if table.is_empty() {
            let typed = f64::from(self.rules.power_faces + self.rules.class_faces);
            let power = f64::from(self.rules.power_faces) / typed.max(1.0);
            for (faces, chance) in (0..).zip(binomial(dice, typed / f64::from(sides(self.rules)))) {
                let split = (0..).zip(binomial(faces.into(), power));
                table.extend(split.map(|(powers, share)| (Need { powers, faces }, chance * share)));
            }
        }
        table
    }
}

/// Each different way to give the symbols to types that have dice enough.
fn ways(symbols: &[u32], types: Faces, dice: &[u32]) -> Option<Vec<Way>> {
    let kinds: SmallVec<[usize; MAX_DICE_TYPES]> = types.dice_types().collect();
    let (mut ways, mut next) = (vec![Way::default()], Vec::new());
    for symbol in symbols.iter().map(|&symbol| Faces(symbol)) {
        for (place, &kind) in kinds
            .iter()
            .enumerate()
            .filter(|(_, kind)| symbol.meets(Faces::of_type(**kind)))
        {
            next.extend(
                ways.iter()
                    .filter(|way| u32::from(way[place].faces) < dice[place])
                    .map(|&(mut way)| {
                        way[place].faces += 1;
                        way[place].powers += u8::from(!symbol.meets(Faces::class_face(kind)));
                        way
                    }),
            );
        }
        next.sort_unstable();
        next.dedup();
        if next.len() > MOST_WAYS {
            return None;
        }
        std::mem::swap(&mut ways, &mut next);
        next.clear();
    }
    Some(ways)
}

/// The mean over the rolls of the remaining types. `short` starts with how short each way is so far,
/// and has a row more for each type.
fn expect(ask: Ask, types: &[Vec<Outcome>], short: &mut [u8], ways: usize) -> f64 {
    let (so_far, deeper) = short.split_at_mut(ways);
    let least = so_far.iter().copied().min().unwrap_or(0);
    match (ask, types.split_first()) {
        (Ask::Chance, _) if least > 0 => 0.0,
        (Ask::Chance, None) => 1.0,
        (Ask::Turns, None) => least.into(),
        (_, Some((outcomes, rest))) => outcomes.iter().fold(0.0, |mean, (chance, more)| {
            deeper
                .iter_mut()
                .zip(so_far.iter().zip(more))
                .for_each(|(sum, (before, more))| *sum = before + more);
            mean + chance * expect(ask, rest, deeper, ways)
        }),
    }
}
