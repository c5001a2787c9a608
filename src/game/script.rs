//! A game as its seed and its choices: what is watched, played by hand, kept in a file and replayed.

pub use super::choice::Choice;

/// The person plays deck A.
pub const PERSON: usize = 0;

/// One decision.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// "Wolf attacks the face". Files hold these words, so they never change.
    pub words: String,
    /// Not known of an entry from a file, which is found by its words.
    pub choice: Option<Choice>,
    pub by_hand: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script {
    pub entries: Vec<Entry>,
    /// Past the entries the game waits for the person, and else the bots finish it.
    pub is_seated: bool,
}

impl Script {
    pub fn has_moves_by_hand(&self) -> bool {
        self.entries.iter().any(|entry| entry.by_hand)
    }
}
