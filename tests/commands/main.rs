//! The commands, as a user runs them. One binary, since each one more is another slow link.

mod advice;
mod build;
mod design;
mod dice;
#[cfg(unix)]
mod docs;
mod duel;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod lists;
mod mirror;
mod odds;
mod play;
mod pools;
mod stored;
mod usage;
mod user;
