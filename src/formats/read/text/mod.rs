//! Lists as lines of text, from any client or typed by hand.

mod blocks;
mod count;
mod dialect;
mod heading;
mod line;
mod outline;
mod part;
mod prose;
mod reader;

pub use count::Counts;
pub use heading::{Heading, Topic, is_total, zone_named};
pub use line::{CardLine, apply_category};
pub use reader::read;
