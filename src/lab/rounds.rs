//! Later rounds of a dice game, from played games.
