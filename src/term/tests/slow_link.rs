//! What the dashboard costs a slow link at 120x40, in bytes and frames on a clock that the test moves.

use std::time::{Duration, Instant};

use crossterm::event::Event as Input;

use super::Driver;
use crate::app::key::Key;
use crate::app::message::Msg;
use crate::deck::Text;
use crate::store::bundled;
use crate::store::config::THEMES;
use crate::term::colour::Depth;
use crate::term::frames::Frames;
use crate::ui::Theme;

const BYTES_A_SECOND: usize = 10_000;

struct Link {
    driver: Driver,
    frames: Frames,
    now: Instant,
    /// The size of each frame since they were last taken.
    sent: Vec<usize>,
}

impl Link {
    fn new(deck: &str, theme: &str, keys: &str) -> Self {
        let (mut driver, now) = (Driver::new(deck).sized(120, 40), Instant::now());
        let (name, text) = THEMES.iter().find(|(name, _)| *name == theme).unwrap();
        driver.theme = Theme::read(&Text::new(*name, *text)).unwrap();
        driver.press(keys);
        let (frames, sent) = (Frames::new(Depth::Full, now), Vec::new());
        let mut link = Self {
            driver,
            frames,
            now,
            sent,
        };
        link.wait(1000);
        link.sent.clear();
        link
    }

    fn wait(&mut self, milliseconds: u32) {
        for _ in 0..milliseconds {
            let Driver {
                app, theme, area, ..
            } = &self.driver;
            let bytes = self.frames.draw(app, theme, *area, self.now).len();
            self.sent.extend((bytes > 0).then_some(bytes));
            self.now += Duration::from_millis(1);
        }
    }

    fn press(&mut self, name: &str) {
        let key = Key::parse(name).unwrap();
        self.frames.note_input(&Input::Key(key.event()), self.now);
        self.driver.send(Msg::Key(key));
        self.frames.note_job(self.now);
        self.wait(1);
    }

    fn deliver(&mut self, message: Msg) {
        self.frames.note_message(&message, self.now);
        self.driver.send(message);
    }

    /// Runs the jobs, and lets so much time pass after each answer that is drawn.
    fn work(&mut self, milliseconds: u32, with_progress: bool) {
        while let Some((_, job)) = self.driver.waiting.pop_first() {
            job.run(&mut |answer| {
                if answer.last || with_progress {
                    self.deliver(Msg::Answer(answer));
                    self.wait(milliseconds);
                }
            });
        }
    }

    fn take_bytes(&mut self) -> usize {
        self.sent.drain(..).sum()
    }

    #[track_caller]
    fn assert_keeps_to_the_link(&mut self, since: Instant) {
        let (seconds, frames) = ((self.now - since).as_secs_f64(), self.sent.len());
        assert!(
            (2.0..=20.0 * seconds + 1.0).contains(&(frames as f64)),
            "{frames} in {seconds}"
        );
        // The link is still carrying the last frame.
        self.sent.pop();
        let bytes = self.take_bytes();
        assert!(
            bytes as f64 <= BYTES_A_SECOND as f64 * seconds,
            "{bytes} in {seconds}"
        );
    }
}

#[test]
fn a_move_and_an_edit_are_cheap_and_then_it_sleeps_for_good() {
    for deck in [bundled::DEFAULT, "magic"] {
        let mut link = Link::new(deck, "default", "");
        for (key, budget) in [("j", 200), ("+", 2048)] {
            link.press(key);
            link.work(1, false);
            link.wait(1000);
            let bytes = link.take_bytes();
            assert!((1..=budget).contains(&bytes), "{key} in {deck}: {bytes}");
            assert_eq!(link.frames.due(&link.driver.app), None);
            assert_eq!(
                link.driver.app.panes.game.beat(&link.driver.app.model),
                None
            );
        }
    }
}

#[test]
fn autoplay_and_a_long_run_keep_to_the_link() {
    // A theme with a background costs the most.
    let mut link = Link::new("aggro", "nord", "Shift-Tab p");
    let start = link.now;
    for _ in 0..60 {
        link.deliver(Msg::Tick);
        link.work(30, true);
    }
    link.assert_keeps_to_the_link(start);

    let mut link = Link::new("hs-aggro", "nord", "");
    link.press("3");
    link.wait(1000);
    link.sent.clear();
    let start = link.now;
    link.work(500, true);
    link.assert_keeps_to_the_link(start);
}

#[test]
fn a_held_key_builds_no_backlog() {
    let mut link = Link::new("calculator-60", "nord", "");
    let (mut backlog, mut total) = (0_usize, 0);
    for _ in 0..150 {
        let start = link.now;
        link.press("+");
        link.work(1, false);
        link.wait(25);
        let (bytes, passed) = (link.take_bytes(), (link.now - start).as_millis() as usize);
        backlog = (backlog + bytes).saturating_sub(BYTES_A_SECOND * passed / 1000);
        total += bytes;
        assert!(backlog < BYTES_A_SECOND, "{backlog} bytes wait");
    }
    assert!(total > BYTES_A_SECOND, "only {total} bytes were sent");
}
