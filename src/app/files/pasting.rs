//! What happens after a list is read: it updates the open deck, or is introduced as a new one.

use crate::app::action::{Action, DeckAction};
use crate::app::command::Command;
use crate::app::model::Model;
use crate::deck::{Deck, Overlay};
use crate::formats::{NextStep, Summary, Update};
use crate::store::{Loaded, Origin, bundled};
use crate::syntax::plural;

/// Applies a pasted list to the open deck if it is a newer list of the same deck.
pub fn update_open_deck(model: &mut Model, pasted: &Loaded) -> bool {
    // The example that opens by itself is nobody's deck until it has been edited.
    let open = model.workspace.open;
    if model.workspace.origin(open) == &Origin::Bundled(bundled::DEFAULT)
        && !model.workspace.is_edited(open)
    {
        return false;
    }
    // Without the pool, whose values are not to be saved unasked.
    let list = Deck::read(&pasted.source, &Overlay::default()).ok();
    let Some((import, list)) = pasted.import.as_ref().zip(list) else {
        return false;
    };
    let Some(update) = Update::between(model.deck().listed(), &list, &import.columns) else {
        return false;
    };
    model.workspace.document_mut().view_plan(None);
    let changed = model.edit(open, "the pasted list", |edit| update.apply(edit));
    if changed {
        model.greets = true;
        model.say(format!(
            "Updated from {}: {}.",
            import.format,
            update.headline()
        ));
        model.say(format!(
            "Tags, questions and the keep rule are kept. {} takes it back.",
            model.key(Action::Undo)
        ));
    } else if update.is_empty() {
        model.say("The pasted list is the same as the open deck.");
    }
    tell_what_was_not_understood(model, &import.warnings);
    true
}

/// Once a pool has told what a list's cards are, the list gets its game's usual questions unasked.
pub fn usual_questions(model: &Model) -> Command {
    let (open, deck) = (model.workspace.document(), model.deck());
    let is_known_list = open.import.is_some() && open.overlay.pool.is_some();
    if is_known_list && deck.questions.is_empty() && !deck.game.starter.questions.is_empty() {
        Command::Act(Action::Starter)
    } else {
        Command::None
    }
}

/// Says what was read, what was not understood, and what is worth doing next.
pub fn describe_import(model: &mut Model) {
    let Some(import) = &model.workspace.document().import else {
        return;
    };
    let summary = Summary::new(model.deck(), import);
    model.greets = true;
    model.say(format!("{}.", summary.headline()));
    tell_what_was_not_understood(model, &summary.warnings);
    for step in &summary.next {
        let action: Action = match step {
            NextStep::FetchPool { .. } => Action::FetchPool,
            NextStep::TagBasics { .. } | NextStep::TagCards { .. } => DeckAction::QuickTag.into(),
            NextStep::ChooseGame => Action::Settings,
            NextStep::ChooseFirstFive => DeckAction::First.into(),
            NextStep::ChooseLeader => DeckAction::Zone.into(),
        };
        model.say(format!("Press {} to {}.", model.key(action), step.advice()));
    }
    let is_pasted = model.workspace.origin(model.workspace.open) == &Origin::Nowhere;
    let is_left_to_user = !is_pasted || model.workspace.document().overlay.pool.is_none();
    if is_left_to_user
        && model.deck().questions.is_empty()
        && !summary.next.contains(&NextStep::ChooseGame)
    {
        model.say(format!(
            "Press {} to add the usual questions for {}.",
            model.key(Action::Starter),
            model.deck().game.name
        ));
    }
}

fn tell_what_was_not_understood(model: &mut Model, warnings: &[String]) {
    const SHOWN: usize = 2;
    for warning in warnings.iter().take(SHOWN) {
        model.warn(warning);
    }
    if warnings.len() > SHOWN {
        model.warn(format!(
            "{}; {} lists them.",
            plural(warnings.len() - SHOWN, "more warning"),
            model.key(Action::Notes)
        ));
    }
}
