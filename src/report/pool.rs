//! Reports on card pools.
