//! Getting a card pool, and laying it over the decks of its game.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::dialogs::{self, Field, Form};
use crate::app::jobs::Planner;
use crate::app::message::{Effect, Read};
use crate::app::results::lanes;
use crate::app::{App, panes};
use crate::deck::Pool;
use crate::store::pools;
use crate::syntax::plural;

#[derive(Clone, Debug, Hash)]
pub enum Wanted {
    Download(String),
    File(PathBuf),
}

fn start(app: &mut App, wanted: Wanted) {
    app.results.pool.state.forget();
    app.disk.pool = Some(wanted);
}

pub fn fetch(app: &mut App) {
    match app.deck().game.pool.clone() {
        _ if app.results.pool.progress().is_some() => app.say("The card pool is on its way."),
        Some(pool) => {
            app.say(format!(
                "Fetching the {pool} card pool. Keep working meanwhile."
            ));
            start(app, Wanted::Download(pool));
        }
        None => app.say(format!(
            "{} has no card pool. Tags set by hand do the same work.",
            app.deck().game.name
        )),
    }
}

pub fn ask_for_file(app: &mut App) {
    let field = Field::new("file", "")
        .hint("A download from Scryfall, MTGJSON, HearthstoneJSON, YGOPRODeck or ashes.live");
    dialogs::open_form(
        app,
        Form::new("Add a card pool", vec![field], |app, form| {
            start(app, Wanted::File(app.typed_path(form.required("file")?)));
            Ok(())
        }),
    );
}

pub fn plan(app: &App, planner: &mut Planner) {
    let Some(wanted) = app.disk.pool.clone() else {
        return;
    };
    planner.want(lanes::pool(), wanted, |wanted, progress, _| {
        let stored = match wanted {
            Wanted::Download(game) => pools::fetch(game, progress)?,
            Wanted::File(path) => pools::add(path, progress)?,
        };
        Ok(stored.catalog.game.to_string())
    });
}

pub fn after_answer(app: &mut App) {
    let Some(answer) = app.results.pool.take() else {
        return;
    };
    app.disk.pool = None;
    match answer {
        Ok(game) => {
            app.notice = None;
            app.say(format!("The {game} card pool is ready."));
            let served = app
                .workspace
                .documents
                .iter_mut()
                .filter(|document| document.pool_named.as_ref() == Some(&game));
            served.for_each(|document| document.pool_named = None);
        }
        Err(problem) => app.fail(&problem),
    }
}

/// Asks for the pool of each deck whose game has changed, or whose pool has.
pub fn look_up(app: &mut App) {
    for (index, document) in app.workspace.documents.iter_mut().enumerate() {
        if document.pool_named != document.deck.game.pool {
            document.pool_named.clone_from(&document.deck.game.pool);
            app.effects.push(Effect::Read(Read::Pool {
                document: index,
                game: document.deck.game.clone(),
            }));
        }
    }
}

pub fn found(app: &mut App, index: usize, pool: Option<Arc<dyn Pool>>) {
    let has_pool = pool.is_some();
    app.workspace.documents[index].set_pool(pool);
    if let Err(problem) = app.workspace.reread(index) {
        return app.fail(&problem);
    }
    let document = &app.workspace.documents[index];
    if let untyped @ 1.. = document.deck.untyped()
        && has_pool
        && index == app.workspace.open
    {
        app.warn(format!("It does not know {}.", plural(untyped, "card")));
    }
    panes::deck::settle(app);
}
