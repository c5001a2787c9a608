//! Pure readers and writers of lists and pools.

use crate::syntax::Problem;

/// How a list was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// Such as "Arena text".
    pub format: &'static str,
    /// Each line that was not understood, with its number.
    pub warnings: Vec<String>,
}

pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The text as a deck file: itself if it is one, else the deck file that the list stands for.
pub fn to_deck_file(
    _label: &str,
    text: &str,
    _game: Option<&str>,
) -> Result<(String, Option<Import>), Problem> {
    Ok((text.to_owned(), None))
}
