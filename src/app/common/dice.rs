//! The dice equation, which says what types of dice a deck has a use for.

use crate::app::jobs::Lane;
use crate::app::model::Model;
use crate::dice::Equation;

pub const EQUATION: Lane<Equation> = Lane::quick("equation");

/// Whether the deck holds dice of this type, or has costs that ask for them.
pub fn is_in_use(model: &Model, kind: usize) -> bool {
    let asks = |equation: &Equation| equation.types.iter().any(|load| load.kind == kind);
    model.deck().dice[kind] > 0 || model.slot(EQUATION).latest().is_some_and(asks)
}
