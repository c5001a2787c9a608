//! Keeping a deck's paths true when it is saved in another folder.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::app::App;
use crate::deck::{Deck, Links};
use crate::store::{Origin, bundled};

const LABEL: &str = "paths for the new folder";

/// For a document and a path in it: the folder that it was written for, and where it leads from there.
/// Undo can bring back a path that was written for another folder than the deck is now in.
#[derive(Debug, Default)]
pub struct WrittenPaths(FxHashMap<(usize, String), (PathBuf, PathBuf)>);

impl WrittenPaths {
    /// For a deck whose paths have just been followed from where it is.
    pub fn forget(&mut self, document: usize, deck: &Deck) {
        paths_in(deck).for_each(|(_, path)| drop(self.0.remove(&(document, path.clone()))));
    }
}

fn paths_in(deck: &Deck) -> impl Iterator<Item = (&'static str, &String)> {
    let values = [
        ("game", Some(&deck.game.id)),
        ("card_set", deck.card_set.as_ref()),
        ("opponent", deck.opponent.as_ref()),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key, value.filter(|value| Links::is_path(value))?)))
}

/// How the file at `from` should name `target`.
pub fn relative_to(from: &Path, target: &Path) -> String {
    from.parent().and_then(|folder| target.strip_prefix(folder).ok()).unwrap_or(target).display().to_string()
}

/// After a save that did not happen, makes a deck's paths true for the file that it still has.
pub fn spell_as_before(app: &mut App, file: usize) {
    if let Some(document) = app.workspace.document_of(file) {
        app.workspace.retract(LABEL);
        let document = &mut app.workspace.documents[document];
        document.opponent_named = document.deck.opponent.clone();
    }
    if let Some(own) = app.workspace.files[file].own_path().map(Path::to_owned) {
        spell_for(app, file, &own);
    }
}

/// If `file` is a deck, makes its paths lead to the same files from `home`.
pub fn spell_for(app: &mut App, file: usize, home: &Path) {
    let (Some(document), Some(new_folder)) = (app.workspace.document_of(file), home.parent()) else { return };
    let deck = app.workspace.documents[document].deck.clone();
    let own_folder = app.settings.folder.join(app.workspace.origin(document).resolve(""));
    let mut changes = Vec::new();
    for (key, path) in paths_in(&deck) {
        let (written, linked) =
            (&mut app.disk.written_paths.0, app.workspace.documents[document].linked.get(path).copied());
        let entry = written.entry((document, path.clone()));
        let (folder, target) = entry.or_insert_with(|| (own_folder.clone(), own_folder.join(path))).clone();
        // A bundled file is found from anywhere, and is saved beside the deck.
        let target = match linked.map(|linked| &app.workspace.files[linked].origin) {
            Some(Origin::File(open)) => open.clone(),
            _ if bundled::shared_name(path).is_some() => continue,
            _ => target,
        };
        let spelt = relative_to(home, &target);
        if folder != new_folder && spelt != *path {
            written.insert((document, spelt.clone()), (new_folder.to_owned(), target));
            app.workspace.documents[document].linked.extend(linked.map(|file| (spelt.clone(), file)));
            changes.push((key, spelt));
        }
    }
    if changes.is_empty() {
        return;
    }
    let edited = app
        .workspace
        .edit(document, LABEL, |edit| changes.iter().for_each(|(key, path)| edit.set_text(key, Some(path))));
    edited.err().iter().for_each(|problem| app.fail(problem));
    let document = &mut app.workspace.documents[document];
    document.opponent_named = document.deck.opponent.clone();
}
