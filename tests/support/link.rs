//! The thread that carries a program's output to the screen, unless a test stalls it.

use std::io::Read;
use std::num::NonZeroU16;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub struct Received {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
    pub last_arrival: Instant,
    pub stalled: bool,
    /// No more will arrive.
    pub closed: bool,
}

pub struct Link {
    received: Mutex<Received>,
    changed: Condvar,
}

/// vt100 has no screen of 0x0, though a pty has.
pub fn at_least_one(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap_or(NonZeroU16::MIN)
}

impl Link {
    pub fn start(
        reader: impl Read + Send + 'static,
        columns: u16,
        rows: u16,
    ) -> (Arc<Self>, JoinHandle<()>) {
        let parser = vt100::Parser::new(at_least_one(rows), at_least_one(columns), 0);
        let received = Received {
            parser,
            bytes: Vec::new(),
            last_arrival: Instant::now(),
            stalled: false,
            closed: false,
        };
        let link = Arc::new(Self {
            received: Mutex::new(received),
            changed: Condvar::new(),
        });
        (link.clone(), std::thread::spawn(move || link.carry(reader)))
    }

    fn carry(&self, mut reader: impl Read) {
        let mut buffer = [0; 4096];
        loop {
            let flowing = |received: &Received| received.closed || !received.stalled;
            let closed = self.wait(Duration::MAX, flowing).closed;
            let count = if closed {
                0
            } else {
                reader.read(&mut buffer).unwrap_or(0)
            };
            if count == 0 {
                return self.change(|received| received.closed = true);
            }
            self.change(|received| {
                received.last_arrival = Instant::now();
                received.bytes.extend(&buffer[..count]);
                received.parser.process(&buffer[..count]);
            });
        }
    }

    pub fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, change: impl FnOnce(&mut Received)) {
        change(&mut self.received());
        self.changed.notify_all();
    }

    /// Returns as soon as `done` holds, or once the time is up.
    pub fn wait(
        &self,
        time: Duration,
        mut done: impl FnMut(&Received) -> bool,
    ) -> MutexGuard<'_, Received> {
        let waited = self
            .changed
            .wait_timeout_while(self.received(), time, |received| !done(received));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
