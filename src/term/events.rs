//! The one channel that the event loop sleeps on, and the threads that feed it from outside.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::app::message::Msg;

pub enum Event {
    Input(crossterm::event::Event),
    App(Msg),
    /// The process has been continued after a stop.
    Resumed,
    /// The terminal is gone or a signal says to end; with the exit status.
    End(u8),
}

/// Starts a named thread. If the system has none to give, that part stays silent and the rest goes on.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Option<std::thread::JoinHandle<()>> {
    std::thread::Builder::new().name(name.to_owned()).spawn(work).ok()
}

/// On its own thread, since crossterm can spin without returning once the connection has dropped.
pub fn read_input(events: Sender<Event>) {
    spawn("input", move || {
        while crossterm::event::read().is_ok_and(|input| events.send(Event::Input(input)).is_ok()) {}
        let _ = events.send(Event::End(1));
    });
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
                    // The loop may be stuck writing to a link that has stalled.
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

/// Stops the process as `Ctrl-z` would outside raw mode, and returns when it is continued.
pub fn stop_process() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGTSTP);
}
