//! The thread that reads the keyboard, and notices when the terminal is gone.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{self, Event as Input, KeyCode};

use super::events::{Event, spawn};
use crate::app::key::Key;

/// crossterm spins on a dead terminal until its timeout, and no SIGHUP is sent to a program whose shell
/// ignores it. Where the hang-up itself cannot be waited for, this is how long such a program lingers.
const LONGEST_SPIN: Duration =
    Duration::from_secs(if cfg!(target_os = "linux") { 3600 } else { 3 });
const PASTE_START: &str = "\x1b[200~";
const PASTE_END: &str = "\x1b[201~";
/// crossterm swallows the end of a paste whose start it missed, so a pause stands for it.
const PASTE_PAUSE: Duration = Duration::from_millis(500);

pub fn start(events: Sender<Event>) {
    // The first poll starts listening for resizes, which must happen before the size is read.
    let _ = event::poll(Duration::ZERO);
    #[cfg(target_os = "linux")]
    end_on_hang_up(events.clone());
    spawn("input", move || {
        let mut matched = 0;
        while let Some(input) = next() {
            matched = match typed(&input) {
                Some(letter) if PASTE_START[matched..].starts_with(letter) => matched + 1,
                letter => usize::from(letter == Some('\x1b')),
            };
            let _ = events.send(Event::Input(input));
            if matched == PASTE_START.len() {
                let _ = events.send(Event::Input(Input::Paste(rest_of_paste())));
                matched = 0;
            }
        }
        let _ = events.send(Event::End(1));
    });
}

#[cfg(target_os = "linux")]
fn end_on_hang_up(events: Sender<Event>) {
    use rustix::event::{PollFd, PollFlags, poll};
    spawn("hang-up", move || {
        let terminal = io::stdout();
        let wait = || poll(&mut [PollFd::new(&terminal, PollFlags::HUP)], None);
        if rustix::io::retry_on_intr(wait).is_ok() {
            let _ = events.send(Event::End(1));
        }
    });
}

fn next() -> Option<Input> {
    // One error is no end: crossterm reports a resize to 0x0 as one where `tput` is missing.
    const MOST_ERRORS: u32 = 100;
    let mut errors = 0;
    loop {
        match within(LONGEST_SPIN) {
            Ok(Some(input)) => return Some(input),
            Ok(None) => {}
            Err(_) => errors += 1,
        }
        if errors > MOST_ERRORS || !io::stdout().is_terminal() {
            return None;
        }
    }
}

fn within(time: Duration) -> io::Result<Option<Input>> {
    event::poll(time)?.then(event::read).transpose()
}

fn typed(input: &Input) -> Option<char> {
    let key = Key::from(input.as_key_event()?);
    match key.code {
        KeyCode::Esc => Some('\x1b'),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        _ => key.letter(),
    }
}

/// A slow link can cut a paste after its first byte. Its text then comes as keys, which must not act.
fn rest_of_paste() -> String {
    let mut text = String::new();
    while let Ok(Some(input)) = within(PASTE_PAUSE) {
        text.extend(typed(&input));
        if let Some(whole) = text.strip_suffix(PASTE_END) {
            return whole.to_owned();
        }
    }
    text
}
