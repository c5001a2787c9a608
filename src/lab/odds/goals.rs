//! The questions that a mulligan policy is solved for.

use super::oracle::{Method, Oracle, Setting};
use crate::deal::Query;
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::stats::Figure;
use crate::syntax::Problem;

const MOST_GOALS: usize = 50;

#[derive(Clone, Debug)]
pub struct Goals {
    pub questions: Vec<SavedQuestion>,
    pub queries: Vec<Query>,
    /// They add up to 1.
    pub weights: Vec<f64>,
    /// Which questions were left out, and why.
    pub notes: Vec<String>,
}

impl Goals {
    /// A question for the other seat is left out, unless all are. So is one with `given`: a policy could
    /// raise it by shuffling away the hands that it looks at.
    pub fn new(deck: &Deck, questions: &[SavedQuestion], seat: Seat) -> Result<Self, Problem> {
        let (mut asked, mut notes) = (Vec::new(), Vec::new());
        for question in questions.iter().filter(|question| question.weight > 0.0) {
            let query = Setting::default().query(deck, &question.ask)?;
            if query.source.given.is_some() {
                notes.push(format!(
                    "`{}` is left out: it has a `given`",
                    question.label()
                ));
            } else {
                asked.push((question.clone(), query));
            }
        }
        if asked.is_empty() {
            return Err(Problem::new(if notes.is_empty() {
                "there is nothing to mulligan for: add a question, such as `land >= 3`, that says what a good start is"
            } else {
                "a policy cannot be solved for a question with `given`; write `and` in its place"
            }));
        }
        if asked.len() > MOST_GOALS {
            return Err(Problem::new(format!(
                "a mulligan policy is solved for at most {MOST_GOALS} questions; give the others a `weight` of 0"
            )));
        }
        let is_seated = |question: &SavedQuestion| question.seat.is_none_or(|own| own == seat);
        if asked.iter().any(|(question, _)| is_seated(question)) {
            for (question, _) in asked.extract_if(.., |(question, _)| !is_seated(question)) {
                let label = question.label();
                notes.push(format!("`{label}` is left out: it is for the other seat"));
            }
        }
        let (questions, queries): (Vec<_>, _) = asked.into_iter().unzip();
        let all: f64 = questions.iter().map(|question| question.weight).sum();
        let share = |question: &SavedQuestion| question.weight / all;
        Ok(Self {
            weights: questions.iter().map(share).collect(),
            questions,
            queries,
            notes,
        })
    }

    /// How they have to be answered, when `asked` is how the user would have it.
    pub fn method(&self, asked: Method) -> Method {
        if self.queries.iter().any(Query::needs_play) {
            Method::Played
        } else {
            asked
        }
    }

    /// Their weighted mean, under the oracle's policy and in its seat.
    pub fn figure(&self, oracle: &Oracle) -> Result<Figure, Problem> {
        let mut parts = Vec::new();
        for (number, (query, &weight)) in (0..).zip(self.queries.iter().zip(&self.weights)) {
            let setting = oracle.setting.apart(number);
            let oracle = Oracle::under(
                oracle.deck,
                oracle.policy.clone(),
                &setting,
                oracle.progress,
            );
            let figure = oracle.figure(query, setting.seat)?;
            parts.push((weight, figure.unwrap_or_default()));
        }
        Ok(Figure::blend(parts))
    }
}
