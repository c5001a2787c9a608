//! Saving and quitting, and asking before anything is overwritten or lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{drafts, paths, watching};
use crate::app::action::Action;
use crate::app::command::{Command, FileCommand};
use crate::app::message::{Effect, Role, Write};
use crate::app::model::{Model, Tone};
use crate::app::widgets::{Confirm, Field, Form};
use crate::store::Origin;
use crate::store::save::{Replace, SaveError};
use crate::syntax::Problem;

pub const OPEN_HERE: &str = "that file is open here; choose another name";

pub fn carry_out(model: &mut Model, command: FileCommand) -> Command {
    match command {
        FileCommand::SaveAs(path) => save_as(model, path),
        FileCommand::SaveFile(file, path) => write(model, file, path, Replace::Nothing),
        FileCommand::Overwrite {
            file,
            path,
            then_quit,
        } => {
            model.disk.quits_once_saved = then_quit;
            write(model, file, path, Replace::Anything);
        }
        FileCommand::Reload(file) => {
            model.disk.reloading = Some(file);
            watching::read_again(model, file);
        }
        FileCommand::SaveAndQuit => return save_the_rest_and_quit(model),
        FileCommand::Quit { keep_edits } => {
            model.disk.discards_edits = !keep_edits;
            drafts::keep(model);
            model.effects.push(Effect::Quit);
        }
    }
    Command::None
}

/// Saves the open deck, and every other edited file that has a place on the disk.
pub fn save(model: &mut Model) -> Command {
    if put_off(model, Action::Save) {
        return Command::None;
    }
    paths::spell_for_own_file(model, model.workspace.document().file);
    let file = model.workspace.file();
    match file.path().map(Path::to_owned) {
        Some(path) if !file.is_list => save_others(model, &path, None),
        Some(list) if list.extension().is_none_or(|ending| ending != "toml") => {
            save_as(model, list.with_extension("toml"))
        }
        _ => return ask_for_path(model),
    }
    if model.disk.saves_pending == 0 {
        model.say("There is nothing new to save.");
    }
    Command::None
}

/// A slow link delivers keys in a bunch. Until a save is done, the next would take it for someone
/// else's change, and quitting would ask about edits that are being saved.
fn put_off(model: &mut Model, action: Action) -> bool {
    if model.disk.saves_pending > 0 && !model.disk.put_off.contains(&action) {
        model.disk.put_off.push(action);
    }
    model.disk.saves_pending > 0
}

/// `beside` is where the open deck lives, which is where its edited bundled files go too.
fn save_others(model: &mut Model, beside: &Path, except: Option<usize>) {
    for index in (0..model.workspace.files.len()).filter(|&index| Some(index) != except) {
        let file = &model.workspace.files[index];
        let is_linked = model.workspace.document().files().any(|own| own == index);
        let (path, replace) = match (&file.origin, file.own_path()) {
            _ if !file.is_edited() => continue,
            (_, Some(path)) if file.contested.is_some() => (path.to_owned(), Replace::Nothing),
            (_, Some(path)) => (path.to_owned(), Replace::Only(file.saved.clone())),
            (Origin::Bundled(name), _) if is_linked => (
                beside.with_file_name(crate::store::bundled::file_name(name)),
                Replace::Nothing,
            ),
            _ => continue,
        };
        write(model, index, path, replace);
    }
}

fn write(model: &mut Model, file: usize, path: PathBuf, replace: Replace) {
    paths::spell_for(model, file, &path);
    model.disk.saves_pending += 1;
    let text = model.workspace.files[file].contents.text.clone();
    let save = Write::Save {
        file,
        path,
        text,
        replace,
    };
    model.effects.push(Effect::Write(save));
}

/// The deck's name as the stem of a file's name.
pub fn file_stem(model: &Model) -> String {
    let name = model.deck().name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() {
        "deck".into()
    } else {
        words.join("-")
    }
}

