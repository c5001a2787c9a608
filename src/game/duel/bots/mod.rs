//! The players of duels. The fixed bots plan a turn directly; the others list moves.

mod aim;
mod appraise;
mod attack;
mod bot;
mod choose;
mod expert;
mod instinct;
mod moves;
mod players;
mod search;
mod spend;
mod standing;

pub use bot::Bot;
pub use instinct::Instinct;
pub use players::Players;
#[cfg(test)]
pub use {
    appraise::Appraiser,
    moves::{Plan, list},
    spend::Planner,
};
