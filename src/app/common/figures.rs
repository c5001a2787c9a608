//! The answers to the deck's questions.

use crate::app::jobs::Lane;
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::{self, Answer, Consistency, Mulligans, Setting};
use crate::stats::Progress;
use crate::syntax::Problem;

pub const FIGURES: Lane<Figures> = Lane::quick("figures");

#[derive(Clone, Debug)]
pub struct Figures {
    /// `None` without key cards.
    pub consistency: Option<Consistency>,
    pub answers: Vec<(SavedQuestion, Result<Answer, Problem>)>,
    pub mulligans: Option<Mulligans>,
}

impl Figures {
    /// The job, for a deck, its questions and the cards now in hand.
    pub fn work_out(
        (deck, questions, setting, in_hand): &(Snapshot, Vec<SavedQuestion>, Setting, u32),
        progress: &Progress,
        _: &mut dyn FnMut(&Self),
    ) -> Result<Self, Problem> {
        let answers = odds::answer_all(deck, questions, setting, progress)?;
        let consistency = || odds::consistency(deck, setting, Some(*in_hand), progress);
        Ok(Self {
            answers: questions.iter().cloned().zip(answers).collect(),
            consistency: has_keys(deck).then(consistency).transpose()?,
            mulligans: odds::mulligans(deck, setting, progress).ok(),
        })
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
