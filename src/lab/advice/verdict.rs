//! Keep or mulligan, for one hand.

use std::cmp::Reverse;

use super::mulligan::Mulligans;
use crate::deal::{Opening, Policy, TIE};
use crate::deck::Deck;
use crate::lab::odds::{Oracle, Setting};
use crate::odds::each_part;
use crate::stats::{Figure, Progress, stream};
use crate::syntax::selector::Stat;
use crate::syntax::{Problem, plural};

/// Where choices are sampled, the games that they share, and the most that are tried.
const CHOOSING_GAMES: u64 = 40_000;
const MOST_CHOICES: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub hand: Vec<u16>,
    pub taken: u32,
    pub keep: Figure,
    /// `None` at the limit.
    pub mulligan: Option<Figure>,
    /// What goes to the bottom if the hand is kept, or what the better choice throws back.
    pub put_back: Vec<u16>,
}

impl Verdict {
    pub fn keeps(&self) -> bool {
        self.mulligan
            .is_none_or(|mulligan| self.keep.value >= mulligan.value - TIE)
    }

    pub fn word(&self) -> &'static str {
        if self.keeps() { "keep" } else { "mulligan" }
    }

    /// What the wrong call loses.
    pub fn gap(&self) -> f64 {
        self.mulligan
            .map_or(0.0, |mulligan| (self.keep.value - mulligan.value).abs())
    }

    /// Whether the two chances are equal, as far as can be told.
    pub fn is_close(&self) -> bool {
        let noise = |mulligan: Figure| self.keep.margin().hypot(mulligan.margin()).max(TIE);
        self.mulligan
            .is_some_and(|mulligan| self.gap() <= noise(mulligan))
    }
}

impl Mulligans {
    /// The verdict on a hand that was dealt after so many mulligans. An exact one takes microseconds.
    pub fn judge(
        &self,
        deck: &Deck,
        hand: &[u16],
        taken: u32,
        progress: &Progress,
    ) -> Result<Verdict, Problem> {
        self.judge_by(self.solved.is_exact(), deck, hand, taken, progress)
    }

    /// The same at once, by what the policy takes the hand to be worth.
    pub(super) fn judge_by_chart(
        &self,
        deck: &Deck,
        hand: &[u16],
        taken: u32,
    ) -> Result<Verdict, Problem> {
        self.judge_by(true, deck, hand, taken, &Progress::default())
    }

    fn judge_by(
        &self,
        by_chart: bool,
        deck: &Deck,
        hand: &[u16],
        taken: u32,
        progress: &Progress,
    ) -> Result<Verdict, Problem> {
        self.check_hand(deck, hand, taken)?;
        // Of cards that the questions cannot tell apart, the dearest goes back.
        let mut hand = hand.to_vec();
        hand.sort_by_key(|&card| {
            (
                deck.cards[usize::from(card)].stat(Stat::Cost),
                Reverse(card),
            )
        });
        let judge = Judge {
            advice: self,
            by_chart,
            deck,
            hand: &hand,
            taken,
            progress,
        };
        let (keep, mulligan, put_back) = if self.replaces() {
            let throwing = judge.best_throw()?;
            let (mulligan, back) = throwing.unzip();
            (judge.keeping_all()?, mulligan, back.unwrap_or_default())
        } else {
            let (keep, back) = judge.best_bottoming()?;
            let next = self.hands.get(taken as usize + 1);
            (keep, next.map(|next| next.value), back)
        };
        let mut verdict = Verdict {
            hand,
            taken,
            keep,
            mulligan,
            put_back,
        };
        if self.replaces() && verdict.keeps() {
            verdict.put_back.clear();
        }
        Ok(verdict)
    }

    /// Refuses a hand that leaves no choice, or that the rules do not deal.
    pub fn check_hand(&self, deck: &Deck, hand: &[u16], taken: u32) -> Result<(), Problem> {
        let (policy, size) = (&self.solved.policy, self.hand_size());
        let is_spared = |spares: &Vec<bool>| hand.iter().any(|&card| spares[usize::from(card)]);
        let cause = if taken > 0 && self.replaces() {
            "cards are replaced only once, so no choice is left after that".into()
        } else if taken > policy.limit {
            format!(
                "the policy takes at most {}; raise the keep rule's `limit` to weigh more",
                plural(policy.limit, "mulligan")
            )
        } else if hand.len() != size as usize {
            let later = if policy.bottomed_after(taken) > 0 {
                ", before any go to the bottom"
            } else {
                ""
            };
            format!(
                "the hand has {}, and one going {} has {size}{later}",
                plural(hand.len(), "card"),
                self.setting.seat.name()
            )
        } else if !policy.must_hold.as_ref().is_none_or(is_spared) {
            let tags = deck.rules.must_hold.join(" or ");
            format!("the rules redraw a hand without a {tags}, so there is no choice")
        } else {
            return Ok(());
        };
        Err(Problem::new(cause))
    }

