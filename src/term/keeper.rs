//! Writing for the dashboard, in order and off the event loop: saves, exports, recovery files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use super::events::{Event, spawn};
use crate::app::message::{Msg, Write};
use crate::formats;
use crate::store::config::Config;
use crate::store::files;
use crate::store::recovery::{Draft, Recovery};
use crate::store::save::save;
use crate::syntax::Problem;

pub struct Keeper {
    pub recovery: Option<Recovery>,
    pub config: Option<PathBuf>,
    /// The last recovery file could not be written.
    pub failing: bool,
}

impl Keeper {
    /// The thread ends once the sender is dropped and all that was sent is done.
    pub fn start(mut self, events: Sender<Event>) -> (Sender<Write>, Option<JoinHandle<()>>) {
        let (requests, queue) = mpsc::channel();
        let thread = spawn("keeper", move || {
            while let Ok(first) = queue.recv() {
                let batch: Vec<Write> = std::iter::once(first).chain(queue.try_iter()).collect();
                for request in without_superseded(batch) {
                    self.serve(request)
                        .into_iter()
                        .for_each(|message| drop(events.send(Event::App(message))));
                }
            }
        });
        (requests, thread)
    }

    pub fn serve(&mut self, request: Write) -> Option<Msg> {
        match request {
            Write::Keep { file, draft } => {
                let draft = draft.map(|(origin, base, text)| Draft::new(&origin, &base, &text));
                let no_home = || Err(Problem::new("there is no home folder"));
                let problem = self
                    .recovery
                    .as_mut()
                    .map_or_else(no_home, |recovery| recovery.keep(file, draft.as_ref()))
                    .err();
                let said_already = std::mem::replace(&mut self.failing, problem.is_some());
                let warning = |problem: Problem| {
                    format!(
                        "Unsaved edits cannot be kept for recovery ({}), so save soon.",
                        problem.headline()
                    )
                };
                problem.filter(|_| !said_already).map(|problem| Msg::Failed(Problem::new(warning(problem))))
            }
            Write::Discard(found) => {
                if !self.failing {
                    Recovery::discard(&found);
                }
                None
            }
            Write::Save { file, path, text, replace } => {
                let result = save(&path, &text, &replace);
                Some(Msg::Saved { file, path: path.canonicalize().unwrap_or(path), text, result })
            }
            Write::Export { path, text, replace } => {
                Some(Msg::Exported { result: save(&path, &text, &replace), path, text })
            }
            Write::Reread { file, path, is_deck } => {
                path.is_file().then(|| Msg::Reread { file, text: reread(&path, is_deck) })
            }
            Write::RememberTheme(theme) => {
                Config::remember_theme(self.config.as_ref()?, &theme).err().map(Msg::Failed)
            }
        }
    }
}

/// Drops each draft that the very next request replaces, so that a slow disk never falls behind a held key.
fn without_superseded(mut batch: Vec<Write>) -> Vec<Write> {
    batch.reverse();
    batch.dedup_by(|earlier, later| matches!((earlier, later), (Write::Keep { file: a, .. }, Write::Keep { file: b, .. }) if a == b));
    batch.reverse();
    batch
}

fn reread(path: &Path, is_deck: bool) -> Result<String, Problem> {
    let text = formats::decode(&files::read(path)?);
    if is_deck {
        formats::to_deck_file(&path.display().to_string(), &text, None).map(|(text, _)| text)
    } else {
        Ok(formats::mend_toml(&text))
    }
}
