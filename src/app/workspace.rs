//! The decks that are open, the files behind them, and the one history over all of them.
//!
//! The text of the files is the truth: an edit changes it, and each [`Deck`] is read from it anew.

use std::path::Path;
use std::sync::Arc;

use super::document::{Document, Link};
use super::history::{History, Overrides, Splice, Step};
use super::snapshot::Snapshot;
use crate::deck::{Deck, Edit, Source, Text};
use crate::store::{Loaded, Origin};
use crate::syntax::Problem;

/// A deck file, a card set or a file of rules. Decks that name the same file share it.
#[derive(Clone, Debug)]
pub struct File {
    pub origin: Origin,
    pub contents: Text,
    /// The text as it was opened or last saved.
    pub saved: Arc<str>,
    /// It was read from a list, which is never saved over.
    pub is_list: bool,
    /// The text that its edits started from, if that is no longer on the disk. Saving must then ask.
    pub contested: Option<Arc<str>>,
    /// While it is missing from the disk: what was there.
    pub deleted: Option<Arc<str>>,
}

impl File {
    pub fn is_edited(&self) -> bool {
        self.contents.text != self.saved
    }

    /// Notes that the disk holds this text.
    pub fn mark_saved(&mut self, text: Arc<str>) {
        (self.saved, self.contested, self.deleted) = (text, None, None);
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    /// The path that a plain save writes to.
    pub fn own_path(&self) -> Option<&Path> {
        self.path().filter(|_| !self.is_list)
    }
}

/// A deck from the disk, with the origins of its card set and its file of rules.
#[derive(Clone, Debug)]
pub struct Opened {
    pub loaded: Loaded,
    pub card_set: Option<Origin>,
    pub rules: Option<Origin>,
}

#[derive(Debug, Default)]
pub struct Workspace {
    pub files: Vec<File>,
    pub documents: Vec<Document>,
    /// The document on the screen.
    pub open: usize,
    history: History,
}

impl Workspace {
    pub fn document(&self) -> &Document {
        &self.documents[self.open]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.documents[self.open]
    }

    /// The open deck's own file.
    pub fn file(&self) -> &File {
        &self.files[self.document().file]
    }

    pub fn origin(&self, document: usize) -> &Origin {
        &self.files[self.documents[document].file].origin
    }

    pub fn is_edited(&self, document: usize) -> bool {
        self.documents[document]
            .files()
            .any(|file| self.files[file].is_edited())
    }

    pub fn find_file(&self, origin: &Origin) -> Option<usize> {
        self.files
            .iter()
            .position(|file| file.origin == *origin && *origin != Origin::Nowhere)
    }

    fn file_for(&mut self, origin: &Origin, contents: &Text, is_list: bool) -> usize {
        self.find_file(origin).unwrap_or_else(|| {
            // A deck with no file exists only here, so all of it is unsaved.
            let saved = if *origin == Origin::Nowhere {
                "".into()
            } else {
                contents.text.clone()
            };
            self.files.push(File {
                origin: origin.clone(),
                contents: contents.clone(),
                saved,
                is_list,
                contested: None,
                deleted: None,
            });
            self.files.len() - 1
        })
    }

    /// Takes in a deck, or finds it if it is here already. Files that are here keep their edits.
    pub fn adopt(&mut self, opened: &Opened) -> usize {
        let loaded = &opened.loaded;
        let file = self.file_for(&loaded.origin, &loaded.source.deck, loaded.import.is_some());
        if let Some(known) = self.document_of(file) {
            return known;
        }
        self.documents.push(Document::new(file, loaded));
        let document = self.documents.len() - 1;
        self.learn_links(document, opened);
        self.follow_links(document);
        if self.source(document) != loaded.source {
            // If the edited card set does not suit this deck, the deck as it was read stands.
            let _ = self.reread(document);
        }
        document
    }

