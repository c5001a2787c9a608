//! What headings mean and what tells a list's game, as a table of data.

mod pattern;
mod table;
mod tell;

pub use table::{Dialect, Family, SIGNS};
pub use tell::{
    COMPANION, Clues, MAGIC, family_of, is_basic_land, is_card_number, is_finish, is_furniture,
    is_singleton,
};
