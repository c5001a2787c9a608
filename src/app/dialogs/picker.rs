//! A list to choose from, narrowed by typing.

use crossterm::event::KeyCode;
use tui_input::Input;

use super::decks::{self, Browser};
use super::{Then, motion_while_typing, then, type_key};
use crate::app::App;
use crate::app::key::Key;
use crate::syntax::fold;

#[derive(Clone, Debug)]
pub struct Item {
    pub label: String,
    pub detail: String,
    /// Shown at the right edge: a key, a value.
    pub note: String,
    pub(super) chosen: Then,
}

impl Item {
    pub fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        chosen: impl Fn(&mut App) + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            note: String::new(),
            chosen: then(chosen),
        }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub struct Picker {
    pub title: String,
    pub input: Input,
    pub(super) items: Vec<Item>,
    /// The items that match, best first.
    pub(super) shown: Vec<usize>,
    pub selected: usize,
    /// Called with the selected item's label whenever the selection moves.
    pub(super) on_move: Option<fn(&mut App, &str)>,
    pub(super) on_cancel: Option<Then>,
    /// For a picker of decks, whose items follow the path that is typed.
    pub(super) browser: Option<Browser>,
}

impl Picker {
    pub fn new(title: impl Into<String>, items: Vec<Item>) -> Self {
        let shown = (0..items.len()).collect();
        Self {
            title: title.into(),
            input: Input::default(),
            items,
            shown,
            selected: 0,
            on_move: None,
            on_cancel: None,
            browser: None,
        }
    }

    pub fn starting_at(self, selected: Option<usize>) -> Self {
        Self {
            selected: selected.unwrap_or(0),
            ..self
        }
    }

    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Item> + Clone {
        self.shown.iter().map(|&index| &self.items[index])
    }

    pub(super) fn narrow(&mut self) {
        let typed = fold(self.input.value());
        let words: Vec<String> = self.input.value().split_whitespace().map(fold).collect();
        let rank = |item: &Item| {
            let (label, detail) = (fold(&item.label), fold(&item.detail));
            let has_every_word = words
                .iter()
                .all(|word| label.contains(word) || detail.contains(word));
            [
                label == typed,
                label.starts_with(&typed),
                label.contains(&typed),
                has_every_word,
            ]
            .iter()
            .position(|&fits| fits)
        };
        let mut ranked: Vec<(usize, usize)> = self
            .items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((rank(item)?, index)))
            .collect();
        ranked.sort_unstable();
        self.shown = ranked.into_iter().map(|(_, index)| index).collect();
        self.selected = self.selected.min(self.shown.len().saturating_sub(1));
    }

    pub(super) fn preview(&self, app: &mut App) {
        if let Some((on_move, item)) = self.on_move.zip(self.shown().nth(self.selected)) {
            on_move(app, &item.label);
        }
    }

    pub(super) fn change(&mut self, app: &mut App, change: impl FnOnce(&mut Input)) {
        change(&mut self.input);
        self.selected = 0;
        decks::follow_path(app, self);
        self.narrow();
        self.preview(app);
    }

    pub(super) fn press(mut self, app: &mut App, key: Key) -> Option<Self> {
        let item = self.shown().nth(self.selected).cloned();
        let is_folder =
            self.browser.is_some() && item.as_ref().is_some_and(|item| item.label.ends_with('/'));
        match (key.code, item, motion_while_typing(key)) {
            (KeyCode::Enter, Some(item), _) if !is_folder => {
                item.chosen.0(app);
                return None;
            }
            (KeyCode::Enter, None, _) if decks::open_typed(app, &self) => return None,
            (KeyCode::Enter | KeyCode::Tab, Some(item), _) => {
                self.change(app, |input| *input = item.label.into())
            }
            (.., Some(motion)) => {
                self.selected = motion.from(self.selected, self.shown.len());
                self.preview(app);
            }
            _ => self.change(app, |input| type_key(input, key)),
        }
        Some(self)
    }
}
