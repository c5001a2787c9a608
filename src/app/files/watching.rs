//! Files that change on the disk while they are open.

use std::path::{Path, PathBuf};

use super::pasting;
use crate::app::action::Action;
use crate::app::dialogs::Dialog;
use crate::app::message::{Effect, Read, Relinking, Role, Target, Write};
use crate::app::workspace::Opened;
use crate::app::{App, input};
use crate::deck::{Links, Text};
use crate::syntax::Problem;

pub fn plan(app: &mut App) {
    let paths = || app.workspace.files.iter().filter_map(|file| file.path());
    if !paths().eq(app.disk.watched.iter().map(PathBuf::as_path)) {
        app.disk.watched = paths().map(Path::to_owned).collect();
        app.effects.push(Effect::Watch(app.disk.watched.clone()));
    }
    if app.dialog.is_none() {
        std::mem::take(&mut app.disk.changed_meanwhile)
            .into_iter()
            .for_each(|file| read_again(app, file));
    }
}

pub fn touched(app: &mut App, path: &Path) {
    if let Some(file) = app
        .workspace
        .files
        .iter()
        .position(|file| file.path() == Some(path))
    {
        read_again(app, file);
    }
}

pub fn read_again(app: &mut App, file: usize) {
    let (state, document) = (&app.workspace.files[file], app.workspace.document_of(file));
    let Some(path) = state.path().map(Path::to_owned) else {
        return;
    };
    match document.filter(|_| state.is_list) {
        Some(_) if app.dialog.is_some() => app.disk.changed_meanwhile.push(file),
        Some(document) => {
            let game = app.workspace.documents[document].overlay.game.clone();
            app.effects.push(Effect::Read(Read::Open(
                Target::List { path, game },
                Role::NewerList(document),
            )))
        }
        None => app.effects.push(Effect::Write(Write::Reread {
            file,
            path,
            is_deck: document.is_some(),
        })),
    }
}

/// A list that has been tagged or edited here is updated as by a paste, which keeps that work.
pub fn newer_list(app: &mut App, document: usize, opened: &Opened) {
    let (file, text) = (
        app.workspace.documents[document].file,
        &opened.loaded.source.deck.text,
    );
    let state = &app.workspace.files[file];
    if !state.is_list || *text == state.saved {
        return;
    }
    let (is_edited, name) = (
        state.is_edited(),
        state
            .path()
            .map(|path| app.shown_path(path))
            .unwrap_or_default(),
    );
    input::close_dialog(app);
    if !is_edited {
        relink(app, document, opened, Relinking::FromDisk);
    } else if document == app.workspace.open && pasting::update_open_deck(app, &opened.loaded) {
        app.workspace.files[file].saved = text.clone();
    } else {
        app.warn(format!("{name} has changed on the disk. Your edits stay."));
    }
}

/// With nothing saved, all of the file counts as unsaved edits.
fn went_missing(app: &mut App, file: usize) {
    let state = &mut app.workspace.files[file];
    if state.deleted.is_none() {
        state.deleted = Some(std::mem::take(&mut state.saved));
        let name = app.workspace.files[file]
            .path()
            .map(|path| app.shown_path(path))
            .unwrap_or_default();
        app.warn(format!(
            "{name} is gone from the disk. {} writes it again.",
            app.key(Action::Save)
        ));
    }
}

pub fn reread(app: &mut App, file: usize, text: Option<Result<String, Problem>>) {
    let is_wanted = app
        .disk
        .reloading
        .take_if(|wanted| *wanted == file)
        .is_some();
    let Some(text) = text else {
        return went_missing(app, file);
    };
    let state = &mut app.workspace.files[file];
    if let Some(saved) = state.deleted.take() {
        state.saved = saved;
    }
    let state = &app.workspace.files[file];
    let text = match text {
        Ok(text) if is_wanted => return reload(app, file, text),
        Ok(text) if *text == *state.saved => return,
        // A reload would close the form, with all that has been typed in it.
        Ok(_) if matches!(app.dialog, Some(Dialog::Form(_))) => {
            return app.disk.changed_meanwhile.push(file);
        }
        Ok(text) => text,
        Err(problem) => return kept_as_it_was(app, &problem),
    };
    let name = state
        .path()
        .map(|path| app.shown_path(path))
        .unwrap_or_default();
    if *text == *state.contents.text {
        app.workspace.files[file].mark_saved(text.into());
    } else if state.is_edited() {
        app.warn(format!(
            "{name} has changed on the disk. Your edits stay, and saving will ask first."
        ));
    } else {
        reload(app, file, text);
    }
}

/// Takes the disk's text as one undo step.
fn reload(app: &mut App, file: usize, text: String) {
    input::close_dialog(app);
    let state = &app.workspace.files[file];
    let links = Links::of(&Text::new("", text.as_str()));
    match app.workspace.document_of(file) {
        Some(document) if links.is_ok() && links != Links::of(&state.contents) => {
            let target = Target::Text {
                text,
                origin: state.origin.clone(),
                create: false,
            };
            app.effects.push(Effect::Read(Read::Open(
                target,
                Role::Relink {
                    document,
                    cause: Relinking::FromDisk,
                },
            )));
        }
        _ => take_text(app, file, text.into(), Relinking::FromDisk),
    }
}

/// Gives a document a text that names another game or card set.
pub fn relink(app: &mut App, document: usize, opened: &Opened, cause: Relinking) {
    app.workspace.learn_links(document, opened);
    take_text(
        app,
        app.workspace.documents[document].file,
        opened.loaded.source.deck.text.clone(),
        cause,
    );
}

fn take_text(app: &mut App, file: usize, text: std::sync::Arc<str>, cause: Relinking) {
    let from_disk = cause == Relinking::FromDisk;
    let label = if from_disk {
        "reload from the disk"
    } else {
        "deck settings"
    };
    let overlay = &app.workspace.document().overlay;
    let overrides = (cause == Relinking::NewGame && overlay.game.is_some())
        .then(|| (None, overlay.rules.clone()));
    match app
        .workspace
        .replace(label, vec![(file, text.clone())], overrides)
    {
        Err(problem) => kept_as_it_was(app, &problem),
        Ok(_) if from_disk => {
            app.workspace.files[file].mark_saved(text);
            let name = app.workspace.files[file]
                .path()
                .map(|path| app.shown_path(path))
                .unwrap_or_default();
            app.notice = None;
            app.say(format!(
                "Reloaded {name}, which changed on the disk. {} takes that back.",
                app.key(Action::Undo)
            ));
        }
        Ok(_) => {}
    }
}

fn kept_as_it_was(app: &mut App, problem: &Problem) {
    app.notice = None;
    app.fail(problem);
    app.warn("The open deck stays as it was.");
}
