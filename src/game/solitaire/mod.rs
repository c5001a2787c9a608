//! One seat playing alone.
