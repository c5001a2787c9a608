//! Answering a question, and saying how often mulligans are taken.

use super::hold::hold_warning;
use super::oracle::{Figures, Method, Oracle, Setting};
use super::wording::{notes, reading};
use crate::deal::{Holding, Opening, Query, Scope};
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::stats::{Figure, Progress, at_least_one, stream};
use crate::syntax::{Mistake, Problem};

/// Curves run at least to this turn.
const USUAL_LAST_TURN: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub figure: Figure,
    /// The answer with the turn asked set to 0, 1, and so on; `None` where `given` does not hold.
    pub by_turn: Vec<Option<Figure>>,
    pub seat: Seat,
    /// How the question was read, such as `starter ≥ 1 in 6 cards; handtrap ≥ 1 in 5`.
    pub reading: String,
    /// What the figure leaves out, and what undermines it.
    pub notes: Vec<String>,
}

/// Finds a question's mistake without answering it.
pub fn check_question(deck: &Deck, text: &str) -> Result<(), Mistake> {
    Query::new(deck, text, Scope::Game).map(drop)
}

pub fn check_keep(deck: &Deck, text: &str) -> Result<(), Mistake> {
    Query::new(deck, text, Scope::Keep).map(drop)
}

pub fn check_hold(deck: &Deck, text: &str) -> Result<(), Mistake> {
    Holding::new(deck, text).map(drop)
}

/// Answers one question. While a sample grows, `partial` is told the answer so far.
pub fn answer(
    deck: &Deck,
    text: &str,
    setting: &Setting,
    progress: &Progress,
    partial: &mut dyn FnMut(&Answer),
) -> Result<Answer, Problem> {
    Oracle::new(deck, setting, progress)?.answer(text, setting.seat, partial)
}

/// Answers each question in its own seat, working the mulligans out once. A broken policy fails them all.
pub fn answer_all(
    deck: &Deck,
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<Result<Answer, Problem>>, Problem> {
    let oracle = Oracle::new(deck, setting, progress)?;
    let seat = |question| setting.for_question(question).seat;
    if setting.method != Method::Played {
        return Ok(questions
            .iter()
            .map(|question| oracle.answer(&question.ask, seat(question), &mut |_| {}))
            .collect());
    }
    let answer = |(question, played): (_, Result<(Query, Figures), Problem>)| {
        let ((query, by_turn), seat) = (played?, seat(question));
        oracle
            .worded(&query, seat, by_turn)
            .ok_or_else(|| oracle.never_given(&query, seat, &question.ask))
    };
    Ok(questions
        .iter()
        .zip(oracle.played_together(questions, &oracle.curve_turns()))
        .map(answer)
        .collect())
}

impl Oracle<'_> {
    fn answer(
        &self,
        text: &str,
        seat: Seat,
        partial: &mut dyn FnMut(&Answer),
    ) -> Result<Answer, Problem> {
        let query = self.setting.query(self.deck, text)?;
        let so_far = &mut |by_turn| {
            self.worded(&query, seat, by_turn)
                .iter()
                .for_each(&mut *partial)
        };
        let by_turn = self.curve(&query, seat, &self.curve_turns(), so_far)?;
        self.worded(&query, seat, by_turn)
            .ok_or_else(|| self.never_given(&query, seat, text))
    }

    /// `None` where `given` does not hold on the turn asked.
    fn worded(&self, query: &Query, seat: Seat, mut by_turn: Figures) -> Option<Answer> {
        by_turn.resize(
            self.setting.turn.max(USUAL_LAST_TURN) as usize + 1,
            by_turn[0],
        );
        let (reading, notes) = (
            reading(self, query, seat),
            notes(self, query, seat, &by_turn),
        );
        Some(Answer {
            figure: by_turn[self.setting.drawing_turn() as usize]?,
            by_turn,
            seat,
            reading,
            notes,
        })
    }

    pub(super) fn curve_turns(&self) -> Vec<u32> {
        (0..=if self.setting.cards.is_some() {
            0
        } else {
            self.setting.turn.max(USUAL_LAST_TURN)
        })
            .collect()
    }

    /// Where the whole curve is too much to count, the turn asked may still be exact.
    pub(super) fn curve(
        &self,
        query: &Query,
        seat: Seat,
        turns: &[u32],
        partial: &mut dyn FnMut(Figures),
    ) -> Result<Figures, Problem> {
        if let Some(figures) = self.exact(query, seat, turns) {
            return Ok(figures);
        }
        let asked = self.setting.drawing_turn();
        let exact = (turns.len() > 1)
            .then(|| self.exact(query, seat, &[asked]))
            .flatten();
        let mended = |mut figures: Figures| {
            exact
                .iter()
                .for_each(|exact| figures[asked as usize] = exact[0]);
            figures
        };
        self.estimate(query, seat, turns, &mut |figures| partial(mended(figures)))
            .map(mended)
    }

    pub(super) fn never_given(&self, query: &Query, seat: Seat, text: &str) -> Problem {
        let when = match self.setting.cards {
            Some(cards) => format!("in the top {cards}"),
            None => format!("on {} {}", self.deck.rules.turn_word(), self.setting.turn),
        };
        let cause = match self.exact(query, seat, &[self.setting.drawing_turn()]) {
            Some(_) => format!("the condition after `given` can never hold {when}"),
            None => format!("the condition after `given` held in no sampled game {when}"),
        };
        let span = query
            .source
            .given
            .as_ref()
            .map_or(0..text.len(), |(_, span)| span.clone());
        Mistake::new(cause, span).quoting(text)
    }
}

