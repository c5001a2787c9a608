//! The best dice: every split of the pool, ranked.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::costs::{Costs, at_will, choose, pays_by_type};
use super::exact::{DrawnRound, Judge, Payment};
use super::verdict::Move;
use crate::deal::pay::assign;
use crate::deck::Deck;
use crate::stats::{Cancelled, Progress, percent};
use crate::syntax::Problem;
use crate::syntax::cost::Faces;

/// Steps of [`super::hands::Hands::effort`], a few nanoseconds each, within which every split is tried.
pub(super) const EFFORT: u64 = 1_500_000_000;
const MOST_SPLITS: u64 = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    /// The best first; never empty.
    pub ranked: Vec<Ranked>,
    /// The types that the costs name, as indexes into the rules' `dice_types`.
    pub types: Vec<usize>,
    /// How many ways there are to split the pool over them.
    pub splits: u64,
    pub search: Search,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// No split is better than those ranked.
    Complete,
    /// The splits are too many: dice were moved one at a time while that helped.
    Local,
    /// The best so far of a search that goes on.
    Running,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// A count for each of the rules' `dice_types`, as [`Deck::dice`] has.
    pub dice: Vec<u32>,
    pub round_one: Option<Payment>,
    pub round_two: DrawnRound,
    /// If it ties with the split above on dead cards: what puts it behind.
    pub tie: Option<String>,
}

/// Ranks the `keep` best splits of the rules' `dice_pool`. A long search hands `partial` its best so far.
pub fn best_dice(
    deck: &Deck,
    keep: usize,
    progress: &Progress,
    partial: &mut dyn FnMut(&Best),
) -> Result<Best, Problem> {
    const UNITS: u64 = 1_000;
    progress.expect(UNITS);
    let mut reported = 0;
    let best = search(deck, keep, EFFORT, progress, Some(partial), &mut |share| {
        let done = (share * UNITS as f64) as u64;
        progress.advance(done - std::mem::replace(&mut reported, done))
    })?;
    progress.advance(UNITS - reported)?;
    Ok(best)
}

/// Is told what share of a search is done.
type Advance<'a> = &'a mut dyn FnMut(f64) -> Result<(), Cancelled>;

/// Is told the best so far.
type Partial<'a> = Option<&'a mut dyn FnMut(&Best)>;

/// The same within `effort`. One of many searches has no `partial`, and climbs from one start only.
pub(super) fn search(
    deck: &Deck,
    keep: usize,
    effort: u64,
    progress: &Progress,
    partial: Partial,
    advance: Advance,
) -> Result<Best, Problem> {
    let (costs, types, pool) = (Costs::of(deck)?, named_types(deck), deck.rules.dice_pool);
    costs.check_hand()?;
    if types.is_empty() {
        return Err(Problem::new(
            "no cost names a type of die, so any dice will do; give cards costs such as `2 charm`",
        ));
    }
    let judge = Judge::new(&deck.rules, &costs, pool, progress)?;
    let splits = choose(pool + types.len() as u32 - 1, types.len() as u32 - 1).round() as u64;
    let each = judge.hands.effort();
    let searcher = Searcher {
        deck,
        judge,
        types,
        splits,
        keep: keep.max(1),
        each,
        effort,
        scores: FxHashMap::default(),
    };
    searcher.run(partial, advance).map_err(Problem::from)
}

/// The types that any `cost` or `repeat` names, either side of a split included.
fn named_types(deck: &Deck) -> Vec<usize> {
    let symbols = (deck.in_game())
        .flat_map(|(_, card)| card.cost.iter().chain(&card.repeat))
        .flat_map(|cost| &cost.symbols);
    symbols
        .fold(Faces::NONE, |all, &symbol| all | symbol)
        .dice_types()
        .collect()
}

/// Less is better: whether round 1 goes unpaid, and a number that sorts as the dead cards do.
type Score = (bool, u64);

/// A chance as a whole number, so that chances equal but for rounding tie.
fn grains(chance: f64) -> Reverse<u64> {
    Reverse((chance * 1e12).round() as u64)
}

impl Ranked {
    /// Less is better.
    pub(super) fn order(&self) -> (Score, Reverse<u64>, Reverse<u64>, Reverse<u64>) {
        let dead = (self.round_two.dead_cards.value * 1e12).round() as u64;
        let score = (self.round_one.is_some_and(|round| !round.by_type), dead);
        let first = self.round_one.map_or(0.0, |round| round.as_rolled.value);
        (
            score,
            grains(first),
            grains(self.round_two.as_rolled.value),
            grains(self.round_two.by_type.value),
        )
    }

