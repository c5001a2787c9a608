//! Running a duel.
