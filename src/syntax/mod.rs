//! Parsers for questions, selectors, costs and effects, with spans; name folding.

pub mod cost;
pub mod effect;
pub mod keyword;
mod mistake;
pub mod over;
pub mod question;
pub mod selector;
mod text;
pub mod tokens;
mod words;

pub use mistake::{Mistake, Problem, Span};
pub use text::{fits_pattern, fold, inert_cell, listed, nearest, plural, printable, unknown};
pub(crate) use words::words;
