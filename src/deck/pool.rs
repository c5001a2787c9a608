//! What is known of a game's cards apart from any deck.

use super::{Entry, Game, Zone};

pub trait Pool: std::fmt::Debug + Send + Sync {
    /// Fills in what the entries leave out. It sees the whole deck, as a fetch land needs.
    /// Returns what the user should know of the pool's gaps.
    fn fill(&self, game: &Game, entries: &mut [Entry]) -> Vec<String>;

    /// Up to `most` names that go on from what was typed, the likeliest first.
    fn complete(&self, typed: &str, most: usize) -> Vec<String>;

    /// Whether the card of this name can be nothing but a leader.
    fn is_leader(&self, name: &str) -> bool;

    /// Shows each card that a deck may hold, in the order of their names.
    fn list(&self, visit: &mut dyn FnMut(Listing));
}

/// What a card is searched by. It only borrows, as a pool lists tens of thousands at once.
pub struct Listing<'a> {
    pub name: &'a str,
    /// Empty unless it takes an id to tell the card from others of its name.
    pub id: &'a str,
    pub zone: Zone,
    pub cost: &'a str,
    pub repeat: &'a str,
    pub makes: &'a str,
    /// Its tags and traits.
    pub words: &'a [&'a str],
    pub numbers: &'a [(&'a str, u32)],
    /// The type line of its front.
    pub types: &'a str,
    /// The text of all its faces, with control characters between the lines.
    pub text: &'a str,
    /// The one leader whose decks may hold it, if any.
    pub owner: &'a str,
}
