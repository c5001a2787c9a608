//! The compiled deck, testing a hand against a question, mulligans, and paying costs.

mod chart;
mod compile;
mod curve;
mod habit;
mod opening;
mod packed;
pub mod pay;
mod policy;
pub mod query;
mod seen;

pub use chart::{Chart, Choice, Counts, Sorting, TIE};
pub use curve::Curve;
pub use habit::{Habit, Holding};
pub use opening::{Keeper, Opening, Ruling, Step};
pub use packed::Packed;
pub use policy::Policy;
pub use query::{Node, Query, Scope, Tally};
pub use seen::Seen;
