//! Dice analysis: the cost equation and the exact figures.
