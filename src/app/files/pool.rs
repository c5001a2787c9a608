//! Getting a card pool, and laying it over the decks of its game.

use std::sync::Arc;

use super::state::PoolSource;
use crate::app::command::Command;
use crate::app::jobs::{POOL, Planner};
use crate::app::message::{Effect, Read};
use crate::app::model::Model;
use crate::app::widgets::{Field, Form};
use crate::deck::Pool;
use crate::store::pools;
use crate::syntax::plural;

pub fn start(model: &mut Model, source: PoolSource) {
    model.results.clear(POOL);
    model.disk.pool = Some(source);
}

pub fn fetch(model: &mut Model) {
    let game = model.deck().game.clone();
    match &game.pool {
        _ if model.slot(POOL).progress().is_some() => model.say("The card pool is on its way."),
        Some(pool) => {
            model.say(format!(
                "Fetching the {pool} card pool. Keep working meanwhile."
            ));
            start(model, PoolSource::Download(pool.clone()));
        }
        None => model.say(format!(
            "{} has no card pool. Tags set by hand do the same work.",
            game.name
        )),
    }
}

pub fn ask_for_file() -> Command {
    let field = Field::new("file", "").hint(format!("A download from {}", pools::source_names()));
    Command::open(Form::new("Add a card pool", vec![field], |model, form| {
        Ok(Command::AddPool(model.typed_path(form.required("file")?)))
    }))
}

pub fn plan(model: &Model, planner: &mut Planner) {
    let Some(source) = model.disk.pool.clone() else {
        return;
    };
    planner.want(POOL, source, |source, progress, _| {
        let stored = match source {
            PoolSource::Download(game) => pools::fetch(game, progress)?,
            PoolSource::File(path) => pools::add(path, progress)?,
        };
        Ok(stored.catalog.game.to_string())
    });
}

pub fn after_answer(model: &mut Model) {
    let slot = model.results.slot(POOL);
    if model.disk.pool.take_if(|_| slot.is_finished()).is_none() {
        return;
    }
    if let Some(game) = slot.latest().cloned() {
        model.notice = None;
        model.say(format!("The {game} card pool is ready."));
        for document in &mut model.workspace.documents {
            document.pool_named.take_if(|named| *named == game);
        }
    } else if let Some(problem) = slot.problem().cloned() {
        model.fail(&problem);
    }
}

/// Asks for the pool of each deck whose game has changed, or whose pool has.
pub fn look_up(model: &mut Model) {
    for (document, open) in model.workspace.documents.iter_mut().enumerate() {
        if open.pool_named != open.deck.game.pool {
            open.pool_named.clone_from(&open.deck.game.pool);
            let game = open.deck.game.clone();
            model
                .effects
                .push(Effect::Read(Read::Pool { document, game }));
        }
    }
}

pub fn found(model: &mut Model, document: usize, pool: Option<Arc<dyn Pool>>) {
    let is_in_sight = pool.is_some() && document == model.workspace.open;
    model.workspace.documents[document].set_pool(pool);
    model.greets |= is_in_sight && model.notice.is_some();
    if let Err(problem) = model.workspace.reread(document) {
        model.fail(&problem);
    } else if is_in_sight && let untyped @ 1.. = model.deck().untyped() {
        model.warn(format!("It does not know {}.", plural(untyped, "card")));
    }
}
