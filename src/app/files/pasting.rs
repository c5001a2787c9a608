//! What happens after a list is read: it updates the open deck, or is introduced as a new one.

use crate::app::App;
use crate::app::action::{Action, DeckAction};
use crate::deck::{Deck, Overlay};
use crate::formats::{NextStep, Summary, Update};
use crate::store::{Loaded, Origin, bundled};
use crate::syntax::plural;

/// Applies a pasted list to the open deck if it is a newer list of the same deck.
pub fn update_open_deck(app: &mut App, pasted: &Loaded) -> bool {
    // The example that opens by itself is nobody's deck until it has been edited.
    let open = app.workspace.open;
    if app.workspace.origin(open) == &Origin::Bundled(bundled::DEFAULT)
        && !app.workspace.is_edited(open)
    {
        return false;
    }
    // Without the pool, whose values are not to be saved unasked.
    let list = Deck::read(&pasted.source, &Overlay::default()).ok();
    let Some((import, update)) = pasted
        .import
        .as_ref()
        .zip(list.and_then(|list| Update::between(app.deck(), &list)))
    else {
        return false;
    };
    let changed = app.edit("the pasted list", |edit| {
        update
            .counts
            .iter()
            .for_each(|&(card, count)| edit.set_count(card, count));
        update
            .first
            .iter()
            .for_each(|&(card, first)| edit.set_field(card, "first", first.then(|| true.into())));
        update
            .remove
            .iter()
            .for_each(|&card| edit.remove_card(card));
        update
            .add
            .iter()
            .for_each(|entry| edit.add_card(entry.to_table()));
        update.dice.iter().for_each(|dice| edit.set_dice(dice));
    });
    if changed {
        app.say(format!(
            "Updated from {}: {}.",
            import.format,
            update.headline()
        ));
        app.say(format!(
            "Tags, questions and the keep rule are kept. {} takes it back.",
            app.key(Action::Undo)
        ));
    } else if update.is_empty() {
        app.say("The pasted list is the same as the open deck.");
    }
    tell_what_was_not_understood(app, &import.warnings);
    true
}

/// Says what was read, what was not understood, and what is worth doing next.
pub fn describe_import(app: &mut App) {
    let Some(import) = &app.workspace.document().import else {
        return;
    };
    let summary = Summary::new(app.deck(), import);
    app.say(format!("{}.", summary.headline()));
    tell_what_was_not_understood(app, &summary.warnings);
    for step in &summary.next {
        let action: Action = match step {
            NextStep::FetchPool { .. } => Action::FetchPool,
            NextStep::TagBasics { .. } | NextStep::TagCards { .. } => DeckAction::QuickTag.into(),
            NextStep::ChooseGame => Action::Settings,
            NextStep::ChooseFirstFive => DeckAction::First.into(),
            NextStep::ChooseLeader => DeckAction::Zone.into(),
        };
        app.say(format!("Press {} to {}.", app.key(action), step.advice()));
    }
    if app.deck().questions.is_empty() && !summary.next.contains(&NextStep::ChooseGame) {
        app.say(format!(
            "Press {} to add the usual questions for {}.",
            app.key(Action::Starter),
            app.deck().game.name
        ));
    }
}

fn tell_what_was_not_understood(app: &mut App, warnings: &[String]) {
    const SHOWN: usize = 2;
    warnings
        .iter()
        .take(SHOWN)
        .for_each(|warning| app.warn(warning));
    if warnings.len() > SHOWN {
        app.warn(format!(
            "{}; {} lists them.",
            plural(warnings.len() - SHOWN, "more warning"),
            app.key(Action::Notes)
        ));
    }
}
