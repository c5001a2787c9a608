//! Taking in a deck that has been read, with its unsaved edits from an earlier run.

use super::{keep_drafts, pasting, paths, watching};
use crate::app::action::Action;
use crate::app::message::{Arrival, Effect, Read, Role, Target, Write};
use crate::app::results::Results;
use crate::app::{App, dialogs, input, panes};
use crate::deck::Links;
use crate::store::recovery::Found;
use crate::store::{Origin, bundled};

pub fn arrive(app: &mut App, role: Role, arrival: &Arrival) {
    if let Role::NewerList(document) = role {
        return watching::newer_list(app, document, &arrival.opened);
    }
    // A form holds positions in the open deck, which is about to change.
    if role.changes_open_deck() || !arrival.drafts.is_empty() {
        input::close_dialog(app);
    }
    match role {
        Role::Relink { document, cause } => {
            return watching::relink(app, document, &arrival.opened, cause);
        }
        Role::Pasted if pasting::update_open_deck(app, &arrival.opened.loaded) => return,
        _ => {}
    }
    let (known_files, known_documents) = (app.workspace.files.len(), app.workspace.documents.len());
    let document = app.workspace.adopt(&arrival.opened);
    arrival
        .drafted
        .iter()
        .for_each(|drafted| app.workspace.learn_links(document, drafted));
    take_role(app, role, document);
    if document >= known_documents && document == app.workspace.open {
        pasting::describe_import(app);
        if let Some(deck) = &arrival.saved_as {
            let (path, key) = (app.shown_path(deck), app.key(Action::Open));
            app.warn(format!(
                "This is the bare list. Your tags and questions are in {path}: {key} opens it."
            ));
        }
    }
    let own_file = app.workspace.documents[document].file;
    let drafts = arrival
        .drafts
        .iter()
        .map(|(origin, found)| (app.workspace.find_file(origin).unwrap_or(own_file), found));
    let drafts: Vec<_> = drafts.filter(|(file, _)| *file >= known_files).collect();
    recover(app, &drafts);
}

/// Puts an open document to a use.
pub fn take_role(app: &mut App, role: Role, document: usize) {
    match role {
        Role::Edit | Role::Pasted | Role::Relink { .. } | Role::NewerList(_) => show(app, document),
        Role::OpponentOf(player) => app.workspace.documents[player].opponent = Some(document),
        Role::NewOpponentOf(player) => {
            if player == app.workspace.open {
                dialogs::decks::record_opponent(app, document);
                paths::forget_opponent_path(app, player);
            }
            app.workspace.documents[player].opponent = Some(document);
        }
        Role::Compare => panes::odds::compare_with(app, Some(document)),
        Role::Field => panes::meta::add(app, document),
    }
}

/// Puts a document on the screen. The one that was there stays open, edits and all.
pub fn show(app: &mut App, document: usize) {
    let before = app.workspace.document().deck.game.id.clone();
    app.workspace.document_mut().turn = Some(app.turn);
    app.workspace.open = document;
    if before != app.deck().game.id {
        app.turn = app
            .workspace
            .document()
            .turn
            .or(app.deck().game.starter.turn)
            .unwrap_or(1);
    }
    app.panes.start_on_another_deck();
    let pool = std::mem::take(&mut app.results.pool);
    app.results.states().for_each(|state| state.forget());
    app.results = Results {
        pool,
        ..Results::default()
    };
}

/// Brings back the edits to a deck and its linked files as one step, since each may need the others.
fn recover(app: &mut App, drafts: &[(usize, &Found)]) {
    let texts = drafts
        .iter()
        .map(|(file, found)| (*file, found.draft.text.as_str().into()))
        .collect();
    match (
        app.workspace.replace("recovered edits", texts, None),
        drafts,
    ) {
        (Ok(_), _) => drafts
            .iter()
            .for_each(|&(file, found)| take_over(app, file, found)),
        (Err(problem), [(_, found)]) => {
            app.warn(format!(
                "The unsaved edits in {} no longer read: {}",
                app.shown_path(&found.path),
                problem.cause
            ));
        }
        (Err(_), _) => drafts.chunks(1).for_each(|draft| recover(app, draft)),
    }
}

fn take_over(app: &mut App, file: usize, found: &Found) {
    let state = &mut app.workspace.files[file];
    if state.origin == Origin::Nowhere {
        app.warn(format!(
            "Recovered a deck that has no file. {} saves it.",
            app.key(Action::Save)
        ));
    } else if state.is_edited() {
        state.contested =
            (*state.saved != found.draft.base).then(|| found.draft.base.as_str().into());
        let (name, contested) = (
            state
                .contents
                .label
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .to_owned(),
            state.contested.is_some(),
        );
        let from = if found.still_running {
            " from a decklab that is still running"
        } else {
            ""
        };
        app.warn(format!(
            "Recovered unsaved edits to {name}{from}. {} drops them.",
            app.key(Action::Undo)
        ));
        if contested {
            app.warn("The file has changed since they were made, so saving will ask first.");
        }
    }
    if found.still_running {
        app.disk.borrowed.push((file, found.clone()));
    } else {
        keep_drafts(app);
        app.effects
            .push(Effect::Write(Write::Discard(found.clone())));
    }
}

/// Opens the deck that `opponent` names, whenever that value changes.
pub fn look_up_opponent(app: &mut App) {
    let (open, named) = (app.workspace.open, app.deck().opponent.clone());
    let document = app.workspace.document_mut();
    if std::mem::replace(&mut document.opponent_named, named.clone()) == named {
        return;
    }
    document.opponent = None;
    let Some(name) = named else { return };
    let target = match bundled::deck(&name) {
        Some((name, _)) if matches!(app.workspace.origin(open), Origin::File(_)) => {
            Target::PathOrBundled(
                app.workspace.origin(open).resolve(&format!("{name}.toml")),
                name,
            )
        }
        Some((name, _)) => Target::Bundled(name),
        None if Links::is_path(&name) => Target::Path(app.workspace.origin(open).resolve(&name)),
        None => Target::Path(app.workspace.origin(open).resolve(&format!("{name}.toml"))),
    };
    app.effects
        .push(Effect::Read(Read::Open(target, Role::OpponentOf(open))));
}

/// Opens `document` against `opponent`, without writing that to its file.
pub fn show_match(app: &mut App, document: usize, opponent: usize) {
    if document != app.workspace.open {
        show(app, document);
    }
    let document = app.workspace.document_mut();
    (document.opponent, document.opponent_named) = (Some(opponent), document.deck.opponent.clone());
}

pub fn swap_decks(app: &mut App) {
    match app.workspace.document().opponent {
        Some(opponent) => {
            show_match(app, opponent, app.workspace.open);
            app.panes.game.bots.reverse();
        }
        None => app.say(format!(
            "There is no opponent; {} chooses one.",
            app.key(Action::Opponent)
        )),
    }
}
