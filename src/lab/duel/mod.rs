//! Many duels.
