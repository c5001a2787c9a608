//! The drill: close hands one after another, and the player's calls on them.

use std::collections::BTreeSet;

use super::jobs::policy;
use crate::app::model::Model;
use crate::lab::advice::{Call, Verdict, write_hand};
use crate::report::advice::verdict_in_words;

#[derive(Default)]
pub struct Drill {
    index: u64,
    /// Where single cards are replaced: the place of the cursor in the hand, and of the cards to throw back.
    pub cursor: usize,
    pub thrown: BTreeSet<usize>,
    /// The call on the hand that is shown. A change of the deck deals another, and so takes it back.
    answered: Option<Verdict>,
    pub calls: Vec<Graded>,
}

pub struct Graded {
    pub hand: String,
    /// The right call, in words.
    pub right: String,
    pub cost: f64,
}

impl Drill {
    pub fn hand(&self, model: &Model) -> Option<Verdict> {
        policy(model)?
            .drill(model.deck(), model.seed, self.index)
            .ok()
    }

    /// The call on this hand, once it is made.
    pub fn call_on(&self, hand: &Verdict) -> Option<&Graded> {
        self.calls
            .last()
            .filter(|_| self.answered.as_ref() == Some(hand))
    }

    pub fn next(&mut self) {
        *self = Self {
            index: self.index + 1,
            calls: std::mem::take(&mut self.calls),
            ..Self::default()
        };
    }

    /// Keeps the hand, but for the cards that are marked.
    pub fn keep(&mut self, model: &Model) {
        let Some(hand) = self.hand(model) else { return };
        let thrown = self
            .thrown
            .iter()
            .filter_map(|&place| hand.hand.get(place).copied());
        let thrown: Vec<u16> = thrown.collect();
        let call = if thrown.is_empty() {
            Call::Keep
        } else {
            Call::Throw(thrown)
        };
        self.call(model, hand, &call);
    }

    /// Takes a mulligan, or marks the card under the cursor where single cards are replaced.
    pub fn throw(&mut self, model: &Model) {
        let Some((hand, advice)) = self.hand(model).zip(policy(model)) else {
            return;
        };
        if !advice.replaces() {
            return self.call(model, hand, &Call::Mulligan);
        }
        let pile = model.deck().size() as usize - hand.hand.len();
        if self.call_on(&hand).is_none()
            && !self.thrown.remove(&self.cursor)
            && self.thrown.len() < pile
        {
            self.thrown.insert(self.cursor);
        }
    }

    fn call(&mut self, model: &Model, hand: Verdict, call: &Call) {
        if let Some(advice) = policy(model).filter(|_| self.call_on(&hand).is_none()) {
            self.calls.push(Graded {
                hand: write_hand(model.deck(), &hand.hand),
                right: verdict_in_words(model.deck(), advice, &hand),
                cost: advice.cost_of(call, &hand),
            });
            self.answered = Some(hand);
        }
    }
}
