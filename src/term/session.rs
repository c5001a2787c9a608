//! The event loop: sleep on one channel, drain it, draw once.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{Event as Input, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::colour::Depth;
use super::escapes::Escapes;
use super::events::{self, Event};
use super::pace::{Cause, Pace};
use super::paint::Painter;
use super::workers::Workers;
use super::{screen, watch};
use crate::app::App;
use crate::app::action::{Motion, Pane};
use crate::app::message::{Effect, Msg, Read, Write};
use crate::ui::{self, Theme};

/// An answer that comes this soon after a key is part of that key's frame, and is not made to wait.
const PART_OF_THE_KEY: Duration = Duration::from_millis(20);
/// How long old figures stay bright while new ones are worked out. Dimming them for less would
/// flicker, and send each of them twice.
const BRIGHT_WHILE_STALE: Duration = Duration::from_millis(600);
/// The same input again within this time is a held key or a spinning wheel.
const REPEAT: Duration = Duration::from_millis(80);
/// Progress is drawn this often when a job has nothing else to report.
const PROGRESS_BEAT: Duration = Duration::from_millis(250);
/// The longest that a burst of events may keep the screen from being drawn.
const LONGEST_DRAIN: Duration = Duration::from_millis(100);

pub struct Channels {
    pub events: Receiver<Event>,
    pub sender: Sender<Event>,
    pub reads: Sender<Read>,
    pub writes: Sender<Write>,
    pub output: Sender<String>,
}

pub struct Session {
    app: App,
    themes: BTreeMap<String, Theme>,
    mouse: bool,
    channels: Channels,
    workers: Workers,
    watcher: Option<notify::RecommendedWatcher>,
    escapes: Escapes,
    painter: Painter,
    pace: Pace,
    area: Rect,
    /// Why the screen is out of date, if it is.
    dirty: Option<Cause>,
    /// Output that the terminal has yet to take. No frame is queued behind it.
    unsent: usize,
    last_input: Option<(Input, Instant)>,
    /// Whether that input was held or new.
    last_cause: Cause,
    /// When the latest input last started a job.
    job_started: Option<Instant>,
    /// The pane that had the keys in the last frame, unless a dialog had them.
    drawn_focus: Option<Pane>,
    next_tick: Option<Instant>,
    status: Option<u8>,
}

impl Session {
    pub fn new(app: App, themes: BTreeMap<String, Theme>, mouse: bool, channels: Channels) -> Self {
        Self {
            app,
            themes,
            mouse,
            workers: Workers::new(channels.sender.clone()),
            channels,
            watcher: None,
            escapes: Escapes::default(),
            painter: Painter::new(Depth::detect()),
            pace: Pace::new(Instant::now()),
            area: screen_area(crossterm::terminal::size().unwrap_or((80, 24))),
            dirty: Some(Cause::Input),
            unsent: 0,
            last_input: None,
            last_cause: Cause::Input,
            job_started: None,
            drawn_focus: None,
            next_tick: None,
            status: None,
        }
    }

    /// Runs until the user quits or the terminal is gone, and gives the exit status.
    pub fn run(mut self) -> u8 {
        loop {
            self.plan();
            if let Some(status) = self.status {
                // Edits that came with the last events have yet to be handed to the keeper.
                self.handle(Event::App(Msg::Ending));
                self.plan();

                return status;
            }
            let unsent = self.unsent;
            if self.frame_due().is_some_and(|due| due <= Instant::now()) {
                self.draw();
            }
            // A new frame gets a core to go out on first. Its `Sent` wakes the loop again.
            if self.unsent == unsent {
                self.workers.start_waiting();
            }
            self.sleep();
        }
    }

    fn frame_due(&self) -> Option<Instant> {
        self.dirty
            .filter(|_| self.unsent == 0)
            .map(|cause| self.pace.due(cause))
    }

    fn plan(&mut self) {
        for effect in self.app.plan() {
            self.carry_out(effect);
        }
    }

    fn sleep(&mut self) {
        let now = Instant::now();
        let beat = self.app.panes.game.beat(&self.app.model);
        self.next_tick = beat.map(|beat| self.next_tick.unwrap_or(now + beat));
        let progress = self
            .app
            .model
            .results
            .is_busy()
            .then(|| now + PROGRESS_BEAT);
        let wake = [self.frame_due(), self.next_tick, progress]
            .into_iter()
            .flatten()
            .min();
        let event = match wake {
            Some(wake) => self
                .channels
                .events
                .recv_timeout(wake.saturating_duration_since(now))
                .ok(),
            None => self.channels.events.recv().ok(),
        };
        match event {
            Some(event) => self.handle(event),
            None => self.mark_dirty(Cause::Background),
        }
        if self
            .next_tick
            .take_if(|tick| *tick <= Instant::now())
            .is_some()
        {
            self.handle(Event::App(Msg::Tick));
        }
        self.drain();
    }

    fn drain(&mut self) {
        let deadline = Instant::now() + LONGEST_DRAIN;
        while self.status.is_none()
            && Instant::now() < deadline
            && let Ok(event) = self.channels.events.try_recv()
        {
            self.handle(event);
        }
    }

