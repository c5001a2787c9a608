//! The number of lands that gets the most mana value into play, summed over the first turns.
//!
//! The deck keeps its size: lands and spells give way to each other in proportion. The top is flat and
//! games are noisy, so the best number is read from a parabola through several.

use std::collections::BTreeMap;

use super::model::Lands;
use super::played::List;
use crate::deck::Deck;
use crate::lab::odds::{Oracle, Setting};
use crate::stats::Progress;
use crate::syntax::Problem;
use crate::syntax::effect::Price;
use crate::syntax::selector::Stat;

pub const TURNS: u32 = 7;
/// The games of one number are split over so many choices of the cards that give way.
const CHOICES: u64 = 8;
/// A number that gets this share of the best is as good.
const AS_GOOD: f64 = 0.995;

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub now: u32,
    pub best: u32,
    /// The fewest and the most lands that are as good as the best.
    pub flat: [u32; 2],
    /// The mana value in play that the best number adds, as a share of today's.
    pub gain: f64,
    /// Each number that was played, with its mean.
    pub tried: Vec<(u32, f64)>,
}

/// `None` if the deck is too small, or too nearly all lands or none, to vary.
pub fn count(
    deck: &Deck,
    lands: &Lands,
    games: u64,
    setting: &Setting,
    progress: &Progress,
) -> Result<Option<Count>, Problem> {
    let (now, size) = (lands.total(), deck.size());
    let step = (size / 30).max(1);
    let (lowest, highest) = (1 + 2 * step, size.saturating_sub(1 + 2 * step));
    if lowest > highest || now == size {
        return Ok(None);
    }
    let trial = Trial::new(deck, lands, games, setting, progress);
    let (mut tried, mut middle) = (BTreeMap::new(), now.clamp(lowest, highest));
    let (mut visited, mut at_now) = (Vec::new(), None);
    loop {
        let mut means = [0.0; 5];
        for (place, mean) in (0..).zip(&mut means) {
            let count = middle + place * step - 2 * step;
            *mean = match tried.get(&count) {
                Some(&known) => known,
                None => trial.mean(count)?,
            };
            tried.insert(count, *mean);
        }
        let curve = parabola(means);
        let at = |count: u32| curve((f64::from(count) - f64::from(middle)) / f64::from(step));
        let at_now = *at_now.get_or_insert(at(now));
        let near = middle - 2 * step..=middle + 2 * step;
        let best = near
            .clone()
            .max_by(|&one, &other| at(one).total_cmp(&at(other)))
            .unwrap_or(now);
        let next = best.clamp(lowest, highest);
        visited.push(middle);
        if best.abs_diff(middle) < 2 * step || visited.contains(&next) {
            let flat: Vec<u32> = near
                .filter(|&count| at(count) >= AS_GOOD * at(best))
                .collect();
            return Ok((at_now > 0.0).then(|| Count {
                now,
                best,
                flat: [flat.first(), flat.last()].map(|end| end.copied().unwrap_or(best)),
                gain: at(best) / at_now - 1.0,
                tried: tried.into_iter().collect(),
            }));
        }
        middle = next;
    }
}

/// The least-squares parabola through values at -2, -1, 0, 1 and 2.
fn parabola([a, b, c, d, e]: [f64; 5]) -> impl Fn(f64) -> f64 {
    let mean = (a + b + c + d + e) / 5.0;
    let slope = (2.0 * (e - a) + d - b) / 10.0;
    let bend = (2.0 * (a + e - c) - b - d) / 14.0;
    move |x| mean + slope * x + bend * (x * x - 2.0)
}

struct Trial<'a> {
    list: List,
    /// Places in the list: the lands, and the spells by cost.
    lands: Vec<usize>,
    spells: Vec<usize>,
    games: u64,
    setting: &'a Setting,
    progress: &'a Progress,
}

impl<'a> Trial<'a> {
    fn new(
        deck: &Deck,
        lands: &Lands,
        games: u64,
        setting: &'a Setting,
        progress: &'a Progress,
    ) -> Self {
        let mut list = List::new(deck);
        // Removal needs lands like any other spell, so here it always finds a target.
        for card in &mut list.deck.cards {
            card.requires.retain(|price| *price != Price::Target);
        }
        let is_land = |&place: &usize| lands.land(list.copies[place]).is_some();
        let (lands, mut spells): (Vec<_>, Vec<_>) = (0..list.copies.len()).partition(is_land);
        spells.sort_by_key(|&place| deck.cards[usize::from(list.copies[place])].stat(Stat::Cost));
        Self {
            list,
            lands,
            spells,
            games,
            setting,
            progress,
        }
    }

    fn mean(&self, count: u32) -> Result<f64, Problem> {
        let (count, now) = (count as usize, self.lands.len());
        let (giving, taking) = if count > now {
            (&self.spells, &self.lands)
        } else {
            (&self.lands, &self.spells)
        };
        let games = self.games.div_ceil(CHOICES);
        let mut total = 0;
        for choice in 0..CHOICES {
            let mut list = self.list.clone();
            let changed = count.abs_diff(now);
            for (place, like) in
                evenly(giving, changed, choice).zip(evenly(taking, changed, choice))
            {
                list.put(place, self.list.copies[like]);
            }
            let setting = Setting {
                games: Some(games),
                ..self.setting.apart(choice)
            };
            let policy = list.policy(&setting, self.progress)?;
            let oracle = Oracle::under(&list.deck, policy, &setting.played(), self.progress);
            total += mana_in_play(&oracle)?;
        }
        Ok(total as f64 / (games * CHOICES) as f64)
    }
}

/// So many of the places, evenly spaced; each choice starts a little further on.
fn evenly(places: &[usize], count: usize, choice: u64) -> impl Iterator<Item = usize> {
    let start = (choice as f64 + 0.5) / CHOICES as f64;
    let stride = places.len() as f64 / count as f64;
    (0..count).map(move |number| places[((number as f64 + start) * stride) as usize])
}

/// What has been played by the end of each turn, added up over the turns and the games.
fn mana_in_play(oracle: &Oracle) -> Result<u64, Problem> {
    let Setting { seat, seed, .. } = oracle.setting;
    let steps = oracle.steps_a_game(seat, TURNS);
    let totals = oracle.count_played(seat, None, steps, 1, &mut |_| {}, |run, index, total| {
        run.deal(seed, index, &mut ());
        for turn in 1..=TURNS {
            run.play_turn(turn == TURNS, &mut ());
            total[0] += u64::from(run.mana_played());
        }
    })?;
    Ok(totals[0])
}
