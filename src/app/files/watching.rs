//! Files that change on the disk while they are open.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pasting;
use crate::app::action::Action;
use crate::app::message::{Effect, Read, Relinking, Role, Target, Write};
use crate::app::model::Model;
use crate::app::workspace::Opened;
use crate::deck::{Links, Text};
use crate::syntax::Problem;

pub fn watch(model: &mut Model) {
    let paths = || model.workspace.files.iter().filter_map(|file| file.path());
    if !paths().eq(model.disk.watched.iter().map(PathBuf::as_path)) {
        model.disk.watched = paths().map(Path::to_owned).collect();
        model
            .effects
            .push(Effect::Watch(model.disk.watched.clone()));
    }
}

/// A reload would have closed the dialog, with all that had been typed in it.
pub fn read_put_off(model: &mut Model) {
    for file in std::mem::take(&mut model.disk.changed_meanwhile) {
        read_again(model, file);
    }
}

pub fn touched(model: &mut Model, path: &Path) {
    let mut files = model.workspace.files.iter();
    if let Some(file) = files.position(|file| file.path() == Some(path)) {
        read_again(model, file);
    }
}

pub fn read_again(model: &mut Model, file: usize) {
    let (state, document) = (
        &model.workspace.files[file],
        model.workspace.document_of(file),
    );
    let Some(path) = state.path().map(Path::to_owned) else {
        return;
    };
    let is_deck = document.is_some();
    model
        .effects
        .push(match document.filter(|_| state.is_list) {
            Some(document) => {
                let game = model.workspace.documents[document].overlay.game.clone();
                Effect::Read(Read::Open(
                    Target::List { path, game },
                    Role::NewerList(document),
                ))
            }
            None => Effect::Write(Write::Reread {
                file,
                path,
                is_deck,
            }),
        });
}

fn name_of(model: &Model, file: usize) -> String {
    let path = model.workspace.files[file].path();
    path.map(|path| model.shown_path(path)).unwrap_or_default()
}

/// A list that has been tagged or edited here is updated as by a paste, which keeps that work.
pub fn newer_list(model: &mut Model, document: usize, opened: &Opened, has_dialog: bool) {
    let (file, text) = (
        model.workspace.documents[document].file,
        &opened.loaded.source.deck.text,
    );
    let (state, name) = (&model.workspace.files[file], name_of(model, file));
    if !state.is_list || *text == state.saved {
        return;
    }
    if has_dialog {
        model.disk.changed_meanwhile.push(file);
    } else if !state.is_edited() {
        relink(model, document, opened, Relinking::FromDisk);
    } else if document == model.workspace.open && pasting::update_open_deck(model, &opened.loaded) {
        model.workspace.files[file].mark_saved(text.clone());
    } else {
        model.warn(format!("{name} has changed on the disk. Your edits stay."));
    }
}

/// `text` is `None` if the file is gone.
pub fn reread(
    model: &mut Model,
    file: usize,
    text: Option<Result<String, Problem>>,
    has_dialog: bool,
) {
    if has_dialog {
        return model.disk.changed_meanwhile.push(file);
    }
    let is_wanted = model.disk.reloading.take_if(|own| *own == file).is_some();
    let (name, save) = (name_of(model, file), model.key(Action::Save));
    let state = &mut model.workspace.files[file];
    if let Some(saved) = state.deleted.take_if(|_| text.is_some()) {
        state.saved = saved;
    }
    match text {
        None if state.deleted.is_some() => {}
        // With nothing saved, all of the file counts as unsaved edits.
        None => {
            state.deleted = Some(std::mem::take(&mut state.saved));
            model.warn(format!(
                "{name} is gone from the disk. {save} writes it again."
            ));
        }
        Some(Err(problem)) => kept_as_it_was(model, &problem),
        Some(Ok(text)) if is_wanted => reload(model, file, text),
        Some(Ok(text)) if *text == *state.saved => {}
        Some(Ok(text)) if *text == *state.contents.text => state.mark_saved(text.into()),
        Some(Ok(_)) if state.is_edited() => model.warn(format!(
            "{name} has changed on the disk. Your edits stay, and saving will ask first."
        )),
        Some(Ok(text)) => reload(model, file, text),
    }
}

/// Takes the disk's text as one undo step.
fn reload(model: &mut Model, file: usize, text: String) {
    let (state, cause) = (&model.workspace.files[file], Relinking::FromDisk);
    let links = Links::of(&Text::new("", text.as_str()));
    match model.workspace.document_of(file) {
        Some(document) if links.is_ok() && links != Links::of(&state.contents) => {
            let (origin, create) = (state.origin.clone(), false);
            let target = Target::Text {
                text,
                origin,
                create,
            };
            let role = Role::Relink { document, cause };
            model.effects.push(Effect::Read(Read::Open(target, role)));
        }
        _ => take_text(model, file, text.into(), cause),
    }
}

/// Gives a document a text that names another game or card set.
pub fn relink(model: &mut Model, document: usize, opened: &Opened, cause: Relinking) {
    model.workspace.learn_links(document, opened);
    let file = model.workspace.documents[document].file;
    take_text(model, file, opened.loaded.source.deck.text.clone(), cause);
}

fn take_text(model: &mut Model, file: usize, text: Arc<str>, cause: Relinking) {
    let from_disk = cause == Relinking::FromDisk;
    let label = if from_disk {
        "reload from the disk"
    } else {
        "deck settings"
    };
    let overlay = &model.workspace.document().overlay;
    let drops_game = cause == Relinking::NewGame && overlay.game.is_some();
    let overrides = drops_game.then(|| (None, overlay.rules.clone()));
    let texts = vec![(file, text.clone())];
    if let Err(problem) = model.workspace.replace(label, texts, overrides) {
        kept_as_it_was(model, &problem);
    } else if from_disk {
        model.workspace.files[file].mark_saved(text);
        let (name, undo) = (name_of(model, file), model.key(Action::Undo));
        model.notice = None;
        model.say(format!(
            "Reloaded {name}, which changed on the disk. {undo} takes that back."
        ));
    }
}

fn kept_as_it_was(model: &mut Model, problem: &Problem) {
    model.notice = None;
    model.fail(problem);
    model.warn("The open deck stays as it was.");
}
