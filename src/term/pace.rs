//! When the next frame may be sent, so that a slow link never falls behind.

use std::time::{Duration, Instant};

/// A little under the 10 KB a second that is promised, to leave room for the frame in flight.
const BYTES_A_SECOND: f64 = 7_000.0;
const LEAST_BETWEEN_FRAMES: Duration = Duration::from_millis(50);
/// How far a held key may run ahead of the link before its frames are spaced out.
const HELD_KEY_LEAD: Duration = Duration::from_millis(1000);

/// Why a frame is wanted, the most urgent last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A job's report or autoplay.
    Background,
    HeldKey,
    Input,
}

#[derive(Debug)]
pub struct Pace {
    last_frame: Instant,
    /// When a link of the promised speed will have carried all that was sent.
    link_free: Instant,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self {
            last_frame: now,
            link_free: now,
        }
    }

    pub fn sent(&mut self, bytes: usize, cause: Cause, now: Instant) {
        let carrying = Duration::from_secs_f64(bytes as f64 / BYTES_A_SECOND);
        self.last_frame = now;
        // A new key is answered whatever that costs, and what follows must not pay for it.
        self.link_free = if cause == Cause::Input {
            now
        } else {
            self.link_free.max(now) + carrying
        };
    }

    pub fn due(&self, cause: Cause) -> Instant {
        match cause {
            Cause::Input => self.last_frame,
            Cause::HeldKey => self
                .link_free
                .checked_sub(HELD_KEY_LEAD)
                .unwrap_or(self.last_frame),
            Cause::Background => self.link_free.max(self.last_frame + LEAST_BETWEEN_FRAMES),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes sent in ten seconds by frames that go out as soon as they are due.
    fn sent_in_ten_seconds(frame: usize, cause: Cause) -> usize {
        let start = Instant::now();
        let (mut pace, mut now, mut total) = (Pace::new(start), start, 0);
        while now < start + Duration::from_secs(10) {
            pace.sent(frame, cause, now);
            total += frame;
            now = pace.due(cause).max(now + Duration::from_millis(1));
        }
        total
    }

    #[test]
    fn frames_keep_to_the_link_and_to_twenty_a_second() {
        assert!((60_000..100_000).contains(&sent_in_ten_seconds(2000, Cause::Background)));
        assert!((60_000..100_000).contains(&sent_in_ten_seconds(2000, Cause::HeldKey)));
        assert_eq!(sent_in_ten_seconds(1, Cause::Background), 200);
    }
}
