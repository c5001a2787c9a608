//! A local search over drafts: try many on a few games, the best on more, then take back what is not needed.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::curve::Curve;
use super::goal::Goal;
use super::knobs::{Draft, Knobs, Turn};
use crate::lab::design::{Field, Plan};
use crate::lab::duel::{self, BAND, WinRate, tally};
use crate::stats::{Progress, log_odds};
use crate::syntax::Problem;

/// The games of each heat, and how many drafts at most go on from it.
const HEATS: [(u64, usize); 3] = [(200, 40), (800, 10), (FINAL_GAMES, 10)];
const FINAL_GAMES: u64 = 4_000;
/// The part of what the goal allows at which the search aims, and the part that it accepts.
pub const AIM: f64 = 0.6;
pub const TOLERANCE: f64 = 0.85;
/// A win rate below this is all but never.
const ROUT: f64 = 0.005;
const MOST_TURNS: usize = 8;

pub struct Search<'a> {
    pub knobs: Knobs,
    field: &'a Field,
    goal: &'a Goal,
    curve: Curve,
    /// Whether turns that break the curve are passed over.
    keeps_to_curve: bool,
    pairs: Vec<[usize; 2]>,
    plan: Plan,
    progress: &'a Progress,
    /// By pair, games and the part of a draft that bears on the pair.
    played: FxHashMap<(usize, u64, Draft), WinRate>,
    /// Games are counted and not seconds, so that a seed repeats its result.
    games_left: u64,
}

/// The log of the odds. Where every game goes one way, it goes on rising as games get shorter, so that
/// the search still has a slope to follow.
fn lead(rate: &WinRate) -> f64 {
    let wins = rate.overall.value;
    let is_rout = !(ROUT..=1.0 - ROUT).contains(&wins);
    let speed = if is_rout {
        20.0 / rate.turns.value.max(1.0)
    } else {
        0.0
    };
    log_odds(wins) + speed.copysign(wins - 0.5)
}

/// How far a win rate is beyond the aim, in log odds, given its lead and how far from a half it may be.
fn excess(lead: f64, reach: f64) -> f64 {
    (lead.abs() - log_odds(0.5 + AIM * reach)).max(0.0)
}

impl<'a> Search<'a> {
    pub fn new(
        field: &'a Field,
        goal: &'a Goal,
        locked: &[String],
        plan: Plan,
        progress: &'a Progress,
    ) -> Self {
        let mut search = Self {
            knobs: Knobs::of(&field.decks, locked),
            field,
            goal,
            curve: Curve::of(&field.decks),
            keeps_to_curve: true,
            pairs: field.pairs(),
            plan,
            progress,
            played: FxHashMap::default(),
            games_left: 0,
        };
        search.grant_games();
        search
    }

    fn grant_games(&mut self) {
        const GAMES_FOR_A_DECK: u64 = 750_000;
        let games = GAMES_FOR_A_DECK * (self.field.decks.len() as u64 * 2 - 2);
        self.progress.expect(games - self.games_left);
        self.games_left = games;
    }

    /// Starts afresh, with every turn allowed.
    pub fn leave_the_curve(&mut self) {
        self.keeps_to_curve = false;
        self.grant_games();
    }

    pub fn breaks_curve(&self, draft: &Draft) -> bool {
        draft.0.iter().any(|&(knob, _)| {
            let (holder, card) = self.knobs.0[knob].holders[0];
            let deck = &self.field.decks[holder];
            let changed = self.knobs.apply(draft, holder, deck);
            changed.is_ok_and(|new| {
                self.curve
                    .is_broken_by(&deck.cards[card], &new.cards[card], &deck.rules)
            })
        })
    }

    pub fn is_spent(&self) -> bool {
        self.games_left == 0
    }

    /// For each draft, the win rate of each pair. Only matches that are new get played.
    fn measure(&mut self, drafts: &[Draft], games: u64) -> Result<Vec<Vec<WinRate>>, Problem> {
        let keys = |draft| {
            let key = |(pair, &decks)| (pair, games, self.knobs.within(draft, decks));
            self.pairs.iter().enumerate().map(key).collect::<Vec<_>>()
        };
        let keys: Vec<Vec<_>> = drafts.iter().map(keys).collect();
        let new: FxHashSet<_> = keys
            .iter()
            .flatten()
            .filter(|key| !self.played.contains_key(key))
            .collect();
        let play = |key: &(usize, u64, Draft)| {
            self.progress.check()?;
            let [a, b] = self.pairs[key.0]
                .map(|deck| self.knobs.apply(&key.2, deck, &self.field.decks[deck]));
            let played = tally(
                &duel::pair(&a?, &b?, self.plan.bots)?,
                self.plan.trial_seed(),
                0..games,
                self.progress,
            );
            Ok((key.clone(), played?.win_rate()))
        };
        let rates = new
            .into_par_iter()
            .map(play)
            .collect::<Result<Vec<_>, Problem>>()?;
        self.games_left = self.games_left.saturating_sub(games * rates.len() as u64);
        self.played.extend(rates);
        Ok(keys
            .iter()
            .map(|keys| keys.iter().map(|key| self.played[key]).collect())
            .collect())
    }

    fn rates(&mut self, draft: &Draft, games: u64) -> Result<Vec<WinRate>, Problem> {
        Ok(self.measure(std::slice::from_ref(draft), games)?.remove(0))
    }

    pub fn distance(&mut self, draft: &Draft) -> Result<f64, Problem> {
        let rates = self.rates(draft, FINAL_GAMES)?;
        Ok(rates.iter().map(|rate| self.miss(rate, 0.0)).sum())
    }

