//! One open deck: its files, what lies over them, and the list that its changes are measured from.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::snapshot::Snapshot;
use crate::deck::{Card, Deck, Links, Overlay, Pool, Source, Text};
use crate::formats::Import;
use crate::store::{Loaded, Origin};

/// A file that a deck names, with where both were when that path was last known to lead there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub file: usize,
    pub from_folder: Option<PathBuf>,
    pub to: Origin,
}

#[derive(Clone, Debug)]
pub struct Document {
    pub file: usize,
    pub card_set: Option<usize>,
    pub rules: Option<usize>,
    /// The file behind each path that its text has named, since undo can bring an old one back.
    pub linked: FxHashMap<String, Link>,
    pub overlay: Overlay,
    pub import: Option<Import>,
    /// As any sideboard plan that is on view leaves it.
    pub deck: Snapshot,
    /// As its file lists it.
    pub main_list: Snapshot,
    /// The deck as it was opened or pinned.
    pinned: Snapshot,
    pinned_from: (Source, Overlay),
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
    pub fn new(file: usize, loaded: &Loaded) -> Self {
        let deck = Snapshot::new(loaded.deck.listed().clone());
        let mut document = Self {
            main_list: deck.clone(),
            file,
            card_set: None,
            rules: None,
            linked: FxHashMap::default(),
            overlay: loaded.overlay.clone(),
            import: loaded.import.clone(),
            pinned: deck.clone(),
            pinned_from: (loaded.source.clone(), loaded.overlay.clone()),
            baseline: deck.clone(),
            turn: None,
            opponent: None,
            opponent_named: None,
            pool_named: deck.game.pool.clone(),
            deck,
        };
        document.view_plan(loaded.deck.plan().map(|plan| plan.name.as_str()));
        document
    }

    /// Shows the deck under a plan; or as it is listed, if there is no such plan or it does not fit.
    pub fn view_plan(&mut self, name: Option<&str>) {
        let list = &self.main_list;
        let plan = list
            .plans
            .iter()
            .find(|plan| Some(plan.name.as_str()) == name);
        let sided = plan.and_then(|plan| list.with_plan(plan).ok());
        self.deck = sided.map_or_else(|| list.clone(), Snapshot::new);
    }

    /// What a pool fills in is no change that the user made, so the pinned deck gets it too.
    pub fn set_pool(&mut self, pool: Option<Arc<dyn Pool>>) {
        let (source, overlay) = &mut self.pinned_from;
        overlay.pool.clone_from(&pool);
        self.overlay.pool = pool;
        if let Ok(pinned) = Deck::read(source, overlay) {
            self.pinned = Snapshot::new(pinned);
        }
    }

    /// Points it at the files that this text of its own names.
    pub fn follow_links(&mut self, text: &Text) {
        let Ok(Links { game, card_set }) = Links::of(text) else {
            return;
        };
        let game = self
            .overlay
            .game
            .clone()
            .or(game)
            .filter(|game| Links::is_path(game));
        let file = |name: Option<String>, present: Option<usize>| {
            self.linked.get(&name?).map(|link| link.file).or(present)
        };
        (self.card_set, self.rules) = (file(card_set, self.card_set), file(game, self.rules));
    }

    pub fn pin(&mut self, source: Source) {
        self.pinned_from = (source, self.overlay.clone());
        (self.pinned, self.baseline) = (self.deck.clone(), self.deck.clone());
    }

    /// A new tag describes cards that were there all along, and without it the pinned deck
    /// could answer none of the questions that use it.
    pub fn set_deck(&mut self, deck: Snapshot) {
        let old_tags: FxHashSet<&String> = self
            .pinned
            .cards
            .iter()
            .flat_map(|card| &card.tag_keys)
            .collect();
        let new_tags = |card: &Card| -> Vec<(String, String)> {
            let tags = card
                .entry
                .tags
                .iter()
                .zip(&card.tag_keys)
                .filter(|(_, key)| !old_tags.contains(key));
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
            self.pinned
                .altered(|pinned| pinned.cards.iter_mut().for_each(carry))
        };
        self.main_list = deck;
        let plan = self.deck.plan().map(|plan| plan.name.clone());
        self.view_plan(plan.as_deref());
    }

    pub fn files(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.file), self.card_set, self.rules]
            .into_iter()
            .flatten()
    }
}
