//! Reports on duels.
