//! A player's pile and hand, shared by solitaire and duels.
