//! A seat at the table: a game that follows a script of moves, and then waits for a person.

mod playout;
mod session;
mod wording;

pub use playout::Playout;
pub use session::Session;