    fn behind(&self, above: &Self) -> Option<String> {
        let (ours, theirs) = (self.order(), above.order());
        let against = |what: &str, ours: f64, theirs: f64| {
            format!("{what} {}, not {}", percent(ours), percent(theirs))
        };
        let (drawn, drawn_above) = (self.round_two, above.round_two);
        Some(match self.round_one.zip(above.round_one) {
            _ if ours.0.1 != theirs.0.1 => return None,
            _ if ours.0.0 != theirs.0.0 => "cannot pay round 1".into(),
            Some((one, other)) if ours.1 != theirs.1 => {
                against("rolls round 1", one.as_rolled.value, other.as_rolled.value)
            }
            _ if ours.2 != theirs.2 => against(
                "rolls round 2",
                drawn.as_rolled.value,
                drawn_above.as_rolled.value,
            ),
            _ if ours.3 != theirs.3 => against(
                "pays all of round 2",
                drawn.by_type.value,
                drawn_above.by_type.value,
            ),
            _ => "just as good".into(),
        })
    }
}

struct Searcher<'a> {
    deck: &'a Deck,
    judge: Judge<'a>,
    types: Vec<usize>,
    splits: u64,
    keep: usize,
    /// The effort of scoring one split, and of the whole search.
    each: u64,
    effort: u64,
    scores: FxHashMap<Vec<u32>, Score>,
}

