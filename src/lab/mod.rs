//! Many evaluations: sampled odds, tuning, win rates, sweeps, balance, meta.

pub mod advice;
pub mod browse;
pub mod design;
pub mod duel;
pub mod odds;
pub mod rounds;
pub mod seat;
