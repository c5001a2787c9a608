//! Advice as sentences, tables and JSON.

mod mulligan;

pub use mulligan::mulligans;
