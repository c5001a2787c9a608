//! The command palette, and the lists of themes and bots.

use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::message::{Effect, Write};
use crate::app::model::Model;
use crate::app::widgets::{Item, Picker};
use crate::lab::duel::Bot;

pub fn palette(model: &Model) -> Command {
    let mut bindings: Vec<_> = model.settings.keymap.iter().collect();
    bindings.retain(|(binding, _)| !matches!(binding.action, Action::Move(_) | Action::Palette));
    // The designer's views bring decks of their own.
    bindings.retain(|(binding, _)| {
        model.applies(binding.action) || matches!(binding.action, Action::Show(_))
    });
    bindings.sort_by_key(|(binding, _)| match binding.action.pane() {
        Some(pane) if pane == model.focus => 0,
        None => 1,
        Some(_) => 2,
    });
    let items = bindings.into_iter().map(|(binding, keys)| {
        let key = keys.first().map(ToString::to_string).unwrap_or_default();
        Item::new(binding.command, binding.about, Command::Act(binding.action)).note(key)
    });
    Command::open(Picker::new("Commands", items))
}

pub fn themes(model: &Model) -> Command {
    let items = model.settings.themes.iter().map(|name| {
        let remember = Effect::Write(Write::RememberTheme(name.clone()));
        Item::new(name, "", Command::Effect(remember))
    });
    Command::open(Picker::new("Theme", items).previewing(Command::Theme, &model.settings.theme))
}

/// Asks for the bot of this player, and then of the next.
pub fn bots(model: &Model, player: usize) -> Command {
    let deck = match player {
        0 => &model.deck().name,
        1 => model.opponent().map_or("the opponent", |deck| &deck.name),
        _ => return Command::None,
    };
    let items = Bot::ALL.map(|bot| {
        let mut chosen = model.bots;
        chosen[player] = bot;
        let next = Command::later(move |model| bots(model, player + 1));
        Item::new(bot.name(), bot.about(), Command::Bots(chosen).and(next))
    });
    let picker = Picker::new(format!("The bot that plays {deck}"), items);
    Command::open(picker.starting_at(model.bots[player].name()))
}
