//! Two seats and combat.
