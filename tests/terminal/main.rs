//! The dashboard on a real pty: everyday use, faults, slow links, settings and ssh.

// The tests read /proc.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod by_hand;
mod design;
mod disk;
mod ending;
mod everyday;
mod formats;
mod keys;
mod limits;
mod linked;
mod recovery;
mod sample;
mod settings;

mod ssh;
mod text;
