//! One game, as a log and a table to look at.

mod narrator;
mod table;

use super::{Match, Referee};
use crate::game::view::{Moment, Watched};
use narrator::Narrator;

/// Plays game `index` of the run that `seed` names, exactly as a batch does, and shows it at `moment`.
pub fn watch(duel: &Match, seed: u64, index: u64, moment: Moment) -> Watched {
    let mut narrator = Narrator::new(duel, moment);
    Referee::new(duel).play(seed, index, &mut narrator);
    narrator.watched()
}
