//! The event loop: sleep on one channel, drain it, draw once.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{Event as Input, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::colour::Depth;
use super::escapes::Escapes;
use super::events::{self, Event};
use super::frames::Frames;
use super::workers::Workers;
use super::{screen, watch};
use crate::app::App;
use crate::app::action::Motion;
use crate::app::message::{Effect, Msg, Read, Write};
use crate::ui::{self, Theme};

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
    watcher: Option<watch::Watch>,
    escapes: Escapes,
    frames: Frames,
    area: Rect,
    /// Output that the terminal has yet to take. No frame is queued behind it.
    unsent: usize,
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
            frames: Frames::new(Depth::detect(), Instant::now()),
            area: screen_area(crossterm::terminal::size().unwrap_or((80, 24))),
            unsent: 0,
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
                self.update(Msg::Ending);
                self.plan();
                return status;
            }
            // A new frame gets a core to go out on first. Its `Sent` wakes the loop again.
            if !self.draw() {
                self.workers.start_waiting();
            }
            self.sleep();
        }
    }

    fn plan(&mut self) {
        for effect in self.app.plan() {
            self.carry_out(effect);
        }
    }

    fn update(&mut self, message: Msg) {
        for effect in self.app.update(message) {
            self.carry_out(effect);
        }
    }

    /// True if a frame went out.
    fn draw(&mut self) -> bool {
        if self.unsent > 0 {
            return false;
        }
        let theme = &self.themes[&self.app.model.settings.theme];
        let bytes = self
            .frames
            .draw(&self.app, theme, self.area, Instant::now());
        if !bytes.is_empty() {
            self.send(bytes);
        }
        self.unsent > 0
    }

    fn sleep(&mut self) {
        let now = Instant::now();
        let beat = self.app.panes.game.beat(&self.app.model);
        self.next_tick = beat.map(|beat| self.next_tick.unwrap_or(now + beat));
        let frame = self.frames.due(&self.app).filter(|_| self.unsent == 0);
        let wake = frame.into_iter().chain(self.next_tick).min();
        let pause = wake.map_or(Duration::MAX, |wake| wake.saturating_duration_since(now));
        if let Ok(event) = self.channels.events.recv_timeout(pause) {
            self.handle(event);
        }
        let woken = Instant::now();
        if self.next_tick.take_if(|tick| *tick <= woken).is_some() {
            self.handle(Event::App(Msg::Tick));
        }
        while self.status.is_none()
            && woken.elapsed() < LONGEST_DRAIN
            && let Ok(event) = self.channels.events.try_recv()
        {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Input(input) => {
                self.frames.note_input(&input, Instant::now());
                for message in self.translate(input) {
                    self.update(message);
                }
            }
            Event::App(message) => {
                self.frames.note_message(&message, Instant::now());
                self.update(message);
            }
            Event::Sent => self.unsent -= 1,
            Event::Resumed => self.retake_screen(),
            Event::End(status) => self.status = self.status.or(Some(status)),
        }
    }

    fn translate(&mut self, input: Input) -> Vec<Msg> {
        match input {
            Input::Key(key) if key.kind != KeyEventKind::Release => {
                self.escapes.mend(key.into(), &self.app)
            }
            Input::Paste(text) => vec![Msg::Paste(text)],
            Input::Resize(columns, rows) => {
                self.area = screen_area((columns, rows));
                self.frames.start_afresh();
                Vec::new()
            }
            Input::Mouse(mouse) if self.mouse => {
                let position = Position::new(mouse.column, mouse.row);
                match (mouse.kind, ui::pane_at(&self.app, self.area, position)) {
                    (MouseEventKind::Down(MouseButton::Left), Some(pane)) => vec![Msg::Click(pane)],
                    (MouseEventKind::ScrollUp, Some(pane)) => vec![Msg::Wheel(pane, Motion::Up)],
                    (MouseEventKind::ScrollDown, Some(pane)) => {
                        vec![Msg::Wheel(pane, Motion::Down)]
                    }
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Run(job) => {
                self.frames.note_job(Instant::now());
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
            Effect::Redraw => self.frames.start_afresh(),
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
        self.frames.start_afresh();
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
