//! The decks that are open, the files behind them, and the one history over all of them.
//!
//! The text of the files is the truth: an edit changes it, and each [`Deck`] is read from it anew.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{History, Splice, Step};
use super::snapshot::Snapshot;
use crate::deck::{Card, Deck, Edit, Overlay, Source, Text};
use crate::formats::Import;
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
    /// Its edits started from a text that is no longer on the disk, so saving must ask.
    pub contested: bool,
}

impl File {
    pub fn is_edited(&self) -> bool {
        self.contents.text != self.saved
    }

    /// The path that a plain save writes to.
    pub fn own_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) if !self.is_list => Some(path),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Document {
    pub file: usize,
    pub card_set: Option<usize>,
    pub rules: Option<usize>,
    pub overlay: Overlay,
    pub import: Option<Import>,
    pub deck: Snapshot,
    /// The deck as it was opened or pinned.
    pinned: Snapshot,
    /// What changes are measured from: the pinned deck, with the tags that have been invented since.
    pub baseline: Snapshot,
    /// Another document.
    pub opponent: Option<usize>,
    /// The deck's `opponent` when it was last looked up.
    pub opponent_named: Option<String>,
    /// The pool that the overlay was last looked up for.
    pub pool_named: Option<String>,
    /// The turn that was asked about when it left the screen.
    pub turn: Option<u32>,
}

impl Document {
    pub fn pin(&mut self) {
        (self.pinned, self.baseline) = (self.deck.clone(), self.deck.clone());
    }

    /// A new tag describes cards that were there all along, and without it the pinned deck
    /// could answer none of the questions that use it.
    fn set_deck(&mut self, deck: Snapshot) {
        let old_tags: FxHashSet<&String> = self.pinned.cards.iter().flat_map(|card| &card.tag_keys).collect();
        let new_tags = |card: &Card| -> Vec<(String, String)> {
            let tags = card.entry.tags.iter().zip(&card.tag_keys).filter(|(_, key)| !old_tags.contains(key));
            tags.map(|(tag, key)| (tag.clone(), key.clone())).collect()
        };
        let carried: FxHashMap<_, _> = deck
            .cards
            .iter()
            .map(|card| (card.entry.identity(), new_tags(card)))
            .filter(|(_, tags)| !tags.is_empty())
            .collect();
        let carry = |card: &mut Card| {
            for (tag, key) in carried.get(&card.entry.identity()).into_iter().flatten() {
                card.entry.tags.push(tag.clone());
                card.tag_keys.push(key.clone());
            }
        };
        self.baseline = if carried.is_empty() {
            self.pinned.clone()
        } else {
            self.pinned.altered(|pinned| pinned.cards.iter_mut().for_each(carry))
        };
        self.deck = deck;
    }

