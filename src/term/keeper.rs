//! Writing for the dashboard, in order and off the event loop: saves, exports, recovery files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::events::{Event, spawn, surviving};
use crate::app::message::{Msg, Write};
use crate::formats;
use crate::store::config::Config;
use crate::store::files;
use crate::store::recovery::{Draft, Recovery};
use crate::store::save::save;
use crate::syntax::Problem;

/// How often a recovery file is tried again while the disk refuses it.
const RETRY: Duration = Duration::from_secs(1);

pub struct Keeper {
    recovery: Option<Recovery>,
    config: Option<PathBuf>,
    /// The drafts that could not be written, by file, and why not.
    unkept: BTreeMap<usize, (Draft, Problem)>,
}

impl Keeper {
    pub fn new(recovery: Option<Recovery>, config: Option<PathBuf>) -> Self {
        Self {
            recovery,
            config,
            unkept: BTreeMap::new(),
        }
    }

    /// The thread ends once the sender is dropped and all that was sent is done.
    /// It gives the reason if edits are then in no recovery file.
    pub fn start(
        mut self,
        events: Sender<Event>,
    ) -> (Sender<Write>, Option<JoinHandle<Option<Problem>>>) {
        let (requests, queue) = mpsc::channel();
        let thread = spawn("keeper", move || {
            if let Some(recovery) = &self.recovery {
                recovery.sweep();
            }
            while let Some(batch) = self.next_batch(&queue) {
                let was_failing = self.problem().is_some();
                if batch.is_empty() {
                    self.retry();
                }
                for request in without_superseded(batch) {
                    if let Some(event) = surviving(|| self.serve(request).map(Event::App)) {
                        let _ = events.send(event);
                    }
                }
                if self.problem().is_some() != was_failing {
                    let _ = events.send(Event::App(Msg::Recovery(
                        self.problem().map_or(Ok(()), Err),
                    )));
                }
            }
            self.retry();
            self.problem()
        });
        (requests, thread)
    }

    /// Empty when it is time to try a failing disk again.
    fn next_batch(&self, queue: &Receiver<Write>) -> Option<Vec<Write>> {
        match queue.recv_timeout(if self.unkept.is_empty() {
            Duration::MAX
        } else {
            RETRY
        }) {
            Ok(first) => Some(std::iter::once(first).chain(queue.try_iter()).collect()),
            Err(RecvTimeoutError::Timeout) => Some(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }

    fn problem(&self) -> Option<Problem> {
        self.unkept
            .values()
            .next()
            .map(|(_, problem)| problem.clone())
    }

    fn retry(&mut self) {
        for (file, (draft, _)) in std::mem::take(&mut self.unkept) {
            self.keep(file, Some(draft));
        }
    }

    fn keep(&mut self, file: usize, draft: Option<Draft>) {
        let outcome = match &mut self.recovery {
            Some(recovery) => recovery.keep(file, draft.as_ref()),
            None => Err(Problem::new("there is no home folder")),
        };
        self.unkept.remove(&file);
        self.unkept
            .extend(draft.zip(outcome.err()).map(|failed| (file, failed)));
    }

    fn serve(&mut self, request: Write) -> Option<Msg> {
        match request {
            Write::Keep { file, draft } => {
                self.keep(
                    file,
                    draft.map(|(origin, base, text)| Draft::new(&origin, &base, &text)),
                );
                None
            }
            Write::Discard(found) => {
                // Until our own copy is on the disk, theirs is the only one.
                if self.unkept.is_empty() {
                    Recovery::discard(&found);
                }
                None
            }
            Write::Save {
                file,
                path,
                text,
                replace,
            } => {
                let result = save(&path, &text, &replace);
                Some(Msg::Saved {
                    file,
                    path: path.canonicalize().unwrap_or(path),
                    text,
                    result,
                })
            }
            Write::Export {
                path,
                text,
                replace,
            } => {
                let result = save(&path, &text, &replace);
                Some(Msg::Exported {
                    path: path.canonicalize().unwrap_or(path),
                    text,
                    result,
                })
            }
            Write::Reread {
                file,
                path,
                is_deck,
            } => Some(Msg::Reread {
                file,
                text: path.is_file().then(|| reread(&path, is_deck)),
            }),
            Write::RememberTheme(theme) => Config::remember_theme(self.config.as_ref()?, &theme)
                .err()
                .map(Msg::Failed),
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
        Ok(formats::linked_text(&path.to_string_lossy(), &text))
    }
}
