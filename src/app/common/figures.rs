//! The answers to the deck's questions.

use std::time::Duration;

use crate::app::jobs::{Lane, leaving_a_core};
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::{self, Answer, Consistency, MulliganRates, Setting};
use crate::stats::Progress;
use crate::syntax::Problem;

pub const FIGURES: Lane<Figures> = Lane::quick("figures");
/// The questions to which play matters. Their answers lead, and those of [`FIGURES`] stand beside them.
pub const PLAYED: Lane<Figures> = Lane::slow("played");

#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// `None` without key cards.
    pub consistency: Option<Consistency>,
    pub answers: Vec<(SavedQuestion, Result<Answer, Problem>)>,
    pub mulligans: Option<MulliganRates>,
}

impl Figures {
    /// The job, for a deck, its questions and the cards now in hand.
    pub fn work_out(
        (deck, questions, setting, in_hand): &(Snapshot, Vec<SavedQuestion>, Setting, u32),
        progress: &Progress,
        _: &mut dyn FnMut(&Self),
    ) -> Result<Self, Problem> {
        let mut questions = questions.clone();
        questions.retain(|question| !setting.plays_question(deck, &question.ask));
        let answers = odds::answer_all(deck, &questions, setting, progress)?;
        let consistency = || odds::consistency(deck, setting, Some(*in_hand), progress);
        Ok(Self {
            answers: questions.into_iter().zip(answers).collect(),
            consistency: has_keys(deck).then(consistency).transpose()?,
            mulligans: odds::mulligan_rates(deck, setting, progress).ok(),
        })
    }

    /// The job of [`PLAYED`], for a deck, the deck whose games it shares, and its questions.
    pub fn play(
        ([deck, like], questions, setting): &([Snapshot; 2], Vec<SavedQuestion>, Setting),
        progress: &Progress,
        partial: &mut dyn FnMut(&Self),
    ) -> Result<Self, Problem> {
        let mut questions = questions.clone();
        questions.retain(|question| setting.plays_question(deck, &question.ask));
        if questions.is_empty() {
            return Ok(Self::default());
        }
        let figures = |answers| Self {
            answers: questions.iter().cloned().zip(answers).collect(),
            ..Self::default()
        };
        let answers = leaving_a_core(
            |tell| odds::answer_in_steps([deck, like], &questions, setting, progress, tell),
            |answers| partial(&figures(answers)),
        );
        answers.map(figures)
    }

    /// Found by what is asked, since the answers may be from before a question was added.
    pub fn answer(
        &self,
        index: usize,
        question: &SavedQuestion,
    ) -> Option<&Result<Answer, Problem>> {
        let mut likeliest_first = self.answers.get(index).into_iter().chain(&self.answers);
        let found = likeliest_first
            .find(|(asked, _)| asked.ask == question.ask && asked.seat == question.seat);
        found.map(|(_, answer)| answer)
    }
}

/// The answer that leads: the played one, unless the question has since become a mistake.
pub fn leading<'a>(
    [unplayed, played]: [Option<&'a Figures>; 2],
    index: usize,
    question: &SavedQuestion,
) -> Option<&'a Result<Answer, Problem>> {
    match [unplayed, played].map(|figures| figures?.answer(index, question)) {
        [mistake @ Some(Err(_)), _] => mistake,
        [unplayed, played] => played.or(unplayed),
    }
}

/// Whether any of the questions is answered from played games.
pub fn any_played(deck: &Deck, questions: &[SavedQuestion], setting: &Setting) -> bool {
    questions
        .iter()
        .any(|question| setting.plays_question(deck, &question.ask))
}

/// Lets the jobs of [`PLAYED`], and of the `others` that matter more, take the spare cores first.
pub fn give_way(others: u32) {
    std::thread::sleep((1 + others) * Duration::from_millis(20));
}

pub fn has_keys(deck: &Deck) -> bool {
    deck.main().any(|(_, card)| card.has_tag("key"))
}

/// The deck's questions, and after them the key card's if there are any.
pub fn all_questions(deck: &Deck) -> Vec<SavedQuestion> {
    let mut questions = deck.questions.clone();
    if has_keys(deck) {
        for (name, ask) in [("Key card in opener", "key in opener"), ("Key card", "key")] {
            let name = Some(name.into());
            questions.push(SavedQuestion {
                name,
                ..SavedQuestion::new(ask)
            });
        }
    }
    questions
}
