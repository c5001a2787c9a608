//! The terminal, signals, the event loop and the worker threads.

mod colour;
mod disk;
mod escapes;
mod events;
mod frames;
mod input;
mod keeper;
mod paint;
mod screen;
mod session;
mod start;
#[cfg(test)]
mod tests;
mod watch;
mod workers;

pub use start::{Options, run};