pub fn ask_for_path(model: &Model) -> Command {
    let suggested = match model.workspace.file().own_path() {
        Some(own) => model.shown_path(own),
        None => format!("{}.toml", file_stem(model)),
    };
    let field = Field::new("file", suggested)
        .replaced_by_typing()
        .hint("A path; .toml is added if it has no ending");
    Command::open(Form::new("Save as", vec![field], |model, form| {
        let (mut path, workspace) = (model.typed_path(form.required("file")?), &model.workspace);
        if path.extension().is_none() {
            path.set_extension("toml");
        }
        match workspace.find_file(&Origin::File(path.clone())) {
            Some(file) if workspace.files[file].is_list => Err(Problem::new(
                "that is the list that was read, which is never saved over",
            )),
            Some(file) if file != workspace.document().file => Err(Problem::new(OPEN_HERE)),
            Some(_) => Ok(Command::Act(Action::Save)),
            None => Ok(Command::File(FileCommand::SaveAs(path))),
        }
    }))
}

fn save_as(model: &mut Model, path: PathBuf) {
    let file = model.workspace.document().file;
    write(model, file, path.clone(), Replace::Nothing);
    save_others(model, &path, Some(file));
}

pub fn saved(
    model: &mut Model,
    file: usize,
    path: PathBuf,
    text: Arc<str>,
    result: Result<(), SaveError>,
) -> Command {
    model.disk.saves_pending -= 1;
    if let Err(error) = result {
        not_saved(model, file, path, error);
        return Command::None;
    }
    model.say(format!("Saved {}.", model.shown_path(&path)));
    let state = &mut model.workspace.files[file];
    state.contents.label = path.display().to_string();
    (state.origin, state.is_list) = (Origin::File(path), false);
    state.mark_saved(text);
    follow_saved_file(model, file);
    // Any edits made meanwhile now have another base, and perhaps another file.
    if let Some(Some(kept)) = model.disk.kept.get_mut(file) {
        *kept = "".into();
    }
    for (_, found) in model.disk.borrowed.extract_if(.., |(own, _)| *own == file) {
        model.effects.push(Effect::Write(Write::Discard(found)));
    }
    let goes_on = model.disk.quits_once_saved && model.disk.saves_pending == 0;
    let next = goes_on.then_some(Command::File(FileCommand::SaveAndQuit));
    let put_off = model.disk.put_off.drain(..).map(Command::Act);
    next.into_iter().chain(put_off).collect()
}

fn not_saved(model: &mut Model, file: usize, path: PathBuf, error: SaveError) {
    model.disk.put_off.clear();
    paths::spell_as_before(model, file);
    // Only now is the path known with its links followed.
    let open = model.workspace.find_file(&Origin::File(path.clone()));
    match error {
        SaveError::Taken if open.is_none_or(|open| open == file) => {
            model.disk.conflicts.retain(|(waiting, _)| *waiting != file);
            return model.disk.conflicts.push((file, path));
        }
        SaveError::Taken => model.fail(&Problem::new(OPEN_HERE).at(model.shown_path(&path))),
        SaveError::Failed(problem) => {
            model.fail(&problem);
            let key = model.key(Action::SaveAs);
            let advice = format!("Not saved. Your edits are still here; {key} saves elsewhere.");
            model.tell(Tone::Error, advice);
        }
    }
    stay(model);
}

/// A card set that now has another path is no use to the decks on the disk until they name it.
fn follow_saved_file(model: &mut Model, linked: usize) {
    for document in 0..model.workspace.documents.len() {
        let document = &model.workspace.documents[document];
        let (deck, state) = (document.file, model.workspace.files[document.file].clone());
        if document.card_set == Some(linked)
            && let Some(path) = state.own_path()
            && paths::spell_for_own_file(model, deck)
            && !state.is_edited()
        {
            write(model, deck, path.into(), Replace::Only(state.saved.clone()));
        }
    }
}

