//! The whole dashboard without a terminal or threads: keys in, frames out.

mod advice;
mod behaviour;
mod browse;
mod slow_link;
mod snapshots;
mod stress;

use std::collections::{BTreeMap, VecDeque};

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::disk::Reader;
use super::escapes::Escapes;
use crate::app::jobs::{FAILURE, Job};
use crate::app::key::Key;
use crate::app::keymap::Keymap;
use crate::app::message::{Effect, Msg, Read, Target, Write};
use crate::app::{App, Settings};
use crate::deck::Text;
use crate::store::{self, LoadOptions, Origin, bundled};
use crate::syntax::Problem;
use crate::ui::{self, Theme};

const READER: Reader = Reader {
    pool: None,
    drafts: None,
};

/// Carries out effects in place. It never writes a file or fetches a pool.
struct Driver {
    app: App,
    escapes: Escapes,
    area: Rect,
    theme: Theme,
    /// The newest job of each lane, until it is run.
    waiting: BTreeMap<&'static str, Job>,
    copied: Option<String>,
    /// Keys are coming in a bunch, so that the loop has no time to plan between them.
    in_burst: bool,
}

impl Driver {
    /// Opens a bundled deck by its name, or else the text of a deck.
    fn new(deck: &str) -> Self {
        let (text, origin) = bundled::deck(deck).map_or((deck, Origin::Nowhere), |(name, text)| {
            (text, Origin::Bundled(name))
        });
        let loaded = store::load_text("test", text, origin, &LoadOptions::default()).unwrap();
        let settings = Settings {
            keymap: Keymap::new(&BTreeMap::new()).unwrap(),
            theme: "default".into(),
            themes: vec!["default".into(), "mono".into()],
            ascii: false,
            folder: "/nowhere".into(),
            home: None,
            seed: 42,
            games: Some(400),
        };
        let (app, theme) = (
            App::new(settings, &READER.arrival(loaded), None),
            Theme::read(&Text::default()).unwrap(),
        );
        let mut driver = Self {
            app,
            escapes: Escapes::default(),
            area: Rect::new(0, 0, 80, 24),
            theme,
            waiting: BTreeMap::new(),
            copied: None,
            in_burst: false,
        };
        driver.send(Msg::Tick);
        driver
    }

    fn send(&mut self, message: Msg) {
        let mut messages = VecDeque::from(match message {
            Msg::Key(key) => self.escapes.mend(key, &self.app),
            other => vec![other],
        });
        while let Some(message) = messages.pop_front() {
            let mut effects = self.app.update(message);
            if !self.in_burst {
                effects.extend(self.app.plan());
            }
            messages.extend(effects.into_iter().filter_map(|effect| self.answer(effect)));
        }
    }

    fn answer(&mut self, effect: Effect) -> Option<Msg> {
        match effect {
            Effect::Run(job) if job.lane != "pool" => _ = self.waiting.insert(job.lane, job),
            Effect::Read(Read::Open(Target::Path(path), role)) => {
                return Some(Msg::Opened(
                    role,
                    Err(Problem::new("no such file").at(path.display())),
                ));
            }
            Effect::Read(Read::Open(Target::Text { text, origin, .. }, role)) => {
                return Some(READER.serve(Read::Open(
                    Target::Text {
                        text,
                        origin,
                        create: false,
                    },
                    role,
                )));
            }
            Effect::Read(read @ Read::Open(..)) => return Some(READER.serve(read)),
            Effect::Write(Write::Save {
                file, path, text, ..
            }) => {
                return Some(Msg::Saved {
                    file,
                    path,
                    text,
                    result: Ok(()),
                });
            }
            Effect::Copy(text) => self.copied = Some(text),
            _ => {}
        }
        None
    }

    /// Runs the waiting jobs: to their end, or with `briefly` to their first answer.
    fn work(&mut self, briefly: bool) {
        while let Some((_, job)) = self.waiting.pop_first() {
            let lane = job.lane;
            job.run(&mut |delivery| {
                let is_partial = !delivery.last;
                self.send(Msg::Answer(delivery));
                if briefly && is_partial {
                    self.app.model.results.stop(lane);
                }
            });
            for problem in self.app.model.results.problems() {
                assert!(!problem.cause.starts_with(FAILURE), "{lane}: {problem:?}");
            }
        }
    }

    /// Presses keys by their names; any other word is typed.
    fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split(' ').filter(|word| !word.is_empty()) {
            match Key::parse(word) {
                Ok(key) => self.send(Msg::Key(key)),
                Err(_) => self.type_in(word),
            }
        }
        self.work(false);
        self
    }

    fn type_in(&mut self, text: &str) {
        for letter in text.chars() {
            self.send(Msg::Key(Key::plain(KeyCode::Char(letter))));
        }
    }

    fn sized(mut self, columns: u16, rows: u16) -> Self {
        self.area = Rect::new(0, 0, columns, rows);
        self
    }

    fn screen(&self) -> String {
        let (buffer, _) = ui::draw(&self.app, &self.theme, self.area);
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells
                .iter()
                .map(|cell| cell.symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        buffer
            .content
            .chunks(self.area.width.max(1).into())
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.screen().contains(text),
            "no `{text}` in\n{}",
            self.screen()
        );
        self
    }

    fn file(&self) -> &str {
        &self.app.model.workspace.files[self.app.model.workspace.document().file]
            .contents
            .text
    }
}
