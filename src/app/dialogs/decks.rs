//! Choosing a deck: one that is open, a file, or a bundled one.

use std::path::{Path, PathBuf};

use super::{Dialog, Item, Picker, pick};
use crate::app::files::{self, opening};
use crate::app::message::{Effect, Read, Role, Target};
use crate::app::{App, panes};
use crate::store::{Origin, bundled};

#[derive(Clone, Debug)]
pub struct Browser {
    role: Role,
    /// The folder part of what is typed, as typed, and where it leads.
    prefix: String,
    folder: PathBuf,
}

pub fn choose(app: &mut App, role: Role) {
    let title = match role {
        Role::NewOpponentOf(_) => "Opponent",
        Role::Compare => "Compare with",
        Role::Field => "Add to the field",
        _ => "Open a deck or a list",
    };
    let browser = Browser {
        role,
        prefix: String::new(),
        folder: app.typed_path(""),
    };
    app.effects
        .push(Effect::Read(Read::List(browser.folder.clone())));
    let items = items(app, &browser, Vec::new());
    pick(
        app,
        Picker {
            browser: Some(browser),
            ..Picker::new(title, items)
        },
    );
}

fn items(
    app: &App,
    Browser {
        role,
        prefix,
        folder,
    }: &Browser,
    names: Vec<String>,
) -> Vec<Item> {
    let role = *role;
    let is_open = |origin: Origin| prefix.is_empty() && app.workspace.find_file(&origin).is_some();
    let files = names
        .into_iter()
        .filter(|name| !is_open(Origin::File(folder.join(name))))
        .map(|name| {
            let path = folder.join(&name);
            Item::new(format!("{prefix}{name}"), "", move |app| {
                use_target(app, role, Target::Path(path.clone()))
            })
        });
    if !prefix.is_empty() {
        return files.collect();
    }
    let special = match role {
        Role::NewOpponentOf(_) if app.opponent().is_some() => {
            Some(Item::new("nobody", "Play solitaire", |app| {
                name_opponent(app, None)
            }))
        }
        Role::Compare => Some(Item::new(
            "pinned",
            "This deck as it was opened or pinned",
            |app| panes::odds::compare_with(app, None),
        )),
        _ => None,
    };
    let open = app
        .workspace
        .documents
        .iter()
        .enumerate()
        .map(|(index, document)| {
            let label = match app.workspace.origin(index) {
                Origin::File(path) => app.shown_path(path),
                Origin::Bundled(name) => (*name).to_owned(),
                Origin::Nowhere => document.deck.name.clone(),
            };
            let item = Item::new(label, document.deck.name.as_str(), move |app| {
                opening::take_role(app, role, index)
            });
            item.note(if app.workspace.files[document.file].is_edited() {
                "open, unsaved"
            } else {
                "open"
            })
        });
    let must_duel = matches!(role, Role::NewOpponentOf(_) | Role::Field);
    let suits = |&&(name, text): &&(&'static str, &str)| {
        !is_open(Origin::Bundled(name)) && (!must_duel || bundled::duels(text))
    };
    let bundled = bundled::DECKS.iter().filter(suits).map(|&(name, text)| {
        Item::new(name, bundled::about(text), move |app| {
            use_target(app, role, Target::Bundled(name))
        })
        .note("bundled")
    });
    let (folders, files): (Vec<Item>, Vec<Item>) =
        files.partition(|item| item.label.ends_with('/'));
    special
        .into_iter()
        .chain(open.rev())
        .chain(files)
        .chain(bundled)
        .chain(folders)
        .collect()
}

/// Lists another folder once the typed path leads there.
pub(super) fn follow_path(app: &mut App, picker: &mut Picker) {
    let typed = picker.input.value();
    let prefix = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    if let Some(browser) = picker
        .browser
        .as_mut()
        .filter(|browser| browser.prefix != prefix)
    {
        (browser.prefix, browser.folder) = (prefix.to_owned(), app.typed_path(prefix));
        app.effects
            .push(Effect::Read(Read::List(browser.folder.clone())));
        picker.items = items(app, browser, Vec::new());
    }
}

pub fn listed(app: &mut App, folder: &Path, names: Vec<String>) {
    let Some(Dialog::Picker(Picker {
        browser: Some(browser),
        ..
    })) = &app.dialog
    else {
        return;
    };
    let items = (browser.folder == folder).then(|| items(app, browser, names));
    if let (Some(Dialog::Picker(picker)), Some(items)) = (&mut app.dialog, items) {
        picker.items = items;
        picker.narrow();
    }
}

/// Opens what was typed although it is not listed, which at worst says why it cannot be opened.
pub(super) fn open_typed(app: &mut App, picker: &Picker) -> bool {
    let Some(browser) = &picker.browser else {
        return false;
    };
    let typed = picker.input.value().trim();
    // A deck code pasted here is a deck and no path.
    let target = if typed.starts_with("ydke://") || typed.starts_with("AAE") {
        Target::Text {
            text: typed.to_owned(),
            origin: Origin::Nowhere,
            create: false,
        }
    } else {
        Target::Path(app.typed_path(typed))
    };
    use_target(app, browser.role, target);
    true
}

fn use_target(app: &mut App, role: Role, target: Target) {
    app.effects.push(Effect::Read(Read::Open(target, role)));
}

/// Writes the choice to a deck that has a file of its own, so that it is there next time.
pub fn record_opponent(app: &mut App, opponent: usize) {
    let own = app.workspace.files[app.workspace.document().file].own_path();
    match (own, app.workspace.origin(opponent)) {
        (Some(own), Origin::File(path)) => name_opponent(app, Some(files::relative_to(own, path))),
        (Some(_), Origin::Bundled(name)) => name_opponent(app, Some((*name).to_owned())),
        _ => {}
    }
}

fn name_opponent(app: &mut App, name: Option<String>) {
    if app.workspace.files[app.workspace.document().file]
        .own_path()
        .is_some()
    {
        app.edit("opponent", |edit| {
            edit.set_text("opponent", name.as_deref())
        });
    }
    let document = app.workspace.document_mut();
    (document.opponent, document.opponent_named) = (None, document.deck.opponent.clone());
}
