//! The compiled deck, testing a hand against a question, mulligans, and paying costs.

mod compile;
mod curve;
mod opening;
mod packed;
pub mod pay;
mod policy;
pub mod query;
mod seen;

pub use curve::Curve;
pub use opening::{Opening, Step};
pub use packed::Packed;
pub use policy::{Holding, Policy};
pub use query::{Node, Query, Scope, Tally};
pub use seen::Seen;
