//! The kinds of dialog, which any pane or dialog may fill in and open.

mod complete;
mod confirm;
mod form;
mod picker;
mod sheet;
pub mod typing;

pub use complete::{Words, known_tags};
pub use confirm::Confirm;
pub use form::{Field, Form, split_list};
pub use picker::{Item, Picker};
pub use sheet::{Paragraph, Sheet};
