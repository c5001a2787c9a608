//! The compiled deck, testing a hand against a question, mulligans, and paying costs.

pub mod pay;
