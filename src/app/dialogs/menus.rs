//! The command palette and the list of themes.

use super::{Item, Picker, pick, then};
use crate::app::action::Action;
use crate::app::message::{Effect, Write};
use crate::app::{App, update};

pub fn palette(app: &mut App) {
    let mut bindings: Vec<_> = app
        .settings
        .keymap
        .iter()
        .filter(|(binding, _)| !matches!(binding.action, Action::Move(_) | Action::Palette))
        .collect();
    bindings.sort_by_key(|(binding, _)| {
        binding
            .action
            .pane()
            .map_or(1, |pane| if pane == app.focus { 0 } else { 2 })
    });
    let items = bindings.into_iter().map(|(binding, keys)| {
        Item::new(binding.command, binding.about, |app| {
            update::act(app, binding.action)
        })
        .note(keys.first().map(ToString::to_string).unwrap_or_default())
    });
    let picker = Picker::new("Commands", items.collect());
    pick(app, picker);
}

pub fn themes(app: &mut App) {
    let before = app.settings.theme.clone();
    let item = |name: &String| {
        Item::new(name, "", |app| {
            app.effects.push(Effect::Write(Write::RememberTheme(
                app.settings.theme.clone(),
            )))
        })
    };
    let picker = Picker::new("Theme", app.settings.themes.iter().map(item).collect());
    let mut picker =
        picker.starting_at(app.settings.themes.iter().position(|name| *name == before));
    picker.on_move = Some(|app, name| name.clone_into(&mut app.settings.theme));
    picker.on_cancel = Some(then(move |app| app.settings.theme.clone_from(&before)));
    pick(app, picker);
}
