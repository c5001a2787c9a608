//! Taking in a deck that has been read, with its unsaved edits from an earlier run.

use super::{drafts, pasting, paths, watching};
use crate::app::action::{Action, Pane};
use crate::app::message::{Arrival, Effect, Read, Role, Target, Write};
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::deck::{Links, has_sheet_ending};
use crate::store::recovery::Found;
use crate::store::{Loaded, Origin, bundled};

pub fn start(model: &mut Model, deck: &Arrival, opponent: Option<&Arrival>) {
    arrive(model, Role::Edit, deck);
    model.turn = model.deck().game.starter.turn.unwrap_or(1);
    if let Some(opponent) = opponent {
        model.show_match(model.workspace.open, None);
        arrive(model, Role::OpponentOf(model.workspace.open), opponent);
    }
}

/// Gives the deck's document, unless it only changed one that was open.
pub fn arrive(model: &mut Model, role: Role, arrival: &Arrival) -> Option<usize> {
    let loaded = &arrival.opened.loaded;
    if let Role::Relink { document, cause } = role {
        watching::relink(model, document, &arrival.opened, cause);
        return None;
    }
    if role == Role::Pasted && loaded.kept.is_none() && pasting::update_open_deck(model, loaded) {
        return None;
    }
    let known_files = model.workspace.files.len();
    let known_documents = model.workspace.documents.len();
    let document = model.workspace.adopt(&arrival.opened);
    if let Some(drafted) = &arrival.drafted {
        model.workspace.learn_links(document, drafted);
    }
    take_role(model, role, document);
    if let (Some(game), Role::Edit | Role::Pasted) = (&loaded.kept, role) {
        model.sitting = Some(game.map(|deck| Snapshot::new(deck.clone())));
        model.focus_on(Pane::Game);
    }
    if document >= known_documents && document == model.workspace.open {
        pasting::describe_import(model);
        if let Some(sheet) = loaded
            .deck
            .card_set
            .as_ref()
            .filter(|set| has_sheet_ending(set))
        {
            let (game, save) = (&loaded.deck.game.name, model.key(Action::Save));
            model.say(format!(
                "The cards are those of {sheet}, by the rules of {game}."
            ));
            model.say(format!(
                "It reloads when saved elsewhere, and {save} writes your changes to it."
            ));
        }
        if let Some(deck) = &arrival.saved_as {
            let (path, key) = (model.shown_path(deck), model.key(Action::Open));
            model.warn(format!(
                "This is the bare list. Your tags and questions are in {path}: {key} opens it."
            ));
        }
    }
    let own_file = model.workspace.documents[document].file;
    let mut drafts = Vec::new();
    for (origin, found) in &arrival.drafts {
        let file = model.workspace.find_file(origin).unwrap_or(own_file);
        drafts.extend((file >= known_files).then_some((file, found)));
    }
    recover(model, &drafts);
    if own_file >= known_files {
        catch_up_with_list(model, document, loaded);
    }
    Some(document)
}

/// Puts an open document to a use.
pub fn take_role(model: &mut Model, role: Role, document: usize) {
    match role {
        Role::Edit | Role::Pasted | Role::Relink { .. } | Role::NewerList(_) => {
            model.show(document)
        }
        Role::NewOpponentOf(player) if player == model.workspace.open => {
            record_opponent(model, document);
            paths::forget_opponent_path(model, player);
            model.show_match(player, Some(document));
        }
        Role::OpponentOf(player) | Role::NewOpponentOf(player) => {
            model.workspace.documents[player].opponent = Some(document)
        }
        Role::Compare | Role::Field => {}
    }
}

/// Writes the choice to a deck that has a file of its own, so that it is there next time.
fn record_opponent(model: &mut Model, opponent: usize) {
    let workspace = &model.workspace;
    let name = match (workspace.file().own_path(), workspace.origin(opponent)) {
        (Some(own), Origin::File(path)) => paths::relative_to(own, path),
        (Some(_), Origin::Bundled(name)) => (*name).to_owned(),
        _ => return,
    };
    model.edit(workspace.open, "opponent", |edit| {
        edit.set_text("opponent", Some(&name))
    });
}

