//! The real binary on a pty of 120x40, timed key by key.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

const PRESSES: usize = 40;
/// Longer than a held key takes to repeat, and than the pause between two frames of one job.
const QUIET: Duration = Duration::from_millis(90);
/// Output that follows sooner than this is the same frame, split by the pty.
const SAME_FRAME: Duration = Duration::from_millis(1);
const PATIENCE: Duration = Duration::from_secs(10);

/// A program on a pty, with a home of its own. Unlike the tests' terminal, it parses nothing while timing.
pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    pub keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    pub first_frame: Duration,
    _keep: (Box<dyn MasterPty + Send>, TempDir),
}

/// The answer to one key.
pub struct Press {
    pub first_byte: Duration,
    pub frame: Duration,
    /// Until the jobs that it started have shown their last figures.
    pub settled: Duration,
    pub bytes: usize,
}

impl Program {
    /// Starts it, and waits for a frame with a box's last corner: the screen has been drawn to its foot.
    pub fn start(line: &[&str], home: TempDir) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 40,
                cols: 120,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::from_argv(line.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd(home.path());
        command.env("HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("LANG", "C.UTF-8");
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender
                    .send((Instant::now(), buffer[..count].to_vec()))
                    .is_ok()
            {}
        });
        let (mut keyboard, start) = (pair.master.take_writer().unwrap(), Instant::now());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut screen = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
        let first_frame = loop {
            let (arrival, bytes) = output.recv_timeout(PATIENCE).expect("a first frame");
            screen.process(&bytes);
            // A program that asks where the cursor is would otherwise wait seconds for the reply.
            if bytes.array_windows().any(|sequence| sequence == b"\x1b[6n") {
                keyboard.write_all(b"\x1b[1;1R").unwrap();
            }
            if screen
                .screen()
                .rows(0, 120)
                .skip(37)
                .any(|row| row.contains(['┘', '╯', '┛']))
            {
                break arrival - start;
            }
        };
        Self {
            child,
            keyboard,
            output,
            first_frame,
            _keep: (pair.master, home),
        }
    }

    /// When each piece of output came and its size, until it goes quiet.
    fn rest(&self) -> impl Iterator<Item = (Instant, usize)> {
        std::iter::from_fn(|| self.output.recv_timeout(QUIET).ok())
            .map(|(at, bytes)| (at, bytes.len()))
    }

    pub fn press(&mut self, key: char) -> Press {
        let start = Instant::now();
        self.keyboard.write_all(key.to_string().as_bytes()).unwrap();
        let (first, bytes) = self
            .output
            .recv_timeout(PATIENCE)
            .expect("an answer to the key");
        let pieces: Vec<_> = [(first, bytes.len())]
            .into_iter()
            .chain(self.rest())
            .collect();
        let frame = pieces
            .chunk_by(|one, next| next.0 - one.0 < SAME_FRAME)
            .next()
            .unwrap();
        Press {
            first_byte: first - start,
            frame: frame[frame.len() - 1].0 - start,
            settled: pieces[pieces.len() - 1].0 - start,
            bytes: pieces.iter().map(|piece| piece.1).sum(),
        }
    }

    /// Waits for what a slow job has yet to show.
    pub fn next_output(&self) -> Instant {
        self.output.recv_timeout(PATIENCE).expect("more output").0
    }

    /// Presses the keys in turn, again and again.
    pub fn presses(&mut self, keys: &str) -> Vec<Press> {
        self.rest().for_each(drop);
        keys.chars()
            .cycle()
            .take(PRESSES)
            .map(|key| self.press(key))
            .collect()
    }

    pub fn peak_mib(&self) -> Option<f64> {
        super::memory::peak_mib(self.child.process_id()?)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The median and the 95th percentile, in milliseconds.
pub fn spread(times: impl Iterator<Item = Duration>) -> [f64; 2] {
    let mut times: Vec<Duration> = times.collect();
    times.sort();
    [50, 95].map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3)
}
