//! Answers about a deck's draws, exact where they can be and sampled where not, and tuning by them.

mod answer;
mod best;
mod cards;
mod consistency;
mod draws;
mod goals;
mod groups;
mod hold;
mod learn;
mod left_out;
mod matters;
mod mix;
mod mulligan_rates;
mod oracle;
mod paired;
mod sample;
mod shift;
#[cfg(test)]
mod tests;
mod totals;
mod tune;
mod what_if;
mod wording;

pub use answer::{
    Answer, MeanTurn, answer, answer_all, answer_beside, answer_in_steps, check_hold, check_keep,
    check_question,
};
pub use best::Solved;
pub use cards::{OnCurve, Prized, on_curve, prized};
pub use consistency::{Calculator, Consistency, KeyOdds, consistency};
pub use draws::{Counted, Dealt, DealtHand, Spread, spread};
pub use goals::Goals;
pub use groups::Group;
pub use hold::hold_warning;
pub use left_out::left_out;
pub use mulligan_rates::{MulliganRates, mulligan_rates};
pub use oracle::{Method, Oracle, Setting};
pub use shift::Shift;
pub use totals::{Chart, Total, chart};
pub use tune::{Tuning, tune};
pub use what_if::{Comparison, Neighbour, Neighbours, Room, compare, neighbours};
pub use wording::{mulligan_in_words, not_read_note, play_notes, untyped_note};
