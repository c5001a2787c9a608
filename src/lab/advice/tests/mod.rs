//! Advice against brute force, against games played under it, and on wrecked decks.

mod brute_force;
mod check;
mod lands;
mod mulligan;