    /// Takes in the card set and the file of rules that one text of a document names.
    pub fn learn_links(&mut self, document: usize, opened: &Opened) {
        let loaded = &opened.loaded;
        let Loaded { source, deck, .. } = loaded;
        let links = [
            (deck.card_set.as_ref(), &opened.card_set, &source.card_set),
            (Some(&deck.game.id), &opened.rules, &source.rules),
        ];
        for link in links {
            if let (Some(name), Some(origin), Some(text)) = link {
                // A saved copy of a bundled card set serves the bundled decks too, as it did before it was saved.
                let is_copy = |file: &File| {
                    matches!(loaded.origin, Origin::Bundled(_))
                        && file.own_path().is_some_and(|path| path.ends_with(name))
                };
                let file = self
                    .files
                    .iter()
                    .position(is_copy)
                    .unwrap_or_else(|| self.file_for(origin, text, false));
                let deck = self.files[self.documents[document].file].path();
                let from_folder = deck.and_then(Path::parent).map(Path::to_owned);
                self.documents[document].linked.insert(
                    name.clone(),
                    Link {
                        file,
                        from_folder,
                        to: origin.clone(),
                    },
                );
            }
        }
    }

    fn follow_links(&mut self, document: usize) {
        let document = &mut self.documents[document];
        document.follow_links(&self.files[document.file].contents);
    }

    pub fn document_of(&self, file: usize) -> Option<usize> {
        self.documents
            .iter()
            .position(|document| document.file == file)
    }

    pub fn pin(&mut self) {
        let source = self.source(self.open);
        self.document_mut().pin(source);
    }

    pub fn source(&self, document: usize) -> Source {
        let Document {
            file,
            card_set,
            rules,
            ..
        } = self.documents[document];
        let contents = |file: usize| self.files[file].contents.clone();
        Source {
            deck: contents(file),
            card_set: card_set.map(contents),
            rules: rules.map(contents),
        }
    }

    /// The names in the open deck's card set.
    pub fn set_names(&self) -> Vec<String> {
        let entries = self
            .source(self.open)
            .set_entries(&self.document().deck.rules);
        entries
            .unwrap_or_default()
            .into_iter()
            .map(|entry| entry.name)
            .collect()
    }

    fn read(&self, document: usize) -> Result<Snapshot, Problem> {
        Deck::read(&self.source(document), &self.documents[document].overlay).map(Snapshot::new)
    }

    /// Reads a document again, after its overlay has changed.
    pub fn reread(&mut self, document: usize) -> Result<(), Problem> {
        let deck = self.read(document)?;
        self.documents[document].set_deck(deck);
        Ok(())
    }

    /// Reads every deck that rests on the step's files, and changes all of them or none.
    fn reread_for(&mut self, step: &Step) -> Result<(), Problem> {
        let touched = |document: &usize| {
            let is_spliced = |file| step.splices.iter().any(|splice| splice.file == file);
            step.overrides.iter().any(|(other, _)| other == document)
                || self.documents[*document].files().any(is_spliced)
        };
        let decks: Result<Vec<_>, Problem> = (0..self.documents.len())
            .filter(touched)
            .map(|document| Ok((document, self.read(document)?)))
            .collect();
        for (document, deck) in decks? {
            self.documents[document].set_deck(deck);
        }
        Ok(())
    }

    fn flip(&mut self, step: &mut Step) {
        for splice in &mut step.splices {
            let text = &mut self.files[splice.file].contents.text;
            *text = splice.flip(text).into();
        }
        step.splices.reverse();
        for (document, (game, rules)) in &mut step.overrides {
            let overlay = &mut self.documents[*document].overlay;
            std::mem::swap(game, &mut overlay.game);
            std::mem::swap(rules, &mut overlay.rules);
        }
        step.overrides.reverse();
        if step.may_relink {
            for document in 0..self.documents.len() {
                self.follow_links(document);
            }
        }
    }

    /// Gives files new texts as one step, unless a deck would no longer read. True if any differs.
    pub fn replace(
        &mut self,
        label: &str,
        texts: Vec<(usize, Arc<str>)>,
        overrides: Option<Overrides>,
    ) -> Result<bool, Problem> {
        let has_one = |&document: &usize| {
            self.documents[document]
                .files()
                .any(|own| texts.iter().any(|(file, _)| *file == own))
        };
        let document = std::iter::once(self.open)
            .chain(0..self.documents.len())
            .find(has_one)
            .unwrap_or(self.open);
        self.take_step(
            Step {
                may_relink: true,
                overrides: Vec::from_iter(overrides.map(|overrides| (document, overrides))),
                ..Step::new(label, document)
            },
            texts,
        )
    }

