//! Analysing dice.
