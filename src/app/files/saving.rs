//! Saving, and leaving without losing anything.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Leaving, keep_drafts};
use crate::app::action::Action;
use crate::app::dialogs::{self, Confirm, Dialog, Field, Form, then};
use crate::app::message::{Effect, Read, Role, Target, Write};
use crate::app::{App, Tone, update};
use crate::deck::Links;
use crate::store::Origin;
use crate::store::save::{Replace, SaveError};
use crate::syntax::Problem;

/// Saves the open deck, and every other edited file that has a place on the disk.
pub fn save(app: &mut App) {
    if put_off(app, Action::Save) {
        return;
    }
    let deck = app.workspace.document().file;
    match (&app.workspace.files[deck].origin, app.workspace.files[deck].own_path()) {
        (_, Some(path)) => save_others(app, path.to_owned().as_path(), None),
        (Origin::File(list), None) if list.extension().is_none_or(|extension| extension != "toml") => {
            save_as(app, list.with_extension("toml"))
        }
        _ => return ask_for_path(app),
    }
    if app.disk.saves_pending == 0 {
        app.say("There is nothing new to save.");
    }
}

/// A slow link delivers keys in a bunch. Until a save is done, the next would take it for someone
/// else's change, and quitting would ask about edits that are being saved.
fn put_off(app: &mut App, action: Action) -> bool {
    if app.disk.saves_pending > 0 && !app.disk.put_off.contains(&action) {
        app.disk.put_off.push(action);
    }
    app.disk.saves_pending > 0
}

/// `beside` is where the open deck lives, which is where its edited bundled files go too.
fn save_others(app: &mut App, beside: &Path, except: Option<usize>) {
    for index in (0..app.workspace.files.len()).filter(|&index| Some(index) != except) {
        let file = &app.workspace.files[index];
        match (&file.origin, file.own_path()) {
            _ if !file.is_edited() => {}
            (_, Some(path)) if file.contested => write(app, index, path.to_owned(), Replace::Nothing),
            (_, Some(path)) => write(app, index, path.to_owned(), Replace::Only(file.saved.clone())),
            (Origin::Bundled(name), _) if app.workspace.document().files().any(|linked| linked == index) => {
                write(app, index, beside.with_file_name(format!("{name}.toml")), Replace::Nothing);
            }
            _ => {}
        }
    }
}

fn write(app: &mut App, file: usize, path: PathBuf, replace: Replace) {
    app.disk.saves_pending += 1;
    let text = app.workspace.files[file].contents.text.clone();
    app.effects.push(Effect::Write(Write::Save { file, path, text, replace }));
}

/// The deck's name as the stem of a file's name.
pub fn file_stem(app: &App) -> String {
    let name = app.deck().name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    if words.is_empty() { "deck".into() } else { words.join("-") }
}

pub fn ask_for_path(app: &mut App) {
    let own = app.workspace.files[app.workspace.document().file].own_path();
    let suggested = own.map_or_else(|| format!("{}.toml", file_stem(app)), |path| app.shown_path(path));
    let field =
        Field::new("file", suggested).replaced_by_typing().hint("A path; .toml is added if it has no ending");
    dialogs::open_form(
        app,
        Form::new("Save as", vec![field], |app, form| {
            let mut path = app.typed_path(form.required("file")?);
            if path.extension().is_none() {
                path.set_extension("toml");
            }
            match app.workspace.find_file(&Origin::File(path.clone())) {
                Some(file) if app.workspace.files[file].is_list => {
                    return Err(Problem::new("that is the list that was read, which is never saved over"));
                }
                Some(file) if file != app.workspace.document().file => {
                    return Err(Problem::new("that file is open here as well; choose another name"));
                }
                Some(_) => save(app),
                None => save_as(app, path),
            }
            Ok(())
        }),
    );
}

