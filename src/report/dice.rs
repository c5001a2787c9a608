//! Reports on dice.
