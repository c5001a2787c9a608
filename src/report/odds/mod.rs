//! Reports on odds and tuning.
