//! The open match and its win split, which the Game pane and the designer's views share.

use crate::app::jobs::{Lane, Planner, Reported};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, Rules, Seat};
use crate::lab::duel::{self, Bot, Match, USUAL_GAMES, WinRate};
use crate::report;
use crate::syntax::Problem;

pub const SPLIT: Lane<Reported<Split>> = Lane::slow("split");

#[derive(Clone, Debug)]
pub struct Split {
    pub rate: WinRate,
    pub names: [String; 2],
    pub rules: Rules,
    pub warnings: Vec<String>,
}

/// A match as the inputs of a job.
#[derive(Clone, Hash)]
pub struct Pairing {
    pub decks: [Snapshot; 2],
    pub bots: [Bot; 2],
    pub seed: u64,
}

impl Pairing {
    pub fn new(model: &Model, decks: [Snapshot; 2], bots: [Bot; 2]) -> Self {
        let seed = model.seed;
        Self { decks, bots, seed }
    }

    pub fn open(model: &Model) -> Option<Self> {
        let decks = [model.deck().clone(), model.opponent()?.clone()];
        Some(Self::new(model, decks, model.bots))
    }

    /// The match of the watched game, and that game's index. Deck A goes first in the even ones.
    pub fn watched(model: &Model) -> Option<(Self, u64)> {
        Some(match &model.replay {
            Some(replay) => (
                Self::new(model, replay.decks.clone(), replay.bots),
                replay.index,
            ),
            None => (Self::open(model)?, u64::from(model.seat == Seat::Second)),
        })
    }

    pub fn decks(&self) -> [&Deck; 2] {
        [&self.decks[0], &self.decks[1]]
    }

    /// Rules are turned on deck A alone, which is no cause for a warning.
    pub fn duel(&self) -> Result<Match, Problem> {
        let [a, b] = self.decks();
        duel::pair(a, &under_rules_of(a, b), self.bots)
    }
}

/// A deck of another game, or one that the rules do not suit, is left for the match to speak of.
pub fn under_rules_of(a: &Deck, b: &Deck) -> Deck {
    match b.under_rules(&a.rules) {
        Ok(deck) if a.game.name == b.game.name => deck,
        _ => b.clone(),
    }
}

/// The documents of the open match.
pub fn documents(model: &Model) -> Vec<usize> {
    let opponent = model.workspace.document().opponent;
    std::iter::once(model.workspace.open)
        .chain(opponent)
        .collect()
}

pub fn plan(model: &Model, planner: &mut Planner) {
    let Some(pairing) = Pairing::open(model) else {
        return;
    };
    planner.want(SPLIT, pairing, |pairing, progress, partial| {
        let (duel, seed) = (pairing.duel()?, pairing.seed);
        let reported = |rate: &WinRate| {
            let split = Split {
                rate: *rate,
                names: duel.names().map(str::to_owned),
                rules: pairing.decks[0].rules.clone(),
                warnings: duel.warnings.clone(),
            };
            Reported::new(
                split,
                report::duel::duel(pairing.decks(), &duel, seed, rate),
            )
        };
        let games = duel.affordable_games(USUAL_GAMES);
        let rate = duel::win_rate(&duel, seed, games, progress, &mut |rate| {
            partial(&reported(rate))
        })?;
        Ok(reported(&duel::checked(&duel, seed, rate, progress)?))
    });
}
