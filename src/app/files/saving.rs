//! Saving, and asking before anything is overwritten.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::leaving::save_the_rest_and_quit;
use super::{Leaving, paths, watching};
use crate::app::action::Action;
use crate::app::dialogs::{self, Confirm, Dialog, Field, Form, then};
use crate::app::message::{Effect, Write};
use crate::app::{App, Tone, update};
use crate::store::Origin;
use crate::store::save::{Replace, SaveError};
use crate::syntax::Problem;

const OPEN_HERE: &str = "that file is open here as well; choose another name";

/// Saves the open deck, and every other edited file that has a place on the disk.
pub fn save(app: &mut App) {
    if put_off(app, Action::Save) {
        return;
    }
    let deck = app.workspace.document().file;
    paths::spell_for_own_file(app, deck);
    match (
        &app.workspace.files[deck].origin,
        app.workspace.files[deck].own_path(),
    ) {
        (_, Some(path)) => save_others(app, path.to_owned().as_path(), None),
        (Origin::File(list), None)
            if list.extension().is_none_or(|extension| extension != "toml") =>
        {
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
pub(super) fn put_off(app: &mut App, action: Action) -> bool {
    if app.disk.saves_pending > 0 && !app.disk.put_off.contains(&action) {
        app.disk.put_off.push(action);
    }
    app.disk.saves_pending > 0
}

/// `beside` is where the open deck lives, which is where its edited bundled files go too.
pub(super) fn save_others(app: &mut App, beside: &Path, except: Option<usize>) {
    for index in (0..app.workspace.files.len()).filter(|&index| Some(index) != except) {
        let file = &app.workspace.files[index];
        match (&file.origin, file.own_path()) {
            _ if !file.is_edited() => {}
            (_, Some(path)) if file.contested.is_some() => {
                write(app, index, path.to_owned(), Replace::Nothing)
            }
            (_, Some(path)) => write(
                app,
                index,
                path.to_owned(),
                Replace::Only(file.saved.clone()),
            ),
            (Origin::Bundled(name), _)
                if app
                    .workspace
                    .document()
                    .files()
                    .any(|linked| linked == index) =>
            {
                write(
                    app,
                    index,
                    beside.with_file_name(format!("{name}.toml")),
                    Replace::Nothing,
                );
            }
            _ => {}
        }
    }
}

fn write(app: &mut App, file: usize, path: PathBuf, replace: Replace) {
    paths::spell_for(app, file, &path);
    app.disk.saves_pending += 1;
    let text = app.workspace.files[file].contents.text.clone();
    app.effects.push(Effect::Write(Write::Save {
        file,
        path,
        text,
        replace,
    }));
}

/// The deck's name as the stem of a file's name.
pub fn file_stem(app: &App) -> String {
    let name = app.deck().name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    if words.is_empty() {
        "deck".into()
    } else {
        words.join("-")
    }
}

pub fn ask_for_path(app: &mut App) {
    let own = app.workspace.files[app.workspace.document().file].own_path();
    let suggested = own.map_or_else(
        || format!("{}.toml", file_stem(app)),
        |path| app.shown_path(path),
    );
    let field = Field::new("file", suggested)
        .replaced_by_typing()
        .hint("A path; .toml is added if it has no ending");
    dialogs::open_form(
        app,
        Form::new("Save as", vec![field], |app, form| {
            let mut path = app.typed_path(form.required("file")?);
            if path.extension().is_none() {
                path.set_extension("toml");
            }
            match app.workspace.find_file(&Origin::File(path.clone())) {
                Some(file) if app.workspace.files[file].is_list => {
                    return Err(Problem::new(
                        "that is the list that was read, which is never saved over",
                    ));
                }
                Some(file) if file != app.workspace.document().file => {
                    return Err(Problem::new(OPEN_HERE));
                }
                Some(_) => save(app),
                None => save_as(app, path),
            }
            Ok(())
        }),
    );
}

fn save_as(app: &mut App, path: PathBuf) {
    let file = app.workspace.document().file;
    write(app, file, path.clone(), Replace::Nothing);
    save_others(app, &path, Some(file));
}

pub fn saved(
    app: &mut App,
    file: usize,
    path: PathBuf,
    text: Arc<str>,
    result: Result<(), SaveError>,
) {
    app.disk.saves_pending -= 1;
    if result.is_err() {
        app.disk.put_off.clear();
        paths::spell_as_before(app, file);
    }
    match result {
        Ok(()) => {
            app.say(format!("Saved {}.", app.shown_path(&path)));
            let state = &mut app.workspace.files[file];
            state.contents.label = path.display().to_string();
            (state.origin, state.is_list) = (Origin::File(path), false);
            state.mark_saved(text);
            follow_saved_file(app, file);
            // Any edits made meanwhile now have another base, and perhaps another file.
            if let Some(Some(kept)) = app.disk.kept.get_mut(file) {
                *kept = "".into();
            }
            let ours = app
                .disk
                .borrowed
                .extract_if(.., |(borrower, _)| *borrower == file);
            app.effects
                .extend(ours.map(|(_, found)| Effect::Write(Write::Discard(found))));
            if app.disk.leaving == Leaving::OnceSaved && app.disk.saves_pending == 0 {
                save_the_rest_and_quit(app);
            }
            std::mem::take(&mut app.disk.put_off)
                .into_iter()
                .for_each(|action| update::act(app, action));
        }
        // Only now is the path known with its links followed.
        Err(SaveError::Taken)
            if app
                .workspace
                .find_file(&Origin::File(path.clone()))
                .is_some_and(|open| open != file) =>
        {
            app.disk.leaving = Leaving::No;
            app.fail(&Problem::new(OPEN_HERE).at(app.shown_path(&path)));
        }
        Err(SaveError::Taken) => {
            app.disk.conflicts.retain(|(waiting, _)| *waiting != file);
            app.disk.conflicts.push((file, path));
        }
        Err(SaveError::Failed(problem)) => {
            app.disk.leaving = Leaving::No;
            app.fail(&problem);
            app.tell(
                Tone::Error,
                format!(
                    "Not saved. Your edits are still here; {} saves elsewhere.",
                    app.key(Action::SaveAs)
                ),
            );
        }
    }
}

/// A card set that now has another path is no use to the decks on the disk until they name it.
fn follow_saved_file(app: &mut App, linked: usize) {
    let naming = app
        .workspace
        .documents
        .iter()
        .filter(|document| document.card_set == Some(linked));
    for deck in naming.map(|document| document.file).collect::<Vec<_>>() {
        let state = app.workspace.files[deck].clone();
        if let Some(path) = state
            .own_path()
            .filter(|_| paths::spell_for_own_file(app, deck) && !state.is_edited())
        {
            write(
                app,
                deck,
                path.to_owned(),
                Replace::Only(state.saved.clone()),
            );
        }
    }
}

/// For a bundled card set whose name is taken beside the deck.
fn ask_for_set_path(app: &mut App, set: usize) {
    let field = Field::new("file", format!("{}-cards.toml", file_stem(app)))
        .replaced_by_typing()
        .hint("Beside the deck");
    let form = Form::new("Save the card set as", vec![field], move |app, form| {
        let name = Path::new(form.required("file")?)
            .with_extension("toml")
            .display()
            .to_string();
        let path = app
            .settings
            .folder
            .join(app.workspace.origin(app.workspace.open).resolve(&name));
        write(app, set, path, Replace::Nothing);
        Ok(())
    });
    dialogs::open_form(app, form);
}

pub fn ask_about_next_conflict(app: &mut App) {
    if app.disk.conflicts.is_empty() || app.dialog.is_some() || app.disk.saves_pending > 0 {
        return;
    }
    let (file, path) = app.disk.conflicts.remove(0);
    let (name, is_own) = (
        app.shown_path(&path),
        app.workspace.files[file].own_path() == Some(&path),
    );
    let question = if is_own {
        format!("{name} was changed by someone else since it was opened.")
    } else {
        format!("{name} exists already.")
    };
    let leaving = std::mem::take(&mut app.disk.leaving);
    let mut answers = vec![(
        'o',
        "overwrite it",
        then(move |app| {
            app.disk.leaving = leaving;
            write(app, file, path.clone(), Replace::Anything);
        }),
    )];
    if let Some(document) = app.workspace.document_of(file) {
        answers.push((
            'a',
            "save under another name",
            then(move |app| {
                super::opening::show(app, document);
                ask_for_path(app);
            }),
        ));
    }
    if app.workspace.document().card_set == Some(file) && !is_own {
        answers.push((
            'a',
            "save the card set under another name",
            then(move |app| ask_for_set_path(app, file)),
        ));
    }
    if is_own {
        let reload = move |app: &mut App| {
            app.disk.reloading = Some(file);
            watching::read_again(app, file);
        };
        answers.push(('r', "reload (undo brings yours back)", then(reload)));
    }
    dialogs::open(app, Dialog::Confirm(Confirm { question, answers }));
}
