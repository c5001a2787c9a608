//! One program on one pty: its keyboard, its screen and its end.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::link::{Link, Received, at_least_one};
use super::process::Process;
use super::{PATIENCE, comes_true};

/// Dropping it kills the program.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    link: Arc<Link>,
    connection: Option<Connection>,
    modes_at_start: String,
}

struct Connection {
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    carrier: JoinHandle<()>,
}

fn modes(pty: &dyn MasterPty) -> String {
    let modes = pty.get_termios().unwrap();
    format!(
        "{:?} {:?} {:?}",
        modes.input_flags, modes.output_flags, modes.local_flags
    )
}

impl Terminal {
    pub fn open(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let pty = pair.master;
        // Or portable-pty would type Enter and Ctrl-d as it closes, which no dropped link does.
        let device = File::open(pty.tty_name().unwrap()).unwrap();
        assert!(
            Command::new("stty")
                .args(["eof", "undef"])
                .stdin(device)
                .status()
                .unwrap()
                .success()
        );
        let (modes_at_start, keyboard) = (modes(&*pty), pty.take_writer().unwrap());
        let (link, carrier) = Link::start(pty.try_clone_reader().unwrap(), cols, rows);
        let child = pair.slave.spawn_command(command).unwrap();
        Self {
            child,
            link,
            connection: Some(Connection {
                pty,
                keyboard,
                carrier,
            }),
            modes_at_start,
        }
    }

    fn connection(&mut self) -> &mut Connection {
        self.connection
            .as_mut()
            .expect("the connection has been cut")
    }

    /// Types the keys in one burst; `keys` names those that are not letters.
    pub fn press(&mut self, keys: impl AsRef<str>) -> &mut Self {
        self.connection()
            .keyboard
            .write_all(keys.as_ref().as_bytes())
            .unwrap();
        self
    }

