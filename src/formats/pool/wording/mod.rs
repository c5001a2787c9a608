//! Turning rules text into lines of the card language, by a table of wordings for each game.

mod card;
mod fields;
mod fit;
mod games;
mod lines;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use fields::{add_reading, choose_types};
pub use games::Wordings;
