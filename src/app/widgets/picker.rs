//! A list to choose from, narrowed by typing.

use crossterm::event::KeyCode;
use tui_input::Input;

use super::typing;
use crate::app::command::{Command, Dialog};
use crate::app::key::Key;
use crate::app::model::Model;
use crate::syntax::fold;

pub struct Item {
    pub label: String,
    pub detail: String,
    /// Shown at the right edge: a key, a value.
    pub note: String,
    chosen: Command,
}

impl Item {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, chosen: Command) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            note: String::new(),
            chosen,
        }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }
}

/// Shows what choosing a label would do.
type Preview = fn(String) -> Command;

#[derive(Default)]
pub struct Picker {
    pub title: String,
    pub input: Input,
    items: Vec<Item>,
    /// The items that match, best first.
    shown: Vec<usize>,
    pub selected: usize,
    /// With the label that cancelling goes back to.
    preview: Option<(Preview, String)>,
}

impl Picker {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        let title = title.into();
        let mut picker = Self {
            title,
            ..Self::default()
        };
        picker.set_items(items.into_iter().collect());
        picker
    }

    pub fn starting_at(mut self, label: &str) -> Self {
        let start = self.shown().position(|item| item.label == label);
        self.selected = start.unwrap_or(0);
        self
    }

    pub fn previewing(mut self, preview: Preview, now: &str) -> Self {
        self.preview = Some((preview, now.to_owned()));
        self.starting_at(now)
    }

    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.shown.iter().map(|&index| &self.items[index])
    }

    pub fn item(&self) -> Option<&Item> {
        self.shown().nth(self.selected)
    }

    pub fn set_items(&mut self, items: Vec<Item>) {
        self.items = items;
        self.narrow();
    }

    fn narrow(&mut self) {
        let typed = fold(self.input.value());
        let words: Vec<String> = self.input.value().split_whitespace().map(fold).collect();
        let mut ranked = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let (label, detail) = (fold(&item.label), fold(&item.detail));
            let has = |word: &String| label.contains(word) || detail.contains(word);
            let fits = [
                label == typed,
                label.starts_with(&typed),
                label.contains(&typed),
                words.iter().all(has),
            ];
            ranked.extend(fits.iter().position(|&fits| fits).map(|rank| (rank, index)));
        }
        ranked.sort_unstable();
        self.shown = ranked.into_iter().map(|(_, index)| index).collect();
        self.selected = self.selected.min(self.shown.len().saturating_sub(1));
    }

    fn preview(&self) -> Command {
        match (&self.preview, self.item()) {
            (Some((preview, _)), Some(item)) => preview(item.label.clone()),
            _ => Command::None,
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut Input)) -> Command {
        change(&mut self.input);
        self.selected = 0;
        self.narrow();
        self.preview()
    }
}

impl Dialog for Picker {
    fn opened(&mut self, _: &Model) -> Command {
        self.preview()
    }

    fn press(&mut self, _: &Model, key: Key) -> Command {
        let item = self.shown.get(self.selected).map(|&at| &mut self.items[at]);
        match (key.code, item, typing::motion(key)) {
            (KeyCode::Enter, Some(item), _) => Command::Close.and(std::mem::take(&mut item.chosen)),
            (KeyCode::Tab, Some(item), _) => {
                let label = item.label.clone();
                self.change(|input| *input = label.into())
            }
            (.., Some(motion)) => {
                self.selected = motion.from(self.selected, self.shown.len());
                self.preview()
            }
            _ => self.change(|input| typing::type_key(input, key)),
        }
    }

    fn edit_text(&mut self, _: &Model, change: &dyn Fn(&mut Input)) -> Option<Command> {
        Some(self.change(change))
    }

    fn has_field(&self) -> bool {
        true
    }

    fn takes_the_wheel(&self) -> bool {
        true
    }

    fn cancelled(&self, _: &Model) -> Command {
        let preview = self.preview.clone();
        preview.map_or(Command::None, |(preview, before)| preview(before))
    }

    fn hints(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Enter", "choose"),
            ("Esc", "cancel"),
            ("Up/Down", "move"),
            ("Tab", "complete"),
            ("type", "to narrow"),
        ]
    }
}
