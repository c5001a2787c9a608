//! The designer's tools: sweeps, balancing, the metagame.