    /// How badly a match misses the aim, once the `luck` of its deals is taken out of its lead.
    fn miss(&self, rate: &WinRate, luck: f64) -> f64 {
        let seat_lead = if self.goal.seats {
            log_odds(rate.first_seat())
        } else {
            0.0
        };
        excess(lead(rate) - luck, self.goal.reach()).powi(2)
            + excess(seat_lead, BAND.end() - 0.5).powi(2)
    }

    /// Whether every match keeps within this part of what the goal allows.
    pub fn fits(&mut self, draft: &Draft, tolerance: f64) -> Result<bool, Problem> {
        let rates = self.rates(draft, FINAL_GAMES)?;
        Ok(rates
            .iter()
            .all(|rate| self.goal.keeps_within(rate, tolerance)))
    }

    /// Turns that may help: nerfs to a deck that wins too much, and buffs to one that loses too much.
    fn turns(&self, rates: &[WinRate], only: Option<&[usize]>) -> Vec<Turn> {
        // Each deck that should change, and whether it should get stronger.
        let mut wants: Vec<(usize, bool)> = Vec::new();
        for (&[a, b], rate) in self.pairs.iter().zip(rates) {
            if rate.gap() > AIM * self.goal.reach() {
                wants.extend([(a, rate.overall.value < 0.5), (b, rate.overall.value > 0.5)]);
            } else if !self.goal.keeps_within(rate, AIM) {
                // Only the seats are uneven, and a change either way might mend that.
                wants.extend([(a, true), (a, false), (b, true), (b, false)]);
            }
        }
        let mut turns = Vec::new();
        for (index, knob) in self.knobs.0.iter().enumerate() {
            if only.is_some_and(|cards| !cards.contains(&knob.card)) {
                continue;
            }
            for &(value, is_stronger) in &knob.values {
                let helps = |&(deck, buff): &(usize, bool)| {
                    knob.is_in(deck) && is_stronger.is_none_or(|is| is == buff)
                };
                let is_allowed = !self.goal.nerfs_only || is_stronger == Some(false);
                if is_allowed && wants.iter().any(helps) {
                    turns.push((index, value));
                }
            }
        }
        turns
    }

    /// The best drafts that add one turn to this one, each on a knob of its own and all nearer to balance.
    /// `only` confines the turns to some cards.
    pub fn next(&mut self, draft: &Draft, only: Option<&[usize]>) -> Result<Vec<Draft>, Problem> {
        let settled = self.rates(draft, FINAL_GAMES)?;
        let mut turns = self.turns(&settled, only);
        if self.keeps_to_curve {
            turns.retain(|&turn| !self.breaks_curve(&self.knobs.with(draft, turn)));
        }
        for (games, places) in HEATS {
            let drafts: Vec<Draft> = turns
                .iter()
                .map(|&turn| self.knobs.with(draft, turn))
                .collect();
            // All drafts play the same deals, so the luck of those deals can be taken out.
            let luck = self
                .rates(draft, games)?
                .into_iter()
                .zip(&settled)
                .map(|(few, many)| lead(&few) - lead(many));
            let luck: Vec<f64> = luck.collect();
            let measured = self.measure(&drafts, games)?;
            let distances = measured.iter().map(|rates| {
                let misses = rates
                    .iter()
                    .zip(&luck)
                    .map(|(rate, &luck)| self.miss(rate, luck));
                misses.sum::<f64>()
            });
            let sizes = drafts.iter().map(|draft| self.knobs.size(draft));
            let mut ranked: Vec<_> = distances.zip(sizes).zip(turns).collect();
            ranked.sort_by(|(one, _), (other, _)| {
                one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))
            });
            if games == FINAL_GAMES {
                let (now, mut seen) = (self.distance(draft)?, FxHashSet::default());
                ranked.retain(|((distance, _), (knob, _))| *distance < now && seen.insert(*knob));
            }
            turns = spread(ranked.into_iter().map(|(_, turn)| turn), places);
        }
        Ok(turns
            .into_iter()
            .map(|turn| self.knobs.with(draft, turn))
            .collect())
    }

    /// Adds the best turn again and again, until the draft fits or nothing helps.
    pub fn pursue(&mut self, mut draft: Draft, only: Option<&[usize]>) -> Result<Draft, Problem> {
        while draft.0.len() < MOST_TURNS && !self.is_spent() && !self.fits(&draft, TOLERANCE)? {
            match self.next(&draft, only)?.into_iter().next() {
                Some(better) => draft = better,
                None => break,
            }
        }
        Ok(draft)
    }

    /// Turns each knob back as far as the draft still fits, those of the `last` cards after the others.
    pub fn trim(
        &mut self,
        mut draft: Draft,
        tolerance: f64,
        last: &[usize],
    ) -> Result<Draft, Problem> {
        let mut turns = draft.0.clone();
        turns.sort_by_key(|&(knob, _)| last.contains(&self.knobs.0[knob].card));
        for (knob, mut enough) in turns {
            let mut tried = self.knobs.0[knob].from;
            let mut too_little = tried;
            loop {
                let smaller = self.knobs.with(&draft, (knob, tried));
                if self.fits(&smaller, tolerance)? {
                    (draft, enough) = (smaller, tried);
                } else {
                    too_little = tried;
                }
                if enough.abs_diff(too_little) <= 1 {
                    break;
                }
                tried = enough.midpoint(too_little);
            }
        }
        Ok(draft)
    }
}

/// The first turns of a ranking, with no more than two on a knob, so that one knob cannot crowd out the rest.
fn spread(ranked: impl Iterator<Item = Turn>, places: usize) -> Vec<Turn> {
    let mut taken = FxHashMap::<usize, u32>::default();
    let has_room = |&(knob, _): &Turn| {
        *taken
            .entry(knob)
            .and_modify(|turns| *turns += 1)
            .or_insert(1)
            <= 2
    };
    ranked.filter(has_room).take(places).collect()
}
