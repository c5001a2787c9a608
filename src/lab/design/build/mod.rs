//! What players would make of a card set: the best deck against a field, and the metagame.

mod best;
mod climb;
mod collection;
mod explore;
mod nerf;
mod strength;
#[cfg(test)]
mod tests;

pub use best::{Brief, Built, EFFORTS, build};
pub use collection::{Lock, with_card_set};
pub use explore::{
    CardRole, EXPLORING_GAMES, Exploration, MOST_REPLIES, USUAL_REPLIES, best_reply, explore,
};
pub use nerf::Nerf;
