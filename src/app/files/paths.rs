//! Keeping a deck's paths true when it, or a file that it names, is saved somewhere else.

use std::path::Path;

use crate::app::document::Link;
use crate::app::model::Model;
use crate::deck::Links;
use crate::store::Origin;

const LABEL: &str = "paths for the new folder";

/// How the file at `from` should name `target`.
pub fn relative_to(from: &Path, target: &Path) -> String {
    from.parent()
        .and_then(|folder| target.strip_prefix(folder).ok())
        .unwrap_or(target)
        .display()
        .to_string()
}

/// After a save that did not happen.
pub fn spell_as_before(model: &mut Model, file: usize) {
    if let Some(((_, steps), document)) = model
        .disk
        .respelt
        .take_if(|(respelt, _)| *respelt == file)
        .zip(model.workspace.document_of(file))
    {
        model.workspace.retract(LABEL, steps);
        keep_opponent(model, document);
    }
    spell_for_own_file(model, file);
}

/// True if that changed its text.
pub fn spell_for_own_file(model: &mut Model, file: usize) -> bool {
    model.workspace.files[file]
        .own_path()
        .map(Path::to_owned)
        .is_some_and(|own| spell_for(model, file, &own))
}

/// If `file` is a deck, makes its paths lead to the same files from `home`. True if any changed.
pub fn spell_for(model: &mut Model, file: usize, home: &Path) -> bool {
    let Some(document) = model.workspace.document_of(file) else {
        return false;
    };
    let open = &model.workspace.documents[document];
    let (deck, card_set, rules) = (
        open.deck.clone(),
        open.card_set,
        open.rules.filter(|_| open.overlay.game.is_none()),
    );
    let changes = [
        (
            "game",
            rules.and_then(|rules| respell_link(model, document, &deck.game.id, rules, home)),
        ),
        (
            "card_set",
            deck.card_set
                .as_ref()
                .zip(card_set)
                .and_then(|(path, set)| respell_link(model, document, path, set, home)),
        ),
        (
            "opponent",
            deck.opponent
                .as_ref()
                .and_then(|path| respell_opponent(model, document, path, home)),
        ),
    ];
    let changes: Vec<_> = changes.iter().filter(|(_, path)| path.is_some()).collect();
    if changes.is_empty() {
        return false;
    }
    let edited = model.workspace.edit(document, LABEL, |edit| {
        for (key, path) in &changes {
            edit.set_text(key, path.as_deref());
        }
    });
    if let Err(problem) = &edited {
        model.fail(problem);
    }
    model.disk.respelt = Some((file, model.workspace.steps()));
    keep_opponent(model, document);
    edited.is_ok()
}

/// A bundled file needs no path: it is found from anywhere, and is saved beside the deck.
fn respell_link(
    model: &mut Model,
    document: usize,
    path: &str,
    file: usize,
    home: &Path,
) -> Option<String> {
    let to = model.workspace.files[file].origin.clone();
    let Origin::File(target) = &to else {
        return None;
    };
    let spelt = relative_to(home, target);
    let link = Link {
        file,
        from_folder: home.parent().map(Path::to_owned),
        to,
    };
    let linked = &mut model.workspace.documents[document].linked;
    if linked.get(path) == Some(&link) {
        return None;
    }
    linked.insert(spelt.clone(), link);
    Some(spelt).filter(|spelt| spelt != path)
}

fn respell_opponent(model: &mut Model, document: usize, path: &str, home: &Path) -> Option<String> {
    let new_folder = home.parent().filter(|_| Links::is_path(path))?;
    let own_folder = model
        .settings
        .folder
        .join(model.workspace.origin(document).resolve(""));
    let known = &mut model.disk.opponents;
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
fn keep_opponent(model: &mut Model, document: usize) {
    let document = &mut model.workspace.documents[document];
    document.opponent_named = document.deck.opponent.clone();
}

/// For an opponent that has just been found by its path from where the deck is now.
pub fn forget_opponent_path(model: &mut Model, document: usize) {
    if let Some(path) = model.workspace.documents[document].deck.opponent.clone() {
        model.disk.opponents.remove(&(document, path));
    }
}