    /// Hand `index` of the run that `seed` names, as it is dealt.
    pub fn deal(&self, deck: &Deck, seed: u64, index: u64) -> Vec<u16> {
        let mut opening = Opening::default();
        let random = &mut stream(seed, index, 0);
        Policy::without_mulligans(deck).deal(self.setting.seat, random, &mut opening);
        opening.hand().to_vec()
    }
}

struct Judge<'a> {
    advice: &'a Mulligans,
    /// Otherwise the very cards are played.
    by_chart: bool,
    deck: &'a Deck,
    hand: &'a [u16],
    taken: u32,
    progress: &'a Progress,
}

/// A chance, and the cards that go back for it.
type Way = (Figure, Vec<u16>);

impl Judge<'_> {
    fn best_bottoming(&self) -> Result<Way, Problem> {
        let solved = &self.advice.solved;
        let bottomed = (solved.policy.bottomed_after(self.taken)).min(self.hand.len() as u32);
        if !self.by_chart {
            return Ok(self.best_sampled(bottomed..=bottomed)?.unwrap_or_default());
        }
        let chart = &solved.solution.chart;
        let choice = chart.choice(chart.sorting.key_of_cards(self.hand), bottomed);
        Ok((Figure::exact(choice.worth), self.cards_of(&choice.back)))
    }

    fn keeping_all(&self) -> Result<Figure, Problem> {
        let solution = &self.advice.solved.solution;
        if !self.by_chart {
            return self.sampled(&[], &self.advice.setting);
        }
        let [hand, none] = [self.hand, &[]].map(|cards| solution.chart.sorting.counts(cards));
        Ok(Figure::exact(solution.worth_after(&hand, &none)))
    }

    fn best_throw(&self) -> Result<Option<Way>, Problem> {
        let solution = &self.advice.solved.solution;
        if !self.by_chart {
            let size = self.hand.len() as u32;
            return self.best_sampled(1..=size.min(self.deck.size() - size));
        }
        let throw = solution.best_throw(&solution.chart.sorting.counts(self.hand));
        Ok(throw.map(|throw| (Figure::exact(throw.worth), self.cards_of(&throw.back))))
    }

    /// The cards of the hand that stand for so many of each class.
    fn cards_of(&self, back: &[u16]) -> Vec<u16> {
        let mut hand = self.hand.to_vec();
        let staying = self.advice.solved.solution.chart.send_back(&mut hand, back);
        hand.split_off(staying)
    }

    /// Tries each choice of so many very cards, halving the field from round to round, and gives the
    /// winner's chance in fresh games.
    fn best_sampled(&self, sizes: std::ops::RangeInclusive<u32>) -> Result<Option<Way>, Problem> {
        let runs: Vec<&[u16]> = self.hand.chunk_by(|one, other| one == other).collect();
        let copies: Vec<u16> = runs.iter().map(|run| run.len() as u16).collect();
        let mut field: Vec<(f64, Vec<u16>)> = Vec::new();
        for size in sizes {
            each_part(&copies, size, &mut |part, _| {
                let cards = runs
                    .iter()
                    .zip(part)
                    .flat_map(|(run, &count)| &run[..count.into()]);
                field.push((0.0, cards.copied().collect()));
                if field.len() <= MOST_CHOICES {
                    return Ok(());
                }
                Err(Problem::new(
                    "this hand has too many choices to play them all",
                ))
            })?;
        }
        let rounds = u64::from(field.len().next_power_of_two().ilog2());
        for round in 1..=rounds {
            let setting = Setting {
                games: Some(CHOOSING_GAMES / rounds / field.len() as u64),
                seed: self.advice.setting.seed.wrapping_add(round),
                ..self.advice.setting
            };
            for (score, back) in &mut field {
                // Each round has twice the games of the last.
                *score = *score / 2.0 + self.sampled(back, &setting)?.value;
            }
            field.sort_by(|one, other| other.0.total_cmp(&one.0));
            field.truncate(field.len().div_ceil(2));
        }
        let judged =
            |(_, back): (f64, Vec<u16>)| Ok((self.sampled(&back, &self.advice.setting)?, back));
        field.pop().map(judged).transpose()
    }

    fn sampled(&self, back: &[u16], setting: &Setting) -> Result<Figure, Problem> {
        let mut kept = self.hand.to_vec();
        for card in back {
            if let Some(place) = kept.iter().position(|held| held == card) {
                kept.remove(place);
            }
        }
        let policy = Policy::dealing(self.deck, &kept, back, self.taken);
        let oracle = Oracle::under(self.deck, policy, setting, self.progress);
        self.advice.solved.goals.figure(&oracle)
    }
}
