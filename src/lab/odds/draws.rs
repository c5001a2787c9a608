//! How many of some cards are seen: the exact histogram, and the same from hands really dealt.

use super::oracle::{Oracle, Setting};
use crate::deal::{Opening, Seen};
use crate::deck::Deck;
use crate::odds;
use crate::stats::{Figure, Progress, stream};
use crate::syntax::Problem;
use crate::syntax::question::{Term, Test};
use crate::syntax::selector::{Bound, Selector};

const RECENT_COUNTS: usize = 400;
const LAST_HANDS: usize = 20;

/// What a histogram counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Counted {
    /// The cards that a selector fits, such as `land` or `"Opt"`.
    Cards(String),
    /// 1 where the question holds, and 0 where it does not.
    Question(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// The chance of each count, from 0 up.
    pub chances: Vec<Figure>,
    pub mean: Figure,
}

/// The histogram on the turn asked, under the deck's mulligan.
pub fn spread(
    deck: &Deck,
    counted: &Counted,
    setting: &Setting,
    progress: &Progress,
) -> Result<Spread, Problem> {
    let oracle = Oracle::new(deck, setting, progress)?;
    match counted {
        Counted::Cards(text) => {
            let selector = Selector::parse(text).map_err(|mistake| mistake.quoting(text))?;
            oracle.spread(&selector, &fitting(deck, text)?, setting.drawing_turn())
        }
        Counted::Question(text) => {
            let query = setting.query(deck, text)?;
            let holds = oracle.figure(&query, setting.seat)?;
            let holds = holds.ok_or_else(|| oracle.never_given(&query, setting.seat, text))?;
            Ok(Spread {
                chances: vec![holds.complement(), holds],
                mean: holds,
            })
        }
    }
}

fn fitting(deck: &Deck, text: &str) -> Result<Vec<bool>, Problem> {
    Selector::parse(text)
        .and_then(|selector| deck.matching(&selector))
        .map_err(|mistake| mistake.quoting(text))
}

fn count_in(cards: &[u16], fits: &[bool]) -> usize {
    cards
        .iter()
        .filter(|&&card| fits[usize::from(card)])
        .count()
}

impl Oracle<'_> {
    /// `fits` are the cards that the selector matches.
    pub fn spread(&self, selector: &Selector, fits: &[bool], turn: u32) -> Result<Spread, Problem> {
        let seat = self.setting.seat;
        let copies = count_in(&self.policy.copies, fits);
        let most = self.most_seen(seat, turn).min(copies as u32);
        let exact = self.openers(seat).and_then(|openers| {
            self.within_budget(|budget| {
                let chance = |count: u32| {
                    let bound = Bound {
                        low: count,
                        high: count,
                        outside: false,
                    };
                    let query = self
                        .query_of([Term::new(Test::Count(selector.clone(), bound))])
                        .ok()?;
                    odds::chances(self.deck, openers, &query, &[turn], budget).ok()?[0]
                        .map(Figure::exact)
                };
                (0..=most).map(chance).collect::<Option<Vec<_>>>()
            })
        });
        if let Some(chances) = exact {
            let mean = chances
                .iter()
                .zip(0..)
                .map(|(chance, count)| chance.value * f64::from(count))
                .sum();
            return Ok(Spread {
                chances,
                mean: Figure::exact(mean),
            });
        }
        let steps = u64::from(self.most_seen(seat, turn));
        let mut counts = self.count_games(
            seat,
            turn,
            steps,
            copies + 1,
            &mut |_| {},
            |seen, counts| {
                counts[count_in(seen.by_turn(turn), fits).min(copies)] += 1;
            },
        )?;
        counts.truncate(
            counts
                .iter()
                .rposition(|&count| count > 0)
                .unwrap_or(0)
                .max(most as usize)
                + 1,
        );
        Ok(Spread::of_counts(&counts))
    }
}

impl Spread {
    fn of_counts(counts: &[u64]) -> Self {
        let games = counts.iter().sum();
        let moment = |power| {
            counts
                .iter()
                .zip(0..)
                .map(|(&hands, count)| hands as f64 * f64::from(count).powi(power))
                .sum()
        };
        let chances = counts
            .iter()
            .map(|&hands| Figure::share(hands as f64, games))
            .collect();
        Self {
            chances,
            mean: Figure::mean(moment(1), moment(2), games),
        }
    }
}

/// Hands that were really dealt. Start from the default whenever the deck, the setting or what is
/// counted changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dealt {
    /// All hands so far, those that fail a question's `given` included.
    pub hands: u64,
    /// The hands with each count, from 0 up.
    pub counts: Vec<u64>,
    /// The latest counts, oldest first.
    pub recent: Vec<u64>,
    /// The latest hands, oldest first.
    pub last: Vec<DealtHand>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DealtHand {
    /// Indexes into the deck's cards.
    pub kept: Vec<usize>,
    pub drawn: Vec<usize>,
    pub mulligans: u32,
    /// `None` if a question's `given` failed.
    pub count: Option<usize>,
}

impl Dealt {
    /// Deals `more` hands. Hand number `n` of a seed is always the same, however the deals are split.
    pub fn deal(
        &mut self,
        deck: &Deck,
        counted: &Counted,
        setting: &Setting,
        more: u64,
        progress: &Progress,
    ) -> Result<(), Problem> {
        let policy = Oracle::new(deck, setting, progress)?.policy;
        let (seat, turn) = (setting.seat, setting.drawing_turn());
        let (fits, query) = match counted {
            Counted::Cards(text) => (fitting(deck, text)?, None),
            Counted::Question(text) => (Vec::new(), Some(setting.query(deck, text)?)),
        };
        let turns = query
            .as_ref()
            .map_or(turn, |query| query.last_turn().max(turn));
        let (mut opening, mut seen) = (Opening::default(), Seen::default());
        for left in (0..more).rev() {
            progress.check()?;
            let random = &mut stream(setting.seed, self.hands, 0);
            policy.deal(seat, random, &mut opening);
            opening.draw_turns(&deck.rules, seat, turns, random, &mut seen);
            let count = match &query {
                Some(query) => query.test(&seen, turn, seat).map(usize::from),
                None => Some(count_in(&seen.cards, &fits)),
            };
            self.hands += 1;
            if let Some(count) = count {
                self.counts.resize(self.counts.len().max(count + 1), 0);
                self.counts[count] += 1;
                push_latest(&mut self.recent, count as u64, RECENT_COUNTS);
            }
            if left < LAST_HANDS as u64 {
                let mut kept: Vec<usize> = seen.cards.iter().map(|&card| card.into()).collect();
                let drawn = kept.split_off(opening.hand().len());
                push_latest(
                    &mut self.last,
                    DealtHand {
                        kept,
                        drawn,
                        mulligans: opening.mulligans,
                        count,
                    },
                    LAST_HANDS,
                );
            }
        }
        Ok(())
    }

    /// The shares and the mean of the hands so far.
    pub fn spread(&self) -> Spread {
        Spread::of_counts(&self.counts)
    }
}

fn push_latest<T>(latest: &mut Vec<T>, item: T, most: usize) {
    if latest.len() == most {
        latest.remove(0);
    }
    latest.push(item);
}
