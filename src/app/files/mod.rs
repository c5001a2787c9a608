//! The app's side of opening, saving, watching and recovering files.

pub mod export;
pub mod leaving;
pub mod opening;
mod pasting;
mod paths;
pub mod pool;
pub mod saving;
pub mod watching;

pub use paths::{relative_to, spell_for_own_file};

use std::path::PathBuf;
use std::sync::Arc;

use super::App;
use super::action::Action;
use super::message::{Arrival, Effect, Role, Write};
use crate::store::recovery::Found;
use crate::syntax::Problem;

/// What has been asked of the disk so far.
#[derive(Debug, Default)]
pub struct Disk {
    /// For each file, the text in its recovery file.
    kept: Vec<Option<Arc<str>>>,
    /// Edits copied from a dashboard that is still running. Its recovery file is deleted only
    /// once they are saved or left in ours, and never if they are dropped here.
    borrowed: Vec<(usize, Found)>,
    watched: Vec<PathBuf>,
    saves_pending: usize,
    /// Pressed while a save was on its way, and put off until its outcome is known.
    put_off: Vec<Action>,
    /// Recovery files cannot be written.
    unprotected: bool,
    /// Saves that were refused, each to be asked about in its turn.
    conflicts: Vec<(usize, PathBuf)>,
    /// Files that changed while a form was open.
    changed_meanwhile: Vec<usize>,
    /// The file whose edits are to give way to the disk's text.
    reloading: Option<usize>,
    paths: paths::Paths,
    leaving: Leaving,
    pool: Option<pool::Wanted>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Leaving {
    #[default]
    No,
    OnceSaved,
    WithoutSaving,
}

pub fn start(app: &mut App, deck: &Arrival, opponent: Option<&Arrival>) {
    opening::arrive(app, Role::Edit, deck);
    app.turn = app.deck().game.starter.turn.unwrap_or(1);
    if let Some(opponent) = opponent {
        app.workspace.document_mut().opponent_named = app.deck().opponent.clone();
        opening::arrive(app, Role::OpponentOf(app.workspace.open), opponent);
    }
}

/// Before the last plan. Of two recovery files with the same edits, the older would come back
/// after the newer was saved.
pub fn wind_up(app: &mut App) {
    keep_drafts(app);
    let borrowed = app.disk.borrowed.drain(..);
    app.effects
        .extend(borrowed.map(|(_, found)| Effect::Write(Write::Discard(found))));
}

pub fn recovery_changed(app: &mut App, outcome: Result<(), Problem>) {
    app.disk.unprotected = outcome.is_err();
    if let Err(problem) = outcome {
        app.warn(format!(
            "Unsaved edits cannot be kept for recovery, so save soon: {}",
            problem.headline()
        ));
    }
}

pub fn plan(app: &mut App) {
    keep_drafts(app);
    watching::plan(app);
    saving::ask_about_next_conflict(app);
    opening::look_up_opponent(app);
    pool::look_up(app);
}

/// Brings the recovery files in line with the unsaved edits.
fn keep_drafts(app: &mut App) {
    app.disk.kept.resize(app.workspace.files.len(), None);
    for (index, (file, kept)) in app
        .workspace
        .files
        .iter()
        .zip(&mut app.disk.kept)
        .enumerate()
    {
        let wanted = (file.is_edited() && app.disk.leaving != Leaving::WithoutSaving)
            .then(|| file.contents.text.clone());
        if wanted.is_none() {
            app.disk.borrowed.retain(|(borrower, _)| *borrower != index);
        }
        if wanted != *kept {
            let draft = wanted.clone().map(|text| {
                (
                    file.origin.clone(),
                    file.contested.clone().unwrap_or(file.saved.clone()),
                    text,
                )
            });
            app.effects
                .push(Effect::Write(Write::Keep { file: index, draft }));
            *kept = wanted;
        }
    }
}
