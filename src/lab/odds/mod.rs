//! Sampled odds and tuning.