/// For a bundled card set whose name is taken beside the deck.
fn ask_for_set_path(model: &Model, set: usize) -> Command {
    let field = Field::new("file", format!("{}-cards.toml", file_stem(model)))
        .replaced_by_typing()
        .hint("Beside the deck");
    let form = Form::new("Save the card set as", vec![field], move |model, form| {
        let name = Path::new(form.required("file")?).with_extension("toml");
        let beside = model
            .workspace
            .file()
            .origin
            .resolve(&name.to_string_lossy());
        let path = model.settings.folder.join(beside);
        Ok(Command::File(FileCommand::SaveFile(set, path)))
    });
    Command::open(form)
}

pub fn ask_about_next_conflict(model: &mut Model) -> Command {
    if model.disk.conflicts.is_empty() || model.disk.saves_pending > 0 {
        return Command::None;
    }
    let (file, path) = model.disk.conflicts.remove(0);
    let name = model.shown_path(&path);
    let is_own = model.workspace.files[file].own_path() == Some(&path);
    let then_quit = std::mem::take(&mut model.disk.quits_once_saved);
    let overwrite = FileCommand::Overwrite {
        file,
        path,
        then_quit,
    };
    let mut answers = vec![('o', "overwrite it", Command::File(overwrite))];
    if let Some(document) = model.workspace.document_of(file) {
        let save_as = Command::Use(Role::Edit, document).and(Command::Act(Action::SaveAs));
        answers.push(('a', "save under another name", save_as));
    }
    if is_own {
        let reload = Command::File(FileCommand::Reload(file));
        answers.push(('r', "reload (undo brings yours back)", reload));
        let question = format!("{name} was changed by someone else since it was opened.");
        return Confirm::ask(question, answers);
    }
    if model.workspace.document().card_set == Some(file) {
        let ask = ask_for_set_path(model, file);
        answers.push(('a', "save the card set under another name", ask));
    }
    Confirm::ask(format!("{name} exists already."), answers)
}

pub fn quit(model: &mut Model) -> Command {
    if put_off(model, Action::Quit) {
        return Command::None;
    }
    let quit = |keep_edits| Command::File(FileCommand::Quit { keep_edits });
    let workspace = &model.workspace;
    let edited = (0..workspace.documents.len()).filter(|&document| workspace.is_edited(document));
    let decks = edited.map(|document| workspace.documents[document].deck.name.clone());
    let names: Vec<_> = decks
        .chain(strays(model).map(|path| model.shown_path(path)))
        .collect();
    if names.is_empty() {
        return quit(true);
    }
    let mut answers = vec![(
        's',
        "save and quit",
        Command::File(FileCommand::SaveAndQuit),
    )];
    // Edits come back when their file is opened, so not those to one that is gone.
    if !model.disk.unprotected && workspace.files.iter().all(|file| file.deleted.is_none()) {
        answers.push(('k', "quit, keep them for next time", quit(true)));
    }
    answers.push(('d', "discard them", quit(false)));
    let question = format!("There are unsaved edits to {}.", names.join(", "));
    Confirm::ask(question, answers)
}

/// Edited card sets and files of rules that no open deck names any more.
fn strays(model: &Model) -> impl Iterator<Item = &Path> {
    let named = || {
        model
            .workspace
            .documents
            .iter()
            .flat_map(|open| open.files())
    };
    let files = model.workspace.files.iter().enumerate();
    files
        .filter(move |(index, file)| file.is_edited() && named().all(|own| own != *index))
        .filter_map(|(_, file)| file.own_path())
}

fn save_the_rest_and_quit(model: &mut Model) -> Command {
    model.disk.quits_once_saved = true;
    let workspace = &model.workspace;
    let mut open_first = std::iter::once(workspace.open).chain(0..workspace.documents.len());
    if let Some(document) = open_first.find(|&document| workspace.is_edited(document)) {
        if document != workspace.open {
            model.show(document);
        }
        return save(model);
    }
    let Some(stray) = strays(model).next().map(Path::to_owned) else {
        return Command::File(FileCommand::Quit { keep_edits: true });
    };
    save_others(model, &stray, None);
    Command::None
}

/// Cancelling a dialog on the way out means staying.
pub fn stay(model: &mut Model) {
    model.disk.quits_once_saved = false;
}
