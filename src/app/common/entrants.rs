//! A field of decks as the inputs of a job.

use super::split::under_rules_of;
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, Source, Text};
use crate::lab::design::{self, Field, Plan, with_card_set};
use crate::lab::duel::Bot;
use crate::syntax::Problem;

#[derive(Hash)]
pub struct Entrants {
    pub decks: Vec<Snapshot>,
    pub bots: [Bot; 2],
    seed: u64,
    card_sets: Vec<Option<Text>>,
}

impl Entrants {
    pub fn new(model: &Model, documents: &[usize], bots: [Bot; 2]) -> Self {
        let deck = |&document: &usize| model.workspace.documents[document].deck.clone();
        let (decks, seed) = (documents.iter().map(deck).collect(), model.seed);
        let card_set = |&document: &usize| model.workspace.source(document).card_set;
        let card_sets = documents.iter().map(card_set).collect();
        Self {
            decks,
            bots,
            seed,
            card_sets,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.decks.iter().map(|deck| deck.name.clone()).collect()
    }

    /// The field, and how many games its matches can afford.
    pub fn field(&self) -> Result<(Field, Plan), Problem> {
        self.field_of(
            self.decks
                .iter()
                .map(|deck| under_rules_of(&self.decks[0], deck))
                .collect(),
        )
    }

    /// The same, where each deck lists the rest of its card set at no copies.
    pub fn field_with_card_sets(&self) -> Result<(Field, Plan), Problem> {
        let mut decks = Vec::new();
        for (deck, card_set) in self.decks.iter().zip(self.card_sets.clone()) {
            let source = Source {
                card_set,
                ..Source::default()
            };
            decks.push(with_card_set(
                under_rules_of(&self.decks[0], deck),
                &source,
            )?);
        }
        self.field_of(decks)
    }

    fn field_of(&self, decks: Vec<Deck>) -> Result<(Field, Plan), Problem> {
        let (field, bots, seed) = (Field::of_any(decks)?, self.bots, self.seed);
        let mut games = design::USUAL_GAMES;
        for other in 1..field.decks.len() {
            let duel = field.duel([0, other], bots)?;
            games = games.min(duel.affordable_games(design::USUAL_GAMES));
        }
        Ok((field, Plan { bots, seed, games }))
    }
}
