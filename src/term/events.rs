//! The one channel that the event loop sleeps on, and the threads that feed it from outside.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::app::jobs::FAILURE;
use crate::app::message::Msg;
use crate::syntax::Problem;

pub enum Event {
    Input(crossterm::event::Event),
    App(Msg),
    /// The terminal has taken one more piece of output.
    Sent,
    /// The process has been continued after a stop.
    Resumed,
    /// The terminal is gone or a signal says to end; with the exit status.
    End(u8),
}

/// Starts a named thread. If the system has none to give, that part stays silent and the rest goes on.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<std::thread::JoinHandle<T>> {
    std::thread::Builder::new()
        .name(name.to_owned())
        .spawn(work)
        .ok()
}

/// Turns a panic into a message, so that the thread lives to serve the next request.
pub fn surviving(serve: impl FnOnce() -> Option<Event>) -> Option<Event> {
    let failed = |_| Some(Event::App(Msg::Failed(Problem::new(FAILURE))));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(serve)).unwrap_or_else(failed)
}

#[cfg(unix)]
pub fn listen_for_signals(events: Sender<Event>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    /// The recovery file is written as edits are made, so there is little to wait for.
    const GRACE: Duration = Duration::from_millis(800);

    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGXFSZ])?;
    spawn("signals", move || {
        for signal in &mut signals {
            match signal {
                // Caught so that a write past the file size limit fails like any other.
                SIGXFSZ => {}
                SIGCONT => drop(events.send(Event::Resumed)),
                _ => {
                    let _ = events.send(Event::End(128 + signal as u8));
                    // The last output may be stuck on a link that has stalled.
                    std::thread::sleep(GRACE);
                    let _ = crossterm::terminal::disable_raw_mode();
                    signal_hook::low_level::exit(128 + signal);
                }
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn listen_for_signals(_events: Sender<Event>) -> std::io::Result<()> {
    Ok(())
}

/// Stops the job as `Ctrl-z` would outside raw mode, and returns when it is continued.
pub fn stop_job() {
    // The whole process group, or a script that started us would keep the shell waiting.
    // std cannot signal a group; `sh` can, and stops with it.
    #[cfg(unix)]
    if std::process::Command::new("/bin/sh")
        .args(["-c", "kill -TSTP 0"])
        .status()
        .is_err()
    {
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
    }
}