    pub fn files(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.file), self.card_set, self.rules].into_iter().flatten()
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

    pub fn origin(&self, document: usize) -> &Origin {
        &self.files[self.documents[document].file].origin
    }

    pub fn is_edited(&self, document: usize) -> bool {
        self.documents[document].files().any(|file| self.files[file].is_edited())
    }

    pub fn find_file(&self, origin: &Origin) -> Option<usize> {
        self.files.iter().position(|file| file.origin == *origin && *origin != Origin::Nowhere)
    }

    fn file_for(&mut self, origin: &Origin, contents: &Text, is_list: bool) -> usize {
        self.find_file(origin).unwrap_or_else(|| {
            // A deck with no file exists only here, so all of it is unsaved.
            let saved = if *origin == Origin::Nowhere { "".into() } else { contents.text.clone() };
            self.files.push(File {
                origin: origin.clone(),
                contents: contents.clone(),
                saved,
                is_list,
                contested: false,
            });
            self.files.len() - 1
        })
    }

    /// Takes in a deck, or finds it if it is here already. Files that are here keep their edits.
    pub fn adopt(&mut self, Opened { loaded, card_set, rules }: &Opened) -> usize {
        let file = self.file_for(&loaded.origin, &loaded.source.deck, loaded.import.is_some());
        if let Some(known) = self.documents.iter().position(|document| document.file == file) {
            return known;
        }
        let deck = Snapshot::new(loaded.deck.clone());
        self.documents.push(Document {
            file,
            card_set: None,
            rules: None,
            overlay: loaded.overlay.clone(),
            import: loaded.import.clone(),
            pinned: deck.clone(),
            baseline: deck.clone(),
            turn: None,
            opponent: None,
            opponent_named: None,
            pool_named: deck.game.pool.clone(),
            deck,
        });
        let document = self.documents.len() - 1;
        self.link(document, &loaded.source, card_set, rules);
        if self.documents[document].files().any(|linked| linked != file && self.files[linked].is_edited()) {
            // If the edited card set does not suit this deck, the deck as it was read stands.
            let _ = self.reread(document);
        }
        document
    }

    /// Points a document at its card set and its file of rules.
    pub fn link(
        &mut self,
        document: usize,
        source: &Source,
        card_set: &Option<Origin>,
        rules: &Option<Origin>,
    ) {
        let mut file = |origin: &Option<Origin>, text: &Option<Text>| {
            Some(self.file_for(origin.as_ref()?, text.as_ref()?, false))
        };
        let links = (file(card_set, &source.card_set), file(rules, &source.rules));
        (self.documents[document].card_set, self.documents[document].rules) = links;
    }

    pub fn source(&self, document: usize) -> Source {
        let Document { file, card_set, rules, .. } = self.documents[document];
        let contents = |file: usize| self.files[file].contents.clone();
        Source { deck: contents(file), card_set: card_set.map(contents), rules: rules.map(contents) }
    }

    /// The names in the open deck's card set.
    pub fn set_names(&self) -> Vec<String> {
        let entries = self.source(self.open).set_entries(&self.document().deck.rules);
        entries.unwrap_or_default().into_iter().map(|entry| entry.name).collect()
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
            (step.overrides.is_some() && step.document == *document)
                || self.documents[*document].files().any(is_spliced)
        };
        let decks: Result<Vec<_>, Problem> = (0..self.documents.len())
            .filter(touched)
            .map(|document| Ok((document, self.read(document)?)))
            .collect();
        decks?.into_iter().for_each(|(document, deck)| self.documents[document].set_deck(deck));
        Ok(())
    }

    fn flip(&mut self, step: &mut Step) {
        for splice in &mut step.splices {
            let text = &mut self.files[splice.file].contents.text;
            *text = splice.flip(text).into();
        }
        step.splices.reverse();
        if let Some(overrides) = &mut step.overrides {
            std::mem::swap(overrides, &mut self.documents[step.document].overlay.rules);
        }
    }

    /// Gives files new texts as one step, unless a deck would no longer read. True if any differs.
    pub fn replace(&mut self, label: &str, texts: Vec<(usize, Arc<str>)>) -> Result<bool, Problem> {
        self.take_step(label, texts, None)
    }

    fn take_step(
        &mut self,
        label: &str,
        texts: Vec<(usize, Arc<str>)>,
        overrides: Option<Vec<(String, String)>>,
    ) -> Result<bool, Problem> {
        let overrides = overrides.map(|new| std::mem::replace(&mut self.document_mut().overlay.rules, new));
        let mut step = Step { label: label.to_owned(), document: self.open, splices: Vec::new(), overrides };
        for (file, text) in texts {
            let old = std::mem::replace(&mut self.files[file].contents.text, text.clone());
            if old != text {
                step.splices.insert(0, Splice::between(file, &old, &text));
            }
        }
        if step.splices.is_empty() && step.overrides.is_none() {
            return Ok(false);
        }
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
        let (source, Document { deck, file, card_set, rules, .. }) =
            (self.source(document), &self.documents[document]);
        let mut edit = Edit::new(&source, deck)?;
        change(&mut edit);
        // A rule that is changed by hand is no longer held by `--set`.
        let overrides = &self.document().overlay.rules;
        let kept: Vec<_> = overrides.iter().filter(|(rule, _)| !edit.is_hidden_by(rule)).cloned().collect();
        let overrides = (kept.len() < overrides.len()).then_some(kept);
        let edited = edit.finish();
        let linked = [card_set.zip(edited.card_set), rules.zip(edited.rules), Some((*file, edited.deck))];
        let texts = linked.into_iter().flatten().map(|(file, contents)| (file, contents.text));
        self.take_step(label, texts.collect(), overrides)
    }

    /// How many steps can be undone.
    pub fn steps(&self) -> usize {
        self.history.done.len()
    }

    /// Joins the last `steps` steps, so that one undo takes them all back.
    pub fn join_last(&mut self, steps: usize) {
        let done = &mut self.history.done;
        let later = done.split_off((done.len() + 1).saturating_sub(steps.max(1)).min(done.len()));
        if let Some(first) = done.last_mut() {
            for step in later {
                first.splices.splice(0..0, step.splices);
                first.overrides = first.overrides.take().or(step.overrides);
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
            self.travel(true);
            self.history.undone = undone;
        }
    }

    /// Undoes or redoes a step, and gives its label.
    pub fn travel(&mut self, back: bool) -> Option<String> {
        let mut step = if back { self.history.done.pop()? } else { self.history.undone.pop()? };
        self.flip(&mut step);
        // These texts were read before. Should an overlay now refuse them, the old figures stay.
        let _ = self.reread_for(&step);
        self.open = step.document;
        let label = step.label.clone();
        if back { &mut self.history.undone } else { &mut self.history.done }.push(step);
        Some(label)
    }
}
