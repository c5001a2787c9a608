//! Files that change on the disk while they are open.

use std::path::{Path, PathBuf};

use crate::app::action::Action;
use crate::app::message::{Effect, Read, Role, Target, Write};
use crate::app::workspace::Opened;
use crate::app::{App, input};
use crate::deck::{Links, Text};
use crate::syntax::Problem;

pub fn plan(app: &mut App) {
    let paths = || app.workspace.files.iter().filter_map(|file| file.own_path());
    if !paths().eq(app.disk.watched.iter().map(PathBuf::as_path)) {
        app.disk.watched = paths().map(Path::to_owned).collect();
        app.effects.push(Effect::Watch(app.disk.watched.clone()));
    }
}

fn document_of(app: &App, file: usize) -> Option<usize> {
    app.workspace.documents.iter().position(|document| document.file == file)
}

pub fn touched(app: &mut App, path: &Path) {
    if let Some(file) = app.workspace.files.iter().position(|file| file.own_path() == Some(path)) {
        let is_deck = document_of(app, file).is_some();
        app.effects.push(Effect::Write(Write::Reread { file, path: path.to_owned(), is_deck }));
    }
}

pub fn reread(app: &mut App, file: usize, text: Result<String, Problem>) {
    let state = &app.workspace.files[file];
    let text = match text {
        Ok(text) if *text == *state.saved => return,
        Ok(text) => text,
        Err(problem) => return kept_as_it_was(app, &problem),
    };
    let name = state.own_path().map(|path| app.shown_path(path)).unwrap_or_default();
    if *text == *state.contents.text {
        let state = &mut app.workspace.files[file];
        (state.saved, state.contested) = (text.into(), false);
    } else if state.is_edited() {
        app.warn(format!("{name} has changed on the disk. Your edits stay, and saving will ask first."));
    } else {
        reload(app, file, text);
    }
}

/// Takes the disk's text as one undo step.
pub fn reload(app: &mut App, file: usize, text: String) {
    input::close_dialog(app);
    let state = &app.workspace.files[file];
    let links = Links::of(&Text::new("", text.as_str()));
    match document_of(app, file) {
        Some(document) if links.is_ok() && links != Links::of(&state.contents) => {
            let target = Target::Text { text, origin: state.origin.clone(), create: false };
            app.effects.push(Effect::Read(Read::Open(target, Role::Relink { document, from_disk: true })));
        }
        _ => take_text(app, file, text.into(), true),
    }
}

/// Gives a document a text that names another game or card set.
pub fn relink(app: &mut App, document: usize, Opened { loaded, card_set, rules }: &Opened, from_disk: bool) {
    let before = app.workspace.documents[document].clone();
    app.workspace.link(document, &loaded.source, card_set, rules);
    let linked = &mut app.workspace.documents[document];
    // Undo brings back a text that names the old files, so they stay at hand if nothing replaces them.
    (linked.card_set, linked.rules) = (linked.card_set.or(before.card_set), linked.rules.or(before.rules));
    linked.overlay.game = None;
    take_text(app, before.file, loaded.source.deck.text.clone(), from_disk);
}

fn take_text(app: &mut App, file: usize, text: std::sync::Arc<str>, from_disk: bool) {
    let label = if from_disk { "reload from the disk" } else { "deck settings" };
    match app.workspace.replace(label, vec![(file, text.clone())]) {
        Err(problem) => kept_as_it_was(app, &problem),
        Ok(_) if from_disk => {
            let state = &mut app.workspace.files[file];
            (state.saved, state.contested) = (text, false);
            let name =
                app.workspace.files[file].own_path().map(|path| app.shown_path(path)).unwrap_or_default();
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
