//! From a figure to a game behind it.

use super::game::GamePane;
use super::split;
use crate::app::App;
use crate::app::action::Pane;
use crate::app::dialogs::{self, Item, Picker};
use crate::app::jobs::Planner;
use crate::app::results::lanes;
use crate::app::snapshot::Snapshot;
use crate::lab::duel::{Bot, USUAL_GAMES, Wanted, find_games};

/// The games that a figure is made of.
#[derive(Clone, Debug)]
pub struct Behind {
    pub decks: [Snapshot; 2],
    pub bots: [Bot; 2],
    /// What sets them apart from the open match, such as `ratio = 2`.
    pub label: Option<String>,
    /// A kind of game to offer before the usual ones.
    pub special: Option<Wanted>,
}

/// A game that has been found, for the Game pane.
#[derive(Clone, Debug)]
pub struct Staged {
    pub decks: [Snapshot; 2],
    pub bots: [Bot; 2],
    pub index: u64,
    pub label: String,
    /// Where the figure stands, which `Esc` goes back to.
    pub from: Pane,
}

/// A game that is being looked for; its index is not yet known.
pub type Search = (Staged, Wanted);

pub fn choose(app: &mut App, behind: Behind) {
    let duel = match split::match_of(&behind.decks, behind.bots) {
        Ok(duel) => duel,
        Err(problem) => return app.fail(&problem),
    };
    let item = |wanted: Wanted| {
        let words = wanted.words(&duel);
        let label = behind
            .label
            .iter()
            .cloned()
            .chain([words.clone()])
            .collect::<Vec<_>>()
            .join(", ");
        let staged = Staged {
            decks: behind.decks.clone(),
            bots: behind.bots,
            index: 0,
            label,
            from: app.focus,
        };
        Item::new(words, "", move |app| {
            app.results.replay.state.forget();
            app.panes.search = Some((staged.clone(), wanted));
        })
    };
    let items = behind
        .special
        .into_iter()
        .chain(Wanted::usual())
        .map(item)
        .collect();
    dialogs::pick(
        app,
        Picker::new(format!("Watch {}", duel.names().join(" against ")), items),
    );
}

pub fn plan(app: &App, planner: &mut Planner) {
    let Some((staged, wanted)) = &app.panes.search else {
        return;
    };
    planner.want(
        lanes::replay(),
        (
            staged.decks.clone(),
            staged.bots,
            app.panes.game.seed,
            *wanted,
        ),
        |(decks, bots, seed, wanted), progress, _| {
            let duel = split::match_of(decks, *bots)?;
            let found = find_games(
                &duel,
                *seed,
                duel.affordable_games(USUAL_GAMES),
                &[*wanted],
                progress,
            )?;
            Ok(found
                .into_iter()
                .flatten()
                .next()
                .map(|replay| replay.index))
        },
    );
}

pub fn after_answer(app: &mut App) {
    let Some(answer) = app.results.replay.take() else {
        return;
    };
    match (answer, app.panes.search.take()) {
        (Ok(Some(index)), Some((staged, _))) => {
            (app.panes.game.staged, app.panes.game.moment) =
                (Some(Staged { index, ..staged }), GamePane::START);
            app.focus_on(Pane::Game);
        }
        (Ok(None), Some((staged, _))) => app.say(format!(
            "No game of the run is one of these: {}.",
            staged.label
        )),
        (Err(problem), _) => app.fail(&problem),
        (Ok(_), None) => {}
    }
}
