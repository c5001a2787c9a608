//! A short tour of the example deck: one key a step, which the user really presses.

use super::action::{Action, DiceAction, Playback};

/// The action that ends each step, and what to say after its key.
pub const STEPS: [(Action, &str); 8] = [
    (
        Action::More,
        "adds a copy of the selected card. Every figure follows.",
    ),
    (
        Action::Undo,
        "takes it back. ▲ and ▼ mark what an edit has changed.",
    ),
    (
        Action::NextPane,
        "goes to Odds: your chance of each kind of hand.",
    ),
    (
        Action::Explain,
        "explains the selected figure, in any pane.",
    ),
    (
        Action::NextPane,
        "goes to Dice: how often you cannot pay for a card.",
    ),
    (
        Action::Dice(DiceAction::ApplyBest),
        "takes the best dice, and fewer cards stay unpaid.",
    ),
    (
        Action::Play(Playback::NextTurn),
        "plays a round of a sample game.",
    ),
    (
        Action::Open,
        "opens your own list. Pasting one opens it too.",
    ),
];

/// The step after `action`; `None` once the tour is over.
pub fn after(step: usize, action: Action) -> Option<usize> {
    let next = step + usize::from(STEPS[step].0 == action);
    (next < STEPS.len() && action != Action::Cancel).then_some(next)
}
