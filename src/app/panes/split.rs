//! The open match and its win split, which the Game pane and the designer's views share.

use crate::app::App;
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, Rules};
use crate::lab::duel::{self, Bot, Match, USUAL_GAMES, WinRate};
use crate::report;
use crate::syntax::Problem;

#[derive(Clone, Debug)]
pub struct Split {
    pub rate: WinRate,
    pub names: [String; 2],
    pub rules: Rules,
    pub warnings: Vec<String>,
}

/// The match between two decks. Rules are turned on deck A alone, which is no cause for a warning.
pub fn match_of([a, b]: &[Snapshot; 2], bots: [Bot; 2]) -> Result<Match, Problem> {
    Match::new(a, &under_rules_of(a, b), bots)
}

/// A deck of another game, or one that the rules do not suit, is left for the match to speak of.
pub fn under_rules_of(a: &Deck, b: &Deck) -> Deck {
    b.under_rules(&a.rules)
        .ok()
        .filter(|_| a.game.name == b.game.name)
        .unwrap_or_else(|| b.clone())
}

/// A match as the inputs of a job: its decks, its bots and the seed.
pub type MatchInputs = ([Snapshot; 2], [Bot; 2], u64);

pub fn open_match(app: &App) -> Option<MatchInputs> {
    Some((
        [app.deck().clone(), app.opponent()?.clone()],
        app.panes.game.bots,
        app.panes.game.seed,
    ))
}

pub fn plan(app: &App, planner: &mut Planner) {
    let Some(inputs) = open_match(app) else {
        return;
    };
    planner.want(
        lanes::split(),
        inputs,
        |(decks, bots, seed), progress, partial| {
            let duel = match_of(decks, *bots)?;
            let reported = |rate: &WinRate| {
                let split = Split {
                    rate: *rate,
                    names: duel.names().map(str::to_owned),
                    rules: decks[0].rules.clone(),
                    warnings: duel.warnings.clone(),
                };
                Reported::new(
                    split,
                    report::duel::duel([&decks[0], &decks[1]], &duel, *seed, rate),
                )
            };
            Ok(reported(&duel::win_rate(
                &duel,
                *seed,
                duel.affordable_games(USUAL_GAMES),
                progress,
                &mut |rate| partial(&reported(rate)),
            )?))
        },
    );
}