    fn mark_dirty(&mut self, cause: Cause) {
        self.dirty = self.dirty.max(Some(cause));
    }

    fn handle(&mut self, event: Event) {
        let message = match event {
            Event::Input(input) => self.translate(input),
            Event::App(message) => {
                match &message {
                    Msg::Answer(delivery) if delivery.last => {
                        if self
                            .last_input
                            .as_ref()
                            .is_some_and(|(_, then)| then.elapsed() < PART_OF_THE_KEY)
                        {
                            self.mark_dirty(self.last_cause);
                        }
                    }
                    Msg::Answer(_) | Msg::Tick => {}
                    _ => self.mark_dirty(Cause::Input),
                }
                self.mark_dirty(Cause::Background);
                Some(message)
            }
            Event::Sent => {
                self.unsent -= 1;
                None
            }
            Event::Resumed => {
                self.retake_screen();
                None
            }
            Event::End(status) => {
                self.status.get_or_insert(status);
                None
            }
        };
        let messages = match message {
            Some(Msg::Key(key)) => self.escapes.mend(key, &self.app),
            other => Vec::from_iter(other),
        };
        for message in messages {
            for effect in self.app.update(message) {
                self.carry_out(effect);
            }
        }
    }

    fn translate(&mut self, input: Input) -> Option<Msg> {
        let now = Instant::now();
        let last = self.last_input.replace((input.clone(), now));
        let is_held = last.is_some_and(|(last, then)| last == input && now - then < REPEAT);
        let message = match input {
            Input::Key(event) if event.kind != KeyEventKind::Release => {
                Some(Msg::Key(event.into()))
            }
            Input::Paste(text) => Some(Msg::Paste(text)),
            Input::Resize(columns, rows) => {
                self.area = screen_area((columns, rows));
                self.painter.forget();
                None
            }
            Input::Mouse(mouse) if self.mouse => {
                let pane =
                    ui::pane_at(&self.app, self.area, Position::new(mouse.column, mouse.row))?;
                Some(match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Msg::Click(pane),
                    MouseEventKind::ScrollUp => Msg::Wheel(pane, Motion::Up),
                    MouseEventKind::ScrollDown => Msg::Wheel(pane, Motion::Down),
                    _ => return None,
                })
            }
            _ => return None,
        };
        self.job_started = None;
        self.last_cause = if is_held {
            Cause::HeldKey
        } else {
            Cause::Input
        };
        self.mark_dirty(self.last_cause);
        message
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Run(job) => {
                self.job_started = Some(Instant::now());
                self.workers.queue(job);
            }
            Effect::Read(request) => drop(self.channels.reads.send(request)),
            Effect::Write(request) => drop(self.channels.writes.send(request)),
            Effect::Watch(files) => {
                self.watcher = watch::watch(files, self.channels.sender.clone())
            }
            Effect::Copy(text) => {
                let mut bytes = String::new();
                let _ = CopyToClipboard::to_clipboard_from(text).write_ansi(&mut bytes);
                self.send(bytes);
            }
            Effect::Redraw => self.painter.forget(),
            Effect::Suspend => {
                self.plan();
                screen::restore();
                events::stop_job();
                // Through the queue, behind any signal that woke us only to end us.
                let _ = self.channels.sender.send(Event::Resumed);
            }
            Effect::Quit => self.status = Some(0),
        }
    }

    fn retake_screen(&mut self) {
        screen::restore();
        if screen::take(self.mouse).is_err() {
            self.status = Some(1);
        }
        self.area = crossterm::terminal::size().map_or(self.area, screen_area);
        self.painter.forget();
        self.mark_dirty(Cause::Input);
    }

    fn is_waiting_for_new_job(&self) -> bool {
        self.job_started
            .is_some_and(|started| started.elapsed() < BRIGHT_WHILE_STALE)
            && self.app.model.results.is_busy()
    }

    fn draw(&mut self) {
        let (plain, is_new_job) = (Theme::default(), self.is_waiting_for_new_job());
        let theme = self
            .themes
            .get(&self.app.model.settings.theme)
            .unwrap_or(&plain);
        let (mut frame, cursor) = ui::draw(&self.app, theme, self.area);
        // A border that dims as the focus leaves it must do so at once.
        let focus = self.app.dialog.is_none().then_some(self.app.model.focus);
        if std::mem::replace(&mut self.drawn_focus, focus) == focus
            && is_new_job
            && theme.dim != Style::new()
        {
            self.painter
                .put_off_dimming(&mut frame, theme.base.patch(theme.dim));
        }
        let bytes = self.painter.paint(frame, cursor);
        if let Some(cause) = self.dirty.take().filter(|_| !bytes.is_empty()) {
            self.pace.sent(bytes.len(), cause, Instant::now());
            self.send(bytes);
        }
    }

    fn send(&mut self, bytes: String) {
        self.unsent += 1;
        if self.channels.output.send(bytes).is_err() {
            self.status = Some(1);
        }
    }
}

/// A terminal can claim any size, and a frame is held in memory twice.
fn screen_area((columns, rows): (u16, u16)) -> Rect {
    Rect::new(0, 0, columns.min(1000), rows.min(500))
}
