//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

use super::events::{Event, spawn};

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Clicks and the wheel alone: crossterm's capture reports every movement too, which floods a slow link.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";

pub fn take(mouse: bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, SeqCst);
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        DisableLineWrap,
        EnableBracketedPaste,
        style::Print(if mouse { MOUSE_ON } else { "" })
    )
}

/// Safe to call twice and from any thread. Errors are ignored, since the terminal may be gone.
pub fn restore() {
    if TAKEN.swap(false, SeqCst) {
        let _ = terminal::disable_raw_mode();
        let plain = style::SetAttribute(style::Attribute::Reset);
        let _ = execute!(
            io::stdout(),
            style::Print(MOUSE_OFF),
            DisableBracketedPaste,
            EnableLineWrap,
            plain,
            cursor::Show,
            LeaveAlternateScreen
        );
    }
}

/// Output has a thread of its own, so that edits are still taken and kept while the link is stalled.
/// It ends once the sender is dropped and all has been written.
pub fn start_writer(events: Sender<Event>) -> (Sender<String>, Option<JoinHandle<()>>) {
    let (output, queue) = mpsc::channel::<String>();
    let thread = spawn("output", move || {
        for bytes in queue {
            let _ = events.send(write(&bytes).map_or(Event::End(1), |()| Event::Sent));
        }
    });
    (output, thread)
}

fn write(bytes: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    // A frame that waited while the terminal was given back must not land on the shell's screen.
    if TAKEN.load(SeqCst) {
        out.write_all(bytes.as_bytes())?;
    }
    out.flush()
}

/// A panic of the event loop restores the terminal before it is reported. A worker's panic is
/// caught and shown in its pane, so it must print nothing over the screen.
pub fn restore_on_panic() {
    let (report, event_loop) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == event_loop {
            restore();
            report(panic);
        }
    }));
}
