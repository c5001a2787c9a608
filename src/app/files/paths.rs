//! Keeping a deck's paths true when it, or a file that it names, is saved somewhere else.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::app::App;
use crate::app::document::Link;
use crate::deck::Links;
use crate::store::Origin;

const LABEL: &str = "paths for the new folder";

#[derive(Debug, Default)]
pub struct Paths {
    /// For a document and an opponent's path: the folder that it was written for, and where it leads.
    /// Undo can bring back a path that was written for another folder than the deck is now in.
    opponents: FxHashMap<(usize, String), (PathBuf, PathBuf)>,
    /// The file whose paths were last spelt anew, and the number of undo steps after that.
    respelt: Option<(usize, usize)>,
}

/// How the file at `from` should name `target`.
pub fn relative_to(from: &Path, target: &Path) -> String {
    from.parent()
        .and_then(|folder| target.strip_prefix(folder).ok())
        .unwrap_or(target)
        .display()
        .to_string()
}

/// After a save that did not happen.
pub fn spell_as_before(app: &mut App, file: usize) {
    if let Some(((_, steps), document)) = app
        .disk
        .paths
        .respelt
        .take_if(|(respelt, _)| *respelt == file)
        .zip(app.workspace.document_of(file))
    {
        app.workspace.retract(LABEL, steps);
        keep_opponent(app, document);
    }
    spell_for_own_file(app, file);
}

/// True if that changed its text.
pub fn spell_for_own_file(app: &mut App, file: usize) -> bool {
    app.workspace.files[file]
        .own_path()
        .map(Path::to_owned)
        .is_some_and(|own| spell_for(app, file, &own))
}

/// If `file` is a deck, makes its paths lead to the same files from `home`. True if any changed.
pub fn spell_for(app: &mut App, file: usize, home: &Path) -> bool {
    let Some(document) = app.workspace.document_of(file) else {
        return false;
    };
    let open = &app.workspace.documents[document];
    let (deck, card_set, rules) = (
        open.deck.clone(),
        open.card_set,
        open.rules.filter(|_| open.overlay.game.is_none()),
    );
    let changes = [
        (
            "game",
            rules.and_then(|rules| respell_link(app, document, &deck.game.id, rules, home)),
        ),
        (
            "card_set",
            deck.card_set
                .as_ref()
                .zip(card_set)
                .and_then(|(path, set)| respell_link(app, document, path, set, home)),
        ),
        (
            "opponent",
            deck.opponent
                .as_ref()
                .and_then(|path| respell_opponent(app, document, path, home)),
        ),
    ];
    let changes: Vec<_> = changes.iter().filter(|(_, path)| path.is_some()).collect();
    if changes.is_empty() {
        return false;
    }
    let edited = app.workspace.edit(document, LABEL, |edit| {
        changes
            .iter()
            .for_each(|(key, path)| edit.set_text(key, path.as_deref()))
    });
    edited
        .as_ref()
        .err()
        .into_iter()
        .for_each(|problem| app.fail(problem));
    app.disk.paths.respelt = Some((file, app.workspace.steps()));
    keep_opponent(app, document);
    edited.is_ok()
}

/// A bundled file needs no path: it is found from anywhere, and is saved beside the deck.
fn respell_link(
    app: &mut App,
    document: usize,
    path: &str,
    file: usize,
    home: &Path,
) -> Option<String> {
    let to = app.workspace.files[file].origin.clone();
    let Origin::File(target) = &to else {
        return None;
    };
    let spelt = relative_to(home, target);
    let link = Link {
        file,
        from_folder: home.parent().map(Path::to_owned),
        to,
    };
    let linked = &mut app.workspace.documents[document].linked;
    if linked.get(path) == Some(&link) {
        return None;
    }
    linked.insert(spelt.clone(), link);
    Some(spelt).filter(|spelt| spelt != path)
}

fn respell_opponent(app: &mut App, document: usize, path: &str, home: &Path) -> Option<String> {
    let new_folder = home.parent().filter(|_| Links::is_path(path))?;
    let own_folder = app
        .settings
        .folder
        .join(app.workspace.origin(document).resolve(""));
    let known = &mut app.disk.paths.opponents;
    let as_written = || (own_folder.clone(), own_folder.join(path));
    let (folder, target) = known
        .entry((document, path.to_owned()))
        .or_insert_with(as_written)
        .clone();
    let spelt =
        Some(relative_to(home, &target)).filter(|spelt| folder != new_folder && spelt != path)?;
    known.insert((document, spelt.clone()), (new_folder.to_owned(), target));
    Some(spelt)
}

/// The opponent's path has changed, but not the opponent.
fn keep_opponent(app: &mut App, document: usize) {
    let document = &mut app.workspace.documents[document];
    document.opponent_named = document.deck.opponent.clone();
}

/// For an opponent that has just been found by its path from where the deck is now.
pub fn forget_opponent_path(app: &mut App, document: usize) {
    if let Some(path) = app.workspace.documents[document].deck.opponent.clone() {
        app.disk.paths.opponents.remove(&(document, path));
    }
}