/// How the opening hand comes about.
#[derive(Clone, Debug, PartialEq)]
pub struct Mulligans {
    /// The chance of taking at least one by choice.
    pub taken: Figure,
    /// The chance of taking each number of them, from none up.
    pub by_number: Vec<Figure>,
    /// Each size of hand that can be kept, largest first, with its chance.
    pub by_size: Vec<(u32, Figure)>,
    /// The chance that the rules send a hand back, where they can.
    pub forced: Option<f64>,
    /// What is wrong with the keep rule, if anything is.
    pub warning: Option<String>,
}

pub fn mulligans(
    deck: &Deck,
    setting: &Setting,
    progress: &Progress,
) -> Result<Mulligans, Problem> {
    let method = if setting.method == Method::Played {
        Method::Exact
    } else {
        setting.method
    };
    let oracle = Oracle::new(deck, &Setting { method, ..*setting }, progress)?;
    let (policy, seat) = (&oracle.policy, setting.seat);
    let exact = oracle
        .openers(seat)
        .map(|openers| openers.by_mulligans.clone());
    let weights = match &exact {
        Some(chances) => chances.clone(),
        None => {
            let counts = oracle.count(
                0,
                policy.limit as usize + 1,
                &mut |_| {},
                |games, counts| {
                    let (random, mut opening) = (
                        &mut stream(setting.seed, games.start, 0),
                        Opening::default(),
                    );
                    for _ in games {
                        policy.deal(seat, random, &mut opening);
                        counts[opening.mulligans as usize] += 1;
                    }
                },
            )?;
            counts.into_iter().map(|count| count as f64).collect()
        }
    };
    let all: f64 = weights.iter().sum();
    let figure = |part: &[f64]| match (part.iter().fold(0.0, |sum, weight| sum + weight), &exact) {
        (sum, Some(_)) => Figure::exact(sum / all),
        (sum, None) => Figure::share(sum, all as u64),
    };
    let size = |taken: u32| {
        policy
            .hand(seat)
            .saturating_sub(policy.bottomed_after(taken))
    };
    let numbers: Vec<u32> = (0..=policy.limit).collect();
    let by_size = numbers.chunk_by(|&one, &other| size(one) == size(other));
    let forced = policy.must_hold.as_ref().map(|spares| {
        let cards = deck
            .main()
            .filter(|(index, _)| spares[*index])
            .map(|(_, card)| card.count)
            .sum();
        1.0 - at_least_one(deck.size(), cards, policy.hand(seat))
    });
    Ok(Mulligans {
        taken: figure(&weights[1..]),
        by_number: weights.chunks(1).map(figure).collect(),
        by_size: by_size
            .map(|run| {
                (
                    size(run[0]),
                    figure(&weights[run[0] as usize..][..run.len()]),
                )
            })
            .collect(),
        forced,
        warning: hold_warning(deck, setting, progress),
    })
}
