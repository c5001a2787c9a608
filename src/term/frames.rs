//! When to draw, and what to send. It is told the time, so that tests can count bytes on a clock of their own.

use std::time::{Duration, Instant};

use crossterm::event::Event as Input;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::colour::Depth;
use super::paint::Painter;
use crate::app::App;
use crate::app::action::Pane;
use crate::app::message::Msg;
use crate::ui::{self, Theme};

/// A little under the 10 KB a second that is promised, to leave room for the frame in flight.
const BYTES_A_SECOND: f64 = 7_000.0;
const LEAST_BETWEEN_FRAMES: Duration = Duration::from_millis(50);
/// The same input again within this time is a held key or a spinning wheel.
const REPEAT: Duration = Duration::from_millis(80);
/// How far a held key may run ahead of the link before its frames are spaced out.
const HELD_KEY_LEAD: Duration = Duration::from_millis(1000);
/// An answer that comes this soon after a key is part of that key's frame, and is not made to wait.
const PART_OF_THE_KEY: Duration = Duration::from_millis(20);
/// How long old figures stay bright while new ones are worked out. Dimming them for less would
/// flicker, and send each of them twice.
const BRIGHT_WHILE_STALE: Duration = Duration::from_millis(600);
/// Progress is drawn this often when a job has nothing else to report.
const PROGRESS_BEAT: Duration = Duration::from_millis(250);

/// Why a frame is wanted, the most urgent last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    /// A job's report or autoplay.
    Background,
    HeldKey,
    Input,
}

pub struct Frames {
    painter: Painter,
    /// Why the screen is out of date, if it is.
    dirty: Option<Cause>,
    last_frame: Instant,
    /// When a link of the promised speed will have carried all that was sent.
    link_free: Instant,
    last_input: Option<(Input, Instant, Cause)>,
    /// When the latest input last started a job.
    job_started: Option<Instant>,
    /// The pane that had the keys in the last frame, unless a dialog had them.
    drawn_focus: Option<Pane>,
}

impl Frames {
    pub fn new(depth: Depth, now: Instant) -> Self {
        Self {
            painter: Painter::new(depth),
            dirty: Some(Cause::Input),
            last_frame: now,
            link_free: now,
            last_input: None,
            job_started: None,
            drawn_focus: None,
        }
    }

    fn mark_dirty(&mut self, cause: Cause) {
        self.dirty = self.dirty.max(Some(cause));
    }

    /// The terminal shows who knows what, so the next frame is a whole one.
    pub fn start_afresh(&mut self) {
        self.painter.forget();
        self.mark_dirty(Cause::Input);
    }

    pub fn note_input(&mut self, input: &Input, now: Instant) {
        let cause = match &self.last_input {
            Some((last, then, _)) if last == input && now - *then < REPEAT => Cause::HeldKey,
            _ => Cause::Input,
        };
        self.last_input = Some((input.clone(), now, cause));
        self.job_started = None;
        self.mark_dirty(cause);
    }

    pub fn note_message(&mut self, message: &Msg, now: Instant) {
        self.mark_dirty(match (message, &self.last_input) {
            (Msg::Answer(answer), Some((_, then, cause)))
                if answer.last && now - *then < PART_OF_THE_KEY =>
            {
                *cause
            }
            (Msg::Answer(_) | Msg::Tick, _) => Cause::Background,
            _ => Cause::Input,
        });
    }

    pub fn note_job(&mut self, now: Instant) {
        self.job_started = Some(now);
    }

    /// When the next frame is wanted; never, while nothing changes and no job runs.
    pub fn due(&self, app: &App) -> Option<Instant> {
        let after = |pause| self.link_free.max(self.last_frame + pause);
        match self.dirty {
            Some(Cause::Input) => Some(self.last_frame),
            Some(Cause::HeldKey) => self
                .link_free
                .checked_sub(HELD_KEY_LEAD)
                .or(Some(self.last_frame)),
            Some(Cause::Background) => Some(after(LEAST_BETWEEN_FRAMES)),
            None => app.model.results.is_busy().then(|| after(PROGRESS_BEAT)),
        }
    }

    /// The bytes to send now: none unless a frame is due and differs from the last.
    pub fn draw(&mut self, app: &App, theme: &Theme, area: Rect, now: Instant) -> String {
        if self.due(app).is_none_or(|due| due > now) {
            return String::new();
        }
        let (mut frame, cursor) = ui::draw(app, theme, area);
        // A border that dims as the focus leaves it must do so at once.
        let focus = app.dialog.is_none().then_some(app.model.focus);
        if std::mem::replace(&mut self.drawn_focus, focus) == focus
            && self
                .job_started
                .is_some_and(|then| now - then < BRIGHT_WHILE_STALE)
            && app.model.results.is_busy()
            && theme.dim != Style::new()
        {
            self.painter
                .put_off_dimming(&mut frame, theme.base.patch(theme.dim));
        }
        let bytes = self.painter.paint(frame, cursor);
        let carrying = Duration::from_secs_f64(bytes.len() as f64 / BYTES_A_SECOND);
        // A new key is answered whatever that costs, and what follows must not pay for it.
        self.link_free = match self.dirty.take() {
            Some(Cause::Input) => now,
            _ => self.link_free.max(now) + carrying,
        };
        self.last_frame = now;
        bytes
    }
}
