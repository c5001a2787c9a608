//! Edits to the counts and tags of cards.

use crate::app::command::{Change, Command};
use crate::app::model::Model;
use crate::deck::{Deck, SavedQuestion};
use crate::lab::odds::{Shift, Total};
use crate::syntax::{fold, listed, plural};

pub fn describe(deck: &Deck, cards: &[usize]) -> String {
    match cards {
        [only] => deck.cards[*only].name().to_owned(),
        [_, _] | [_, _, _] => listed(cards.iter().map(|&card| deck.cards[card].name())),
        several => plural(several.len(), "marked card"),
    }
}

pub fn change_counts(deck: &Deck, cards: Vec<usize>, by: i32) -> Command {
    Command::edit(format!("{by:+} {}", describe(deck, &cards)), move |edit| {
        for card in cards {
            let count = edit.deck.cards[card].entry.count();
            edit.set_count(card, count.saturating_add_signed(by));
        }
    })
}

/// Gives the marked cards the tag, or takes it away if all have it.
pub fn toggle_tag(model: &Model, tag: &str) -> Command {
    let (cards, key) = (model.targets(), fold(tag));
    let all_have_it = move |model: &Model| {
        let mut cards = model.targets().into_iter();
        cards.all(|card| model.deck().cards[card].has_tag(&key))
    };
    let on = !all_have_it(model);
    let sign = if on { '+' } else { '-' };
    let label = format!("{sign}{tag} on {}", describe(model.deck(), &cards));
    let stays = format!("`{tag}` comes from the card pool or the game, so it stays.");
    let (tag, is_removal) = (tag.to_owned(), !on && !cards.is_empty());
    let edit = Command::edit(label, move |edit| {
        for card in cards {
            edit.set_tag(card, &tag, on);
        }
    });
    edit.and(Command::later(move |model| {
        if is_removal && all_have_it(model) {
            Command::say(stays)
        } else {
            Command::None
        }
    }))
}

/// Moves a total by `by` cards in the proportions of `shares`, sparing what the questions ask for.
pub fn move_total(
    model: &Model,
    shares: &Deck,
    spared: &[SavedQuestion],
    total: &Total,
    by: i64,
) -> Command {
    let shift = match Shift::new([model.deck(), shares, model.baseline()], spared, total, by) {
        Ok(shift) => shift,
        Err(problem) => return Command::warn(problem.headline()),
    };
    let words = shift.words(model.deck());
    let change = Change::new(format!("{by:+} {}", total.name()), move |edit| {
        for change in &shift.changes {
            match change.to {
                0 if edit.deck.cards[change.card].is_stand_in() => edit.remove_card(change.card),
                count => edit.set_count(change.card, count),
            }
        }
        for card in &shift.stand_ins {
            edit.add_own_card(card.to_table());
        }
    });
    Command::Edit(change.then(Command::say(words)))
}
