//! Which game the Game pane shows, and the jobs about it.

use std::ops::Deref;

use crate::app::common::split::{self, Pairing};
use crate::app::jobs::{Lane, Planner, key_of};
use crate::app::model::{Model, Topic};
use crate::app::snapshot::Snapshot;
use crate::game::kept::{Kept, Mode};
use crate::game::script::Script;
use crate::game::solitaire::USUAL_TURNS;
use crate::game::view::{Moment, Watched};
use crate::lab::seat::{self, Advice, Review};
use crate::report::{self, Report};

pub const GAME: Lane<Shown> = Lane::quick("game");
pub const COACH: Lane<Advice> = Lane::slow("coach");
pub const REVIEW: Lane<Review> = Lane::slow("review");

#[derive(Clone, Debug)]
pub struct Shown {
    watched: Watched,
    /// The key of the game and the moment that it answers.
    inputs: u64,
}

impl Deref for Shown {
    type Target = Watched;

    fn deref(&self) -> &Watched {
        &self.watched
    }
}

/// The game of the open decks, or of the replay, with no move made by hand.
pub fn live(model: &Model) -> Kept<Snapshot> {
    let (seed, script) = (model.seed, Script::default());
    if let Some((Pairing { decks, bots, .. }, index)) = Pairing::watched(model) {
        let [deck, opponent] = decks;
        let mode = Mode::Duel { opponent, bots };
        return Kept {
            deck,
            mode,
            seed,
            index,
            script,
        };
    }
    let (deck, setting) = (model.deck().clone(), model.setting());
    let question = match model.topic {
        Topic::Question(question) => deck.questions.get(question),
        _ => None,
    };
    // A question with a mistake is the Odds pane's to report.
    let toward = question.filter(|asked| setting.check(&deck, &asked.ask).is_ok());
    let mode = Mode::Solitaire {
        seat: toward.and_then(|asked| asked.seat).unwrap_or(model.seat),
        toward: toward.cloned(),
        turn: model.turn,
        last_turn: USUAL_TURNS,
    };
    Kept {
        deck,
        mode,
        seed,
        index: 0,
        script,
    }
}

pub fn game(model: &Model) -> Kept<Snapshot> {
    model.sitting().cloned().unwrap_or_else(|| live(model))
}

pub fn decks(model: &Model) -> Vec<&Snapshot> {
    match (&model.replay, &model.sitting) {
        (Some(replay), _) => replay.decks.iter().collect(),
        (_, Some(kept)) => kept.decks().collect(),
        _ => std::iter::once(model.deck())
            .chain(model.opponent())
            .collect(),
    }
}

/// The game's answer, once it has caught up with every key so far.
pub fn current(model: &Model, moment: Moment) -> Option<&Watched> {
    let shown = model.slot(GAME).latest()?;
    (shown.inputs == key_of(&(game(model), moment))).then_some(shown)
}

pub fn plan(model: &Model, planner: &mut Planner, moment: Moment, is_coached: bool) {
    planner.want(GAME, (game(model), moment), |inputs, progress, _| {
        Ok(Shown {
            watched: seat::watch(&inputs.0, inputs.1, progress)?,
            inputs: key_of(inputs),
        })
    });
    let (Some(kept), Some(watched)) = (model.sitting(), model.slot(GAME).latest()) else {
        return;
    };
    if is_coached && kept.script.is_seated {
        planner.want(COACH, kept.clone(), |kept, progress, partial| {
            seat::advise(kept, progress, partial)
        });
    }
    if is_reviewed(model, watched) {
        planner.want(REVIEW, kept.clone(), |kept, progress, _| {
            seat::review(kept, progress)
        });
    }
}

/// Whether the end of a game with moves by hand is on the screen.
pub fn is_reviewed(model: &Model, watched: &Watched) -> bool {
    let has_own = |kept: &Kept<_>| kept.script.has_moves_by_hand();
    watched.shows_the_end() && model.sitting().is_some_and(has_own)
}

/// The game as far as it is shown.
pub fn report(model: &Model, watched: &Watched) -> Option<Report> {
    let mut game = game(model);
    let deck = game.deck.clone();
    if let Mode::Duel { opponent, .. } = &mut game.mode {
        *opponent = Snapshot::new(split::under_rules_of(&deck, opponent));
    }
    let mut report = report::play::game(&game.borrowed(), watched).ok()?;
    if let Some(review) = model
        .slot(REVIEW)
        .fresh()
        .filter(|_| is_reviewed(model, watched))
    {
        report::play::add_review(&mut report, &deck, review);
    }
    Some(report)
}
