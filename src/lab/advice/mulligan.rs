//! The best mulligan policy, set beside the deck's own and beside a short version of itself.

use std::sync::Arc;

use super::short::shorten;
use crate::deal::{Policy, Query, Scope};
use crate::deck::{Deck, MulliganKind, SavedQuestion};
use crate::lab::odds::{Oracle, Setting, Solved, untyped_note};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

/// Games behind a sampled figure, where the user names no number.
const USUAL_GAMES: u64 = 20_000;

#[derive(Clone, Debug)]
pub struct Mulligans {
    pub solved: Solved,
    /// What the figures were found under.
    pub setting: Setting,
    pub best: Figure,
    /// Under the deck's own policy; `None` if that is broken, which a note then says.
    pub current: Option<Figure>,
    /// The first hand and each later one.
    pub hands: Vec<Hand>,
    /// The policy in a few sentences, and what following them to the letter gets.
    pub words: Vec<String>,
    pub short: Figure,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    pub cards: u32,
    /// The chance from being dealt it.
    pub value: Figure,
    pub keep_rate: f64,
}

/// Solves the policy for the questions. A sampled one is chosen on some games and judged on others.
pub fn mulligans(
    deck: &Deck,
    questions: &[SavedQuestion],
    setting: &Setting,
    progress: &Progress,
) -> Result<Mulligans, Problem> {
    if !deck.rules.lets_mulligan() {
        return Err(Problem::new(format!(
            "in {} a player cannot choose to mulligan, so every hand is kept; \
             for a house rule, set the rules `mulligan` and `mulligan_max`",
            deck.game.name
        )));
    }
    let solved = Solved::new(deck, questions, setting, progress)?;
    let setting = Setting {
        games: setting.games.or(Some(USUAL_GAMES)),
        ..solved.setting
    };
    let under = |policy: Policy| {
        let oracle = Oracle::under(deck, policy, &setting, progress);
        solved.goals.figure(&oracle)
    };
    let mut hands = Vec::new();
    for (taken, stage) in (0..).zip(&solved.solution.stages) {
        let value = if solved.is_exact() {
            Figure::exact(stage.value)
        } else {
            under(solved.policy.clone().after(taken))?
        };
        hands.push(Hand {
            cards: stage.cards,
            value,
            keep_rate: stage.keep_rate,
        });
    }
    let short = shorten(deck, &solved);
    let short_figure = match solved.is_exact() {
        true => Figure::exact(short.value),
        false => under((solved.policy.clone()).following(setting.seat, Arc::new(short.chart)))?,
    };
    let mut notes = solved.goals.notes.clone();
    let current = match Oracle::new(deck, &setting, progress) {
        Ok(oracle) => Some(solved.goals.figure(&oracle)?),
        Err(problem) => {
            progress.check()?;
            notes.push(format!(
                "the deck's own policy is broken: {}",
                problem.headline()
            ));
            None
        }
    };
    let mut queries = questions
        .iter()
        .flat_map(|question| Query::new(deck, &question.ask, Scope::Game));
    notes.extend(queries.find_map(|query| untyped_note(deck, &query)));
    if solved.policy.limit == 0 {
        notes.push("the deck's `limit` is 0, so the first hand is always kept".into());
    }
    Ok(Mulligans {
        best: hands[0].value,
        current,
        hands,
        words: short.words,
        short: short_figure,
        notes,
        setting,
        solved,
    })
}

impl Mulligans {
    /// Whether single cards are thrown back, and not the whole hand.
    pub fn replaces(&self) -> bool {
        self.solved.policy.kind == MulliganKind::Replace
    }

    /// The cards of a hand as it is dealt.
    pub fn hand_size(&self) -> u32 {
        self.solved.policy.hand(self.setting.seat)
    }
}