impl Searcher<'_> {
    fn run(mut self, partial: Partial, advance: Advance) -> Result<Best, Cancelled> {
        /// A search of this effort is over before a first guess would be of use.
        const QUICK: u64 = 3_000_000;
        if self.splits > MOST_SPLITS {
            return self.search_locally(partial, advance);
        }
        // Where enough splits pay round 1, the others cannot be among the best.
        let (paying, failing): (Vec<_>, Vec<_>) = self
            .every_split()?
            .into_iter()
            .partition(|dice| self.pays(dice));
        let candidates = if paying.len() >= self.keep {
            paying
        } else {
            [paying, failing].concat()
        };
        let effort = self.each * candidates.len() as u64;
        if effort > self.effort {
            return self.search_locally(partial, advance);
        }
        if let Some(partial) = partial.filter(|_| effort > QUICK) {
            self.climb(self.guess(), &mut |_| Ok(()))?;
            partial(&self.ranking(Search::Running)?);
        }
        for (done, dice) in candidates.iter().enumerate() {
            self.score(dice)?;
            advance(done as f64 / candidates.len() as f64)?;
        }
        self.ranking(Search::Complete)
    }

    fn search_locally(mut self, partial: Partial, advance: Advance) -> Result<Best, Cancelled> {
        let mut starts = vec![(self.score(&self.guess())?, self.guess())];
        let own = &self.deck.dice;
        let named: u32 = self.types.iter().map(|&kind| own[kind]).sum();
        if named == own.iter().sum::<u32>() && named == self.deck.rules.dice_pool {
            starts.push((self.score(own)?, own.clone()));
        }
        starts.sort();
        match partial {
            Some(partial) => partial(&self.ranking(Search::Running)?),
            None => starts.truncate(1),
        }
        for (_, start) in starts {
            self.climb(start, advance)?;
        }
        self.ranking(Search::Local)
    }

    fn every_split(&self) -> Result<Vec<Vec<u32>>, Cancelled> {
        let mut whole = vec![0; self.deck.dice.len()];
        whole[self.types[0]] = self.deck.rules.dice_pool;
        let mut splits = vec![whole];
        // Each type in turn hands any of its dice on to the next.
        for pair in self.types.windows(2) {
            for place in 0..splits.len() {
                self.judge.progress.check()?;
                for handed in 1..=splits[place][pair[0]] {
                    let mut dice = splits[place].clone();
                    (dice[pair[0]], dice[pair[1]]) = (dice[pair[0]] - handed, handed);
                    splits.push(dice);
                }
            }
        }
        Ok(splits)
    }

    /// Dice for round 1 and the upkeep, and the rest in step with the pile's symbols.
    fn guess(&self) -> Vec<u32> {
        let (costs, mut dice) = (self.judge.costs, vec![0; self.deck.dice.len()]);
        let pool = self.deck.rules.dice_pool;
        for cost in costs.round_one.iter().chain([&costs.upkeep]) {
            let payers = assign(&cost.symbols, &at_will(&dice));
            for (symbol, _) in cost
                .symbols
                .iter()
                .zip(payers)
                .filter(|(_, payer)| payer.is_none())
            {
                if let Some(kind) = symbol
                    .dice_types()
                    .next()
                    .filter(|_| dice.iter().sum::<u32>() < pool)
                {
                    dice[kind] += 1;
                }
            }
        }
        let mut wanted = vec![0; dice.len()];
        for drawn in &costs.pile {
            drawn
                .cost
                .symbols
                .iter()
                .flat_map(|s| s.dice_types())
                .for_each(|kind| wanted[kind] += drawn.copies);
        }
        for _ in dice.iter().sum::<u32>()..pool {
            let neediest = self
                .types
                .iter()
                .copied()
                .max_by_key(|&kind| 100 * wanted[kind] / (dice[kind] + 1));
            dice[neediest.unwrap_or(0)] += 1;
        }
        dice
    }

    /// Moves one die at a time for as long as that helps and the effort lasts.
    fn climb(&mut self, mut dice: Vec<u32>, advance: Advance) -> Result<(), Cancelled> {
        let moves = self
            .types
            .iter()
            .flat_map(|&from| self.types.iter().map(move |&to| Move { from, to }));
        let moves: Vec<Move> = moves.filter(|step| step.from != step.to).collect();
        let (mut best, mut tried) = (self.score(&dice)?, 0);
        for step in moves.iter().cycle() {
            let spent = (self.each * self.scores.len() as u64) as f64 / (self.effort / 4) as f64;
            if tried == moves.len() || spent > 1.0 {
                break;
            }
            advance(spent)?;
            tried += 1;
            if dice[step.from] > 0 {
                let moved = step.applied(&dice);
                let score = self.score(&moved)?;
                if score < best {
                    (dice, best, tried) = (moved, score, 0);
                }
            }
        }
        Ok(())
    }

    fn pays(&self, dice: &[u32]) -> bool {
        self.judge
            .costs
            .round_one
            .as_ref()
            .is_none_or(|cost| pays_by_type(cost, dice))
    }

    fn score(&mut self, dice: &[u32]) -> Result<Score, Cancelled> {
        if let Some(&known) = self.scores.get(dice) {
            return Ok(known);
        }
        let score = (
            !self.pays(dice),
            self.judge
                .dead_cards(&self.judge.plays(dice)?)
                .value
                .to_bits(),
        );
        self.scores.insert(dice.to_vec(), score);
        Ok(score)
    }

    /// The best of the splits scored so far. Rolls are worked out only for those, and for any that tie with them.
    fn ranking(&mut self, mut search: Search) -> Result<Best, Cancelled> {
        let own = &self.deck.dice;
        let moved = |dice: &[u32]| {
            dice.iter()
                .zip(own)
                .map(|(new, old)| new.abs_diff(*old))
                .sum::<u32>()
        };
        let mut scored: Vec<_> = self
            .scores
            .iter()
            .map(|(dice, &score)| (score, moved(dice), dice))
            .collect();
        scored.sort_unstable();
        let keep = if search == Search::Running {
            self.keep.min(10)
        } else {
            self.keep
        };
        let last_kept = scored[keep.min(scored.len()) - 1].0;
        let (mut ranked, limit): (Vec<Ranked>, u64) =
            (Vec::new(), self.judge.rolls.steps + self.effort / 4);
        for &(score, _, dice) in scored.iter().take_while(|(score, ..)| *score <= last_kept) {
            if self.judge.rolls.steps > limit {
                // The list is merely shorter, unless a split that ties for first place goes unseen.
                search = if search == Search::Complete && score == scored[0].0 {
                    Search::Local
                } else {
                    search
                };
                break;
            }
            let plays = self.judge.plays(dice)?;
            let (round_one, round_two) = (
                self.judge.round_one(dice)?,
                self.judge.round_two(dice, &plays)?,
            );
            ranked.push(Ranked {
                dice: dice.clone(),
                round_one,
                round_two,
                tie: None,
            });
        }
        ranked.sort_by_key(Ranked::order);
        ranked.truncate(keep);
        for place in 1..ranked.len() {
            ranked[place].tie = ranked[place].behind(&ranked[place - 1]);
        }
        Ok(Best {
            ranked,
            types: self.types.clone(),
            splits: self.splits,
            search,
        })
    }
}