fn save_as(app: &mut App, path: PathBuf) {
    // Paths in a deck are relative to it, so in another folder they must be spelt out.
    let (origin, deck) = (app.workspace.origin(app.workspace.open).clone(), app.deck().clone());
    let home = Origin::File(path.clone());
    let moved = |value: Option<&String>| {
        let value = value.filter(|value| Links::is_path(value))?;
        let target = app.settings.folder.join(origin.resolve(value));
        let is_open = app.workspace.find_file(&Origin::File(target.clone())).is_some();
        (is_open && home.resolve(value) != target).then(|| relative_to(&path, &target))
    };
    let links = [
        ("game", moved(Some(&deck.game.id))),
        ("card_set", moved(deck.card_set.as_ref())),
        ("opponent", moved(deck.opponent.as_ref())),
    ];
    app.edit("paths for the new folder", |edit| {
        links
            .iter()
            .filter(|(_, path)| path.is_some())
            .for_each(|(key, path)| edit.set_text(key, path.as_deref()));
    });
    app.workspace.document_mut().opponent_named = app.deck().opponent.clone();
    let file = app.workspace.document().file;
    write(app, file, path.clone(), Replace::Nothing);
    save_others(app, &path, Some(file));
}

/// How the file at `from` should name `target`.
pub fn relative_to(from: &Path, target: &Path) -> String {
    from.parent().and_then(|folder| target.strip_prefix(folder).ok()).unwrap_or(target).display().to_string()
}

pub fn saved(app: &mut App, file: usize, path: PathBuf, text: Arc<str>, result: Result<(), SaveError>) {
    app.disk.saves_pending -= 1;
    if result.is_err() {
        app.disk.put_off.clear();
    }
    match result {
        Ok(()) => {
            app.say(format!("Saved {}.", app.shown_path(&path)));
            let state = &mut app.workspace.files[file];
            state.contents.label = path.display().to_string();
            (state.origin, state.saved, state.is_list, state.contested) =
                (Origin::File(path), text, false, false);
            // Any edits made meanwhile now have another base, and perhaps another file.
            if let Some(Some(kept)) = app.disk.kept.get_mut(file) {
                *kept = "".into();
            }
            let ours = app.disk.borrowed.extract_if(.., |(borrower, _)| *borrower == file);
            app.effects.extend(ours.map(|(_, found)| Effect::Write(Write::Discard(found))));
            if app.disk.leaving == Leaving::OnceSaved && app.disk.saves_pending == 0 {
                save_the_rest_and_quit(app);
            }
            std::mem::take(&mut app.disk.put_off).into_iter().for_each(|action| update::act(app, action));
        }
        Err(SaveError::Taken) => ask_about_conflict(app, file, path),
        Err(SaveError::Failed(problem)) => {
            app.disk.leaving = Leaving::No;
            app.fail(&problem);
            app.tell(
                Tone::Error,
                format!("Not saved. Your edits are still here; {} saves elsewhere.", app.key(Action::SaveAs)),
            );
        }
    }
}

fn ask_about_conflict(app: &mut App, file: usize, path: PathBuf) {
    let (name, is_own) = (app.shown_path(&path), app.workspace.files[file].own_path() == Some(&path));
    let question = if is_own {
        format!("{name} was changed by someone else since it was opened.")
    } else {
        format!("{name} exists already.")
    };
    let (target, leaving) = (Target::Path(path.clone()), std::mem::take(&mut app.disk.leaving));
    let mut answers = vec![(
        'o',
        "overwrite it",
        then(move |app| {
            app.disk.leaving = leaving;
            write(app, file, path.clone(), Replace::Anything);
        }),
    )];
    if let Some(document) = app.workspace.documents.iter().position(|document| document.file == file) {
        answers.push((
            'a',
            "save under another name",
            then(move |app| {
                super::opening::show(app, document);
                ask_for_path(app);
            }),
        ));
        if is_own {
            let role = Role::Relink { document, from_disk: true };
            answers.push((
                'r',
                "reload (undo brings yours back)",
                then(move |app| app.effects.push(Effect::Read(Read::Open(target.clone(), role)))),
            ));
        }
    }
    dialogs::open(app, Dialog::Confirm(Confirm { question, answers }));
}

pub fn quit(app: &mut App) {
    if put_off(app, Action::Quit) {
        return;
    }
    let edited = (0..app.workspace.documents.len()).filter(|&document| app.workspace.is_edited(document));
    let names: Vec<&str> =
        edited.map(|document| app.workspace.documents[document].deck.name.as_str()).collect();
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
    answers.retain(|(key, ..)| *key != 'k' || !app.disk.unprotected);
    dialogs::open(app, Dialog::Confirm(Confirm { question, answers }));
}

fn save_the_rest_and_quit(app: &mut App) {
    let open_first = std::iter::once(app.workspace.open).chain(0..app.workspace.documents.len());
    let Some(document) = open_first.into_iter().find(|&document| app.workspace.is_edited(document)) else {
        return leave(app);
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
