//! Answering a question.

use super::matters::play_matters;
use super::oracle::{Figures, GAMES_FOR_A_POINT, Method, Oracle, Setting};
use super::wording::{notes, reading};
use crate::deal::{Holding, Query, Scope};
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::stats::{Figure, Progress};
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
    /// It comes from played games.
    pub is_played: bool,
    pub mean_turn: Option<MeanTurn>,
}

/// When a question first holds, over the games in which it does by the end of its curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeanTurn {
    pub turn: Figure,
    /// The curve's last turn, and the share of games that get there by then.
    pub last: u32,
    pub share: Figure,
}

impl MeanTurn {
    /// `None` unless the curve rises, and can only rise.
    fn of(query: &Query, by_turn: &[Option<Figure>]) -> Option<Self> {
        let curve: Vec<Figure> = by_turn.iter().copied().collect::<Option<_>>()?;
        let (&share, earlier) = curve.split_last()?;
        let falls = curve
            .windows(2)
            .any(|pair| pair[1].value < pair[0].value - 1e-9);
        if !query.only_asks_for_more() || falls || share.value <= curve[0].value + 1e-9 {
            return None;
        }
        let sooner: f64 = earlier.iter().map(|by| by.value / share.value).sum();
        let turn = earlier.len() as f64 - sooner;
        // The turns share their games, so their errors may all lean one way.
        let margin = earlier.iter().map(|by| by.margin() / share.value).sum();
        Some(Self {
            turn: if share.sampled {
                Figure::around(turn, margin)
            } else {
                Figure::exact(turn)
            },
            last: earlier.len() as u32,
            share,
        })
    }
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
    let answer = |question: &SavedQuestion| {
        oracle.answer(
            &question.ask,
            setting.for_question(question).seat,
            &mut |_| {},
        )
    };
    Ok(questions.iter().map(answer).collect())
}

/// For each question to which play matters, its answer by the other method than the setting's: from
/// played games, or exact. It is for the turn asked alone, and has no curve.
pub fn answer_beside(
    deck: &Deck,
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Vec<Option<Answer>>, Problem> {
    /// Enough to show that play matters, without holding up an exact answer for long.
    const GAMES: u64 = 2_500;
    let other = match setting.method {
        Method::Played => Setting {
            method: Method::Exact,
            ..*setting
        },
        _ => Setting {
            games: Some(setting.games.unwrap_or(GAMES).min(GAMES)),
            ..setting.following_play()
        },
    };
    let oracle = Oracle::new(deck, &other, progress)?;
    let beside = |question: &SavedQuestion| {
        let query = setting.query(deck, &question.ask)?;
        if query.needs_play()
            || setting.cards.is_some()
            || !play_matters(deck, &query, setting.turn)
        {
            return Ok(None);
        }
        oracle.answer_on_the_turn(&query, setting.for_question(question).seat)
    };
    // A deck that cannot be played still has its exact answers.
    Ok(questions
        .iter()
        .map(|question| beside(question).ok().flatten())
        .collect())
}

/// As [`answer_all`], for played games that someone is waiting on. `partial` is told rough answers
/// for the turn asked, then each as it gets good to a point; the curves come last. Games are paired with `like`'s.
pub fn answer_in_steps(
    [deck, like]: [&Deck; 2],
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
    partial: &mut dyn FnMut(Vec<Result<Answer, Problem>>),
) -> Result<Vec<Result<Answer, Problem>>, Problem> {
    const FIRST_GAMES: u64 = 500;
    let mut oracle = Oracle::new(deck, setting, progress)?.paired_with(like);
    let most = setting.games.unwrap_or(GAMES_FOR_A_POINT);
    let seat = |question: &SavedQuestion| setting.for_question(question).seat;
    let mut on_the_turn = |question: &SavedQuestion, games: u64| {
        oracle.setting.games = Some(most.min(games));
        let query = setting.query(deck, &question.ask)?;
        let answer = oracle.answer_on_the_turn(&query, seat(question))?;
        answer.ok_or_else(|| oracle.never_given(&query, seat(question), &question.ask))
    };
    let rough = |question| on_the_turn(question, FIRST_GAMES);
    let mut answers: Vec<_> = questions.iter().map(rough).collect();
    for (index, question) in questions.iter().enumerate() {
        progress.check()?;
        partial(answers.clone());
        let rough = answers[index].as_ref();
        let games = rough.map_or(most, |answer| games_for_a_point(answer.figure));
        answers[index] = on_the_turn(question, games);
    }
    oracle.setting = *setting;
    for (index, question) in questions.iter().enumerate() {
        progress.check()?;
        partial(answers.clone());
        answers[index] = oracle.answer(&question.ask, seat(question), &mut |_| {});
    }
    progress.check()?;
    Ok(answers)
}

/// The games that bring a rough figure's margin down to a point. A chance near 0 or 1 needs few.
fn games_for_a_point(rough: Figure) -> u64 {
    let nearest_even = 0.5_f64.clamp(rough.low, rough.high);
    (4.0 * nearest_even * (1.0 - nearest_even) * GAMES_FOR_A_POINT as f64) as u64 + 500
}

impl Oracle<'_> {
    /// An answer with no curve; `None` where `given` does not hold.
    fn answer_on_the_turn(&self, query: &Query, seat: Seat) -> Result<Option<Answer>, Problem> {
        let answer = self.worded(query, seat, vec![self.figure(query, seat)?]);
        Ok(answer.map(|answer| Answer {
            by_turn: Vec::new(),
            ..answer
        }))
    }

    pub(super) fn answer(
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
    pub(super) fn worded(&self, query: &Query, seat: Seat, mut by_turn: Figures) -> Option<Answer> {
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
            is_played: self.plays(query),
            mean_turn: MeanTurn::of(query, &by_turn),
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
