//! Choosing a deck: one that is open, a file, or a bundled one.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use tui_input::Input;

use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::message::{Effect, Read, Role, Target};
use crate::app::model::Model;
use crate::app::widgets::{Item, Picker};
use crate::store::{Origin, bundled};

/// A picker whose items follow the path that is typed.
pub struct Browser {
    pub picker: Picker,
    role: Role,
    /// The folder part of what is typed, as typed.
    prefix: String,
}

pub fn choose(model: &Model, role: Role) -> Command {
    let title = match role {
        Role::NewOpponentOf(_) => "Opponent",
        Role::Compare => "Compare with",
        Role::Field => "Add to the field",
        _ => "Open a deck or a list",
    };
    let (picker, prefix) = (Picker::new(title, []), String::new());
    let mut browser = Browser {
        picker,
        role,
        prefix,
    };
    browser.list_folder(model).and(Command::open(browser))
}

pub fn listed(folder: PathBuf, names: Vec<String>) -> Command {
    Command::reply(move |browser: &mut Browser, model| {
        if model.typed_path(&browser.prefix) == folder {
            browser.picker.set_items(browser.items(model, names));
        }
        Command::None
    })
}

impl Browser {
    fn list_folder(&mut self, model: &Model) -> Command {
        self.picker.set_items(self.items(model, Vec::new()));
        Command::Effect(Effect::Read(Read::List(model.typed_path(&self.prefix))))
    }

    fn follow_path(&mut self, model: &Model) -> Command {
        let typed = self.picker.input.value();
        let prefix = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
        if self.prefix == prefix {
            return Command::None;
        }
        self.prefix = prefix.to_owned();
        self.list_folder(model)
    }

    fn items(&self, model: &Model, names: Vec<String>) -> Vec<Item> {
        let (role, prefix, workspace) = (self.role, &self.prefix, &model.workspace);
        let is_open = |origin| prefix.is_empty() && workspace.find_file(&origin).is_some();
        let mut files = Vec::new();
        for name in names {
            let path = model.typed_path(prefix).join(&name);
            if !is_open(Origin::File(path.clone())) {
                let load = Command::load(Target::Path(path), role);
                files.push(Item::new(format!("{prefix}{name}"), "", load));
            }
        }
        if !prefix.is_empty() {
            return files;
        }
        let mut items = Vec::new();
        if role == Role::Compare {
            let pinned = Command::Compare(None);
            items.push(Item::new(
                "pinned",
                "This deck as it was opened or pinned",
                pinned,
            ));
        } else if matches!(role, Role::NewOpponentOf(_)) && model.opponent().is_some() {
            items.push(Item::new("nobody", "Play solitaire", play_alone(model)));
        }
        for (index, document) in workspace.documents.iter().enumerate().rev() {
            let (name, file) = (&document.deck.name, &workspace.files[document.file]);
            let label = match &file.origin {
                Origin::File(path) => model.shown_path(path),
                Origin::Bundled(name) => (*name).to_owned(),
                Origin::Nowhere => name.clone(),
            };
            let note = if file.is_edited() {
                "open, unsaved"
            } else {
                "open"
            };
            items.push(Item::new(label, name, Command::Use(role, index)).note(note));
        }
        items.extend(files.extract_if(.., |item| !is_folder(item)));
        let must_duel = matches!(role, Role::NewOpponentOf(_) | Role::Field);
        for &(name, text) in bundled::DECKS {
            if !is_open(Origin::Bundled(name)) && (!must_duel || bundled::duels(text)) {
                let load = Command::load(Target::Bundled(name), role);
                items.push(Item::new(name, bundled::about(text), load).note("bundled"));
            }
        }
        items.extend(files);
        items
    }

    /// Opens what was typed although it is not listed, which at worst says why it cannot be opened.
    fn open_typed(&self, model: &Model) -> Command {
        let text = self.picker.input.value().trim().to_owned();
        // A deck code pasted here is a deck and no path.
        let target = if text.starts_with("ydke://") || text.starts_with("AAE") {
            let (origin, create) = (Origin::Nowhere, false);
            Target::Text {
                text,
                origin,
                create,
            }
        } else {
            Target::Path(model.typed_path(&text))
        };
        Command::Close.and(Command::load(target, self.role))
    }
}

fn is_folder(item: &Item) -> bool {
    item.label.ends_with('/')
}

fn play_alone(model: &Model) -> Command {
    let alone = Command::ShowMatch(model.workspace.open, None);
    match model.workspace.file().own_path() {
        Some(_) => Command::edit("opponent", |edit| edit.set_text("opponent", None)).and(alone),
        None => alone,
    }
}

impl Dialog for Browser {
    fn press(&mut self, model: &Model, mut key: Key) -> Command {
        match (key.code, self.picker.item()) {
            (KeyCode::Enter, None) => return self.open_typed(model),
            (KeyCode::Enter, Some(item)) if is_folder(item) => key.code = KeyCode::Tab,
            _ => {}
        }
        self.picker.press(model, key).and(self.follow_path(model))
    }

    fn edit_text(&mut self, model: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        Some(
            self.picker
                .edit_text(model, change)?
                .and(self.follow_path(model)),
        )
    }

    fn has_field(&self) -> bool {
        true
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        self.picker.hints()
    }
}
