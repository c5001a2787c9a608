//! Advice as sentences, tables and JSON.

mod check;
mod lands;
mod mulligan;

pub use check::findings;
pub use lands::lands;
pub use mulligan::{
    calls, caution, gain_in_words, goals_in_words, hand_in_words, hands, mulligans, short_in_words,
    verdict_in_words,
};