/// Brings back the edits to a deck and its linked files as one step, since each may need the others.
fn recover(model: &mut Model, drafts: &[(usize, &Found)]) {
    let texts = drafts
        .iter()
        .map(|(file, found)| (*file, found.draft.text.as_str().into()));
    let outcome = model
        .workspace
        .replace("recovered edits", texts.collect(), None);
    for &(file, found) in drafts {
        match &outcome {
            Ok(_) => take_over(model, file, found),
            Err(_) if drafts.len() > 1 => recover(model, &[(file, found)]),
            Err(problem) => {
                let (path, why) = (model.shown_path(&found.path), &problem.cause);
                model.warn(format!("The unsaved edits in {path} no longer read: {why}"));
            }
        }
    }
}

fn take_over(model: &mut Model, file: usize, found: &Found) {
    let (save, undo) = (model.key(Action::Save), model.key(Action::Undo));
    let (state, base) = (&mut model.workspace.files[file], found.draft.base.as_str());
    if state.origin == Origin::Nowhere {
        model.warn(format!(
            "Recovered a deck that has no file. {save} saves it."
        ));
    } else if state.is_edited() {
        state.contested = (*state.saved != *base).then(|| base.into());
        let will_ask = state.contested.is_some() && !state.is_list;
        let name = state.contents.label.rsplit('/').next().unwrap_or_default();
        let from = if found.still_running {
            " from a decklab that is still running"
        } else {
            ""
        };
        let recovered = format!("Recovered unsaved edits to {name}{from}. {undo} drops them.");
        model.warn(recovered);
        if will_ask {
            model.warn("The file has changed since they were made, so saving will ask first.");
        }
    }
    if found.still_running {
        model.disk.borrowed.push((file, found.clone()));
    } else {
        drafts::keep(model);
        model
            .effects
            .push(Effect::Write(Write::Discard(found.clone())));
    }
}

/// Edits that were made to an older list must not hide the newer one. It is taken as a paste
/// would be, which keeps the tags and questions.
fn catch_up_with_list(model: &mut Model, document: usize, list: &Loaded) {
    let file = model.workspace.documents[document].file;
    let state = &model.workspace.files[file];
    if !state.is_list || state.contested.is_none() {
        return;
    }
    model.warn("The list has changed since they were made.");
    if document == model.workspace.open && pasting::update_open_deck(model, list) {
        model.workspace.files[file].contested = None;
    } else {
        let undo = model.key(Action::Undo);
        model.warn(format!(
            "This is the older list with your edits; {undo} shows the newer one."
        ));
    }
}

/// Opens the deck that `opponent` names, whenever that value changes.
pub fn look_up_opponent(model: &mut Model) {
    let (open, named) = (model.workspace.open, model.deck().opponent.clone());
    if model.workspace.document().opponent_named == named {
        return;
    }
    model.show_match(open, None);
    let Some(name) = named else { return };
    let origin = model.workspace.origin(open);
    let beside = |name: &str| origin.resolve(&format!("{name}.toml"));
    let target = match (bundled::deck(&name), origin) {
        (Some((name, _)), Origin::File(_)) => Target::PathOrBundled(beside(name), name),
        (Some((name, _)), _) => Target::Bundled(name),
        (None, _) if Links::is_path(&name) => Target::Path(origin.resolve(&name)),
        (None, _) => Target::Path(beside(&name)),
    };
    let read = Read::Open(target, Role::OpponentOf(open));
    model.effects.push(Effect::Read(read));
}

pub fn swap_decks(model: &mut Model) {
    let Some(opponent) = model.workspace.document().opponent else {
        let key = model.key(Action::Opponent);
        return model.say(format!("There is no opponent; {key} chooses one."));
    };
    model.show_match(opponent, Some(model.workspace.open));
    model.bots.reverse();
}