    /// A bracketed paste, with lines that end in CR as terminals send them.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.link.change(|received| {
            received
                .parser
                .screen_mut()
                .set_size(at_least_one(rows), at_least_one(cols));
        });
        self.connection()
            .pty
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    /// Takes no more output.
    pub fn stall(&mut self) {
        self.link.change(|received| received.stalled = true);
    }

    /// Closes the pty, as an ssh server does when the connection drops.
    pub fn hang_up(&mut self) {
        let Connection { pty, carrier, .. } =
            self.connection.take().expect("the connection has been cut");
        self.link.change(|received| received.closed = true);
        // The carrier holds the pty open while it waits for a byte, so give it one.
        let device = File::options().write(true).open(pty.tty_name().unwrap());
        std::thread::spawn(move || device.and_then(|mut device| device.write_all(b"\0")));
        carrier.join().unwrap();
    }

    pub fn process(&self) -> Process {
        Process(self.child.process_id().unwrap())
    }

    /// The process group in the foreground, which is a job's first process under an interactive shell.
    pub fn foreground(&mut self) -> Process {
        Process(
            self.connection()
                .pty
                .process_group_leader()
                .unwrap()
                .cast_unsigned(),
        )
    }

    pub fn screen(&self) -> vt100::Screen {
        self.link.received().parser.screen().clone()
    }

    pub fn text(&self) -> String {
        text_of(self.link.received().parser.screen())
    }

    /// The column and row at which the text first stands.
    #[track_caller]
    pub fn find(&self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let found = screen.lines().enumerate().find_map(|(row, line)| {
            Some((
                unicode_width::UnicodeWidthStr::width(&line[..line.find(text)?]) as u16,
                row as u16,
            ))
        });
        found.unwrap_or_else(|| panic!("no `{text}` on the screen:\n{screen}"))
    }

    pub fn bytes_received(&self) -> usize {
        self.link.received().bytes.len()
    }

    /// All that the program has written, escape sequences included.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.link.received().bytes).into_owned()
    }

    #[track_caller]
    fn expect(&mut self, what: &str, mut done: impl FnMut(&Received) -> bool) -> &mut Self {
        let mut met = false;
        drop(self.link.wait(PATIENCE, |received| {
            met = done(received);
            met || received.closed
        }));
        assert!(
            met,
            "waited in vain for {what}; the screen:\n{}",
            self.text()
        );
        self
    }

    /// Waits until the screen's text, a line for each row, satisfies `done`.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&str) -> bool) -> &mut Self {
        self.wait_for_screen(what, |screen| done(&text_of(screen)))
    }

    #[track_caller]
    pub fn wait_for_screen(
        &mut self,
        what: &str,
        mut done: impl FnMut(&vt100::Screen) -> bool,
    ) -> &mut Self {
        self.expect(what, |received| done(received.parser.screen()))
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("`{text}`"), |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn wait_for_absence(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("`{text}` to go"), |screen| !screen.contains(text))
    }

    /// Waits for one row that holds all of the words.
    #[track_caller]
    pub fn wait_for_row(&mut self, words: &[&str]) -> &mut Self {
        let has_all = |row: &str| words.iter().all(|word| row.contains(word));
        self.wait_until(&format!("a row with {words:?}"), |screen| {
            screen.lines().any(has_all)
        })
    }

    /// Waits for the first frame, after which keys are safe to send.
    #[track_caller]
    pub fn wait_for_dashboard(&mut self) -> &mut Self {
        self.wait_for_screen("the dashboard", |screen| {
            screen.alternate_screen() && !screen.contents().trim().is_empty()
        })
    }

    /// Waits until more than `count` bytes have come in all, and gives the time of the latest.
    #[track_caller]
    pub fn wait_for_bytes(&mut self, count: usize) -> Instant {
        self.expect("more output", |received| received.bytes.len() > count)
            .link
            .received()
            .last_arrival
    }

    /// Waits until nothing has come for this long. For counting bytes; outcomes are waited for by their text.
    #[track_caller]
    pub fn wait_for_quiet(&mut self, time: Duration) -> &mut Self {
        let is_quiet = || {
            let count = self.bytes_received();
            self.link
                .wait(time, |received| received.bytes.len() > count)
                .bytes
                .len()
                == count
        };
        assert!(
            comes_true(is_quiet),
            "the output never stopped; the screen:\n{}",
            self.text()
        );
        self
    }

    /// Waits for a copy by OSC 52, and gives the text of the latest.
    #[track_caller]
    pub fn wait_for_clipboard(&mut self) -> String {
        let mut copied = None;
        self.expect("a copy", |received| {
            let output = String::from_utf8_lossy(&received.bytes);
            let payload = output
                .rsplit_once("\x1b]52;c;")
                .and_then(|(_, rest)| rest.split_once(['\x1b', '\x07']));
            copied = payload.map(|(payload, _)| BASE64_STANDARD.decode(payload).unwrap());
            copied.is_some()
        });
        String::from_utf8(copied.unwrap()).unwrap()
    }

    /// Waits for the program's end and the last of its output, and gives its exit status.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        let ended = comes_true(|| self.child.try_wait().unwrap().is_some());
        assert!(
            ended,
            "the program is still running; the screen:\n{}",
            self.text()
        );
        drop(
            self.link
                .wait(PATIENCE, |received| received.closed || received.stalled),
        );
        self.child.wait().unwrap().exit_code()
    }

    /// What a shell would find amiss with the terminal now.
    pub fn left_changed(&mut self) -> Vec<&'static str> {
        let (screen, output) = (self.screen(), self.output());
        let changes = [
            (
                "raw mode",
                modes(&*self.connection().pty) != self.modes_at_start,
            ),
            ("alternate screen", screen.alternate_screen()),
            ("hidden cursor", screen.hide_cursor()),
            ("bracketed paste", screen.bracketed_paste()),
            (
                "mouse reports",
                screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None,
            ),
            (
                "no line wrap",
                output.rfind("\x1b[?7l") > output.rfind("\x1b[?7h"),
            ),
            ("colour", screen.attributes_formatted() != "\x1b[m"),
        ];
        changes
            .into_iter()
            .filter_map(|(name, changed)| changed.then_some(name))
            .collect()
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        assert_eq!(
            self.left_changed(),
            [""; 0],
            "the terminal is not as it was found"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.process().signal("KILL");
            let _ = self.child.wait();
        }
        self.link.change(|received| received.closed = true);
    }
}

fn text_of(screen: &vt100::Screen) -> String {
    screen
        .rows(0, screen.size().1.get())
        .collect::<Vec<_>>()
        .join("\n")
}