    fn take_step(
        &mut self,
        mut step: Step,
        texts: Vec<(usize, Arc<str>)>,
    ) -> Result<bool, Problem> {
        for (file, text) in texts {
            let old = &self.files[file].contents.text;
            if *old != text {
                step.splices.push(Splice::between(file, &text, old));
            }
        }
        if step.splices.is_empty() && step.overrides.is_empty() {
            return Ok(false);
        }
        self.flip(&mut step);
        if let Err(problem) = self.reread_for(&step) {
            self.flip(&mut step);
            return Err(problem);
        }
        self.history.done.push(step);
        self.history.undone.clear();
        self.history.on_trial = None;
        Ok(true)
    }

    /// Edits a document as one step. If that fails, nothing has changed.
    pub fn edit(
        &mut self,
        document: usize,
        label: &str,
        change: impl FnOnce(&mut Edit),
    ) -> Result<bool, Problem> {
        let source = self.source(document);
        let Document {
            deck,
            file,
            card_set,
            rules,
            ..
        } = &self.documents[document];
        let mut edit = Edit::new(&source, deck)?;
        change(&mut edit);
        if let Some(plan) = deck.plan().filter(|_| edit.changes_list()) {
            let cause = format!(
                "the plan {} is on view; go back to the main list to change it",
                plan.name
            );
            return Err(Problem::new(cause));
        }
        // A rule that is changed by hand is no longer held by `--set`.
        let overlay = &self.documents[document].overlay;
        let kept: Vec<_> = overlay
            .rules
            .iter()
            .filter(|(rule, _)| !edit.is_hidden_by(rule))
            .cloned()
            .collect();
        let overrides =
            (kept.len() < overlay.rules.len()).then(|| (document, (overlay.game.clone(), kept)));
        let edited = edit.finish();
        let linked = [
            card_set.zip(edited.card_set),
            rules.zip(edited.rules),
            Some((*file, edited.deck)),
        ];
        let texts = linked
            .into_iter()
            .flatten()
            .map(|(file, contents)| (file, contents.text));
        self.take_step(
            Step {
                overrides: Vec::from_iter(overrides),
                ..Step::new(label, self.open)
            },
            texts.collect(),
        )
    }

    /// How many steps can be undone.
    pub fn steps(&self) -> usize {
        self.history.done.len()
    }

    /// Joins the last `steps` steps, so that one undo takes them all back.
    pub fn join_last(&mut self, steps: usize) {
        let done = &mut self.history.done;
        let later = done.split_off(
            (done.len() + 1)
                .saturating_sub(steps.max(1))
                .min(done.len()),
        );
        if let Some(first) = done.last_mut() {
            for step in later {
                first.splices.splice(0..0, step.splices);
                first.may_relink |= step.may_relink;
                first.overrides.splice(0..0, step.overrides);
            }
        }
    }

    /// Edits the open deck on trial, for a form whose figures move as it is filled in.
    pub fn try_edit(&mut self, label: &str, change: impl FnOnce(&mut Edit)) -> Result<(), Problem> {
        let undone = self.history.undone.clone();
        if self.edit(self.open, label, change)? {
            self.history.on_trial = Some(undone);
        }
        Ok(())
    }

    pub fn keep_trial(&mut self) {
        self.history.on_trial = None;
    }

    pub fn drop_trial(&mut self) {
        if let Some(undone) = self.history.on_trial.take() {
            self.undo();
            self.history.undone = undone;
        }
    }

    /// Takes a step back for good, if nothing has been done or undone since it made so many.
    pub fn retract(&mut self, label: &str, steps: usize) {
        let is_last = self.steps() == steps && self.history.undone.is_empty();
        if let Some(mut step) = self
            .history
            .done
            .pop_if(|step| is_last && step.label == label)
        {
            self.cross(&mut step);
        }
    }

    /// Gives the step's label, and the document that it was made in.
    pub fn undo(&mut self) -> Option<(String, usize)> {
        let mut step = self.history.done.pop()?;
        let named = self.cross(&mut step);
        self.history.undone.push(step);
        Some(named)
    }

    pub fn redo(&mut self) -> Option<(String, usize)> {
        let mut step = self.history.undone.pop()?;
        let named = self.cross(&mut step);
        self.history.done.push(step);
        Some(named)
    }

    fn cross(&mut self, step: &mut Step) -> (String, usize) {
        self.flip(step);
        // These texts were read before. Should an overlay now refuse them, the old figures stay.
        let _ = self.reread_for(step);
        (step.label.clone(), step.document)
    }
}
