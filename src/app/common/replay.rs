//! From a figure to a game behind it.

use super::split::Pairing;
use crate::app::command::Command;
use crate::app::model::{Model, Replay};
use crate::app::widgets::{Item, Picker};
use crate::lab::duel::Wanted;

/// Asks which game of a match to watch. `label` is what sets the match apart from the open one,
/// such as `ratio = 2`, and `special` a kind of game to offer before the usual ones.
pub fn choose(
    model: &Model,
    pairing: &Pairing,
    label: Option<String>,
    special: Option<Wanted>,
) -> Command {
    let duel = match pairing.duel() {
        Ok(duel) => duel,
        Err(problem) => return Command::Fail(problem),
    };
    let items = special.into_iter().chain(Wanted::usual()).map(|wanted| {
        let words = wanted.words(&duel);
        let replay = Replay {
            decks: pairing.decks.clone(),
            bots: pairing.bots,
            index: 0,
            label: label
                .as_ref()
                .map_or(words.clone(), |label| format!("{label}, {words}")),
            from: model.focus,
        };
        Item::new(words, "", Command::FindGame(Box::new(replay), wanted))
    });
    let title = format!("Watch {}", duel.names().join(" against "));
    Command::open(Picker::new(title, items))
}
