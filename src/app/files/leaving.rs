//! Quitting without losing anything.

use std::path::Path;

use super::saving::{put_off, save, save_others};
use super::{Leaving, keep_drafts};
use crate::app::App;
use crate::app::action::Action;
use crate::app::dialogs::{self, Confirm, Dialog, then};
use crate::app::message::Effect;

pub fn quit(app: &mut App) {
    if put_off(app, Action::Quit) {
        return;
    }
    let edited =
        (0..app.workspace.documents.len()).filter(|&document| app.workspace.is_edited(document));
    let decks = edited.map(|document| app.workspace.documents[document].deck.name.clone());
    let names: Vec<String> = decks
        .chain(strays(app).map(|path| app.shown_path(path)))
        .collect();
    if names.is_empty() {
        return leave(app);
    }
    let question = format!("There are unsaved edits to {}.", names.join(", "));
    let mut answers = vec![
        ('s', "save and quit", then(save_the_rest_and_quit)),
        ('k', "quit, keep them for next time", then(leave)),
        (
            'd',
            "discard them",
            then(|app| {
                app.disk.leaving = Leaving::WithoutSaving;
                leave(app);
            }),
        ),
    ];
    // Edits come back when their file is opened, so not those to one that is gone.
    let can_keep = !app.disk.unprotected
        && app
            .workspace
            .files
            .iter()
            .all(|file| file.deleted.is_none());
    answers.retain(|(key, ..)| *key != 'k' || can_keep);
    dialogs::open(app, Dialog::Confirm(Confirm { question, answers }));
}

/// Edited card sets and files of rules that no open deck names any more.
fn strays(app: &App) -> impl Iterator<Item = &Path> {
    let is_named = |file: usize| {
        app.workspace
            .documents
            .iter()
            .any(|document| document.files().any(|own| own == file))
    };
    let files = app.workspace.files.iter().enumerate();
    files
        .filter(move |(index, file)| file.is_edited() && !is_named(*index))
        .filter_map(|(_, file)| file.own_path())
}

pub(super) fn save_the_rest_and_quit(app: &mut App) {
    let open_first = std::iter::once(app.workspace.open).chain(0..app.workspace.documents.len());
    let Some(document) = open_first
        .into_iter()
        .find(|&document| app.workspace.is_edited(document))
    else {
        let Some(stray) = strays(app).next().map(Path::to_owned) else {
            return leave(app);
        };
        app.disk.leaving = Leaving::OnceSaved;
        return save_others(app, &stray, None);
    };
    if document != app.workspace.open {
        super::opening::show(app, document);
    }
    app.disk.leaving = Leaving::OnceSaved;
    save(app);
}

/// Cancelling a dialog on the way out means staying.
pub fn stay(app: &mut App) {
    app.disk.leaving = Leaving::No;
}

fn leave(app: &mut App) {
    keep_drafts(app);
    app.effects.push(Effect::Quit);
}
