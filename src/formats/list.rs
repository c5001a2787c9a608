//! What every reader fills in, and the deck file that is made from it.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

use super::signs::{Clues, Family, family_of};
use crate::deck::{Card, Entry, FORMAT, Game, MAX_CARDS, MAX_DICE, MAX_ENTRIES, Zone};
use crate::syntax::cost::DiceType;
use crate::syntax::{Problem, fold, plural, unknown};

const MOST_WARNINGS: usize = 50;
const MOST_TAGS: usize = 50;
const LONGEST_QUOTED: usize = 60;

/// How a list was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// Such as "Arena text".
    pub format: &'static str,
    /// Each line that was not understood, with its number.
    pub warnings: Vec<String>,
    /// The fields that a spreadsheet has a column for, so that a blank cell says something too.
    pub columns: Vec<&'static str>,
}

impl Import {
    pub fn is_card_set(&self) -> bool {
        is_card_set(&self.columns)
    }
}

/// Whether a spreadsheet with these columns says what cards are, and not how many a deck has.
pub(super) fn is_card_set(columns: &[&str]) -> bool {
    let has = |field: &&str| columns.contains(field);
    !has(&"count") && ["attack", "health", "effects"].iter().any(has)
}

/// A deck list as it was read.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub(super) format: &'static str,
    pub(super) title: Option<String>,
    /// The game that the user or the list itself names, or that its format implies.
    pub(super) game: Option<Arc<Game>>,
    /// Whether it has set codes or other things that Magic's clients write.
    pub(super) has_magic_marks: bool,
    /// Only a blank line sets its sideboard apart.
    pub(super) is_sideboard_unmarked: bool,
    pub(super) clues: Clues,
    pub(super) columns: Vec<&'static str>,
    /// Told once, while the names are as they were typed.
    family: Option<&'static Family>,
    pub(super) cards: Vec<Entry>,
    /// The same deck by ids, where `cards` come from a deck code's comments and have none.
    pub(super) cards_by_id: Option<Vec<Entry>>,
    pub(super) dice: Vec<(String, u32)>,
    /// The file's stem, for a list without a title.
    stem: Option<String>,
    places: FxHashMap<(Zone, String, Option<String>), usize>,
    total: u64,
    warnings: Vec<String>,
    warnings_left_out: usize,
}

impl List {
    pub(super) fn new(label: &str, game: Option<&str>) -> Self {
        let is_file = label.contains(['.', '/']);
        let stem = Path::new(label)
            .file_stem()
            .filter(|_| is_file)
            .map(|stem| stem.to_string_lossy().into());
        Self {
            stem,
            game: game.and_then(|name| Game::preset(name).ok()),
            ..Self::default()
        }
    }

    /// `None` for a plain list that could be of any game.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_deref()
    }

    /// Takes this preset for the game, unless one is known already.
    pub(super) fn suggest_game(&mut self, name: &str) {
        self.game = self.game.take().or_else(|| Game::preset(name).ok());
    }

    /// The same for a name that the list gives, which may be mistyped.
    pub(super) fn name_game(&mut self, name: &str) {
        self.suggest_game(name);
        if self.game.is_none() && !name.is_empty() {
            let name = &name[..name.floor_char_boundary(LONGEST_QUOTED)];
            self.warn_once(unknown("game", name, Game::preset_names()));
        }
    }

    /// The family of the list's game, or else the one that its signs and these names point to.
    pub(super) fn family_by(&mut self, names: &[&str]) -> Option<&'static Family> {
        let named = self.game.as_ref().and_then(|game| family_of(&game.id));
        self.family = named
            .or(self.family)
            .or_else(|| self.clues.family(names, self.has_magic_marks));
        self.family
    }

    /// Adds a card, or its copies to an earlier entry.
    pub(super) fn add(&mut self, mut entry: Entry) -> Result<(), Problem> {
        self.total += u64::from(entry.count());
        if self.total > u64::from(MAX_CARDS) {
            return Err(Problem::new(format!(
                "too many cards: the limit is {MAX_CARDS}"
            )));
        }
        entry.name = entry.name.split_whitespace().collect::<Vec<_>>().join(" ");
        entry.tags.truncate(MOST_TAGS);
        let place = *self
            .places
            .entry(entry.identity())
            .or_insert(self.cards.len());
        match self.cards.get_mut(place) {
            Some(first) => {
                first.add_copies(&entry);
                first.tags.truncate(MOST_TAGS);
            }
            None if place < MAX_ENTRIES => self.cards.push(entry),
            None => {
                return Err(Problem::new(format!(
                    "too many entries: the limit is {MAX_ENTRIES}"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn add_dice(&mut self, kind: &str, count: u32) -> Result<(), Problem> {
        if count > MAX_DICE - self.dice.iter().map(|(_, count)| count).sum::<u32>() {
            return Err(Problem::new(format!(
                "too many dice: the limit is {MAX_DICE}"
            )));
        }
        self.dice
            .extend((count > 0).then(|| (kind.to_owned(), count)));
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else {
            self.warnings_left_out += 1;
        }
    }

    pub(super) fn warn_once(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warn(warning);
        }
    }

    /// A warning about a line, which it quotes.
    pub(super) fn warn_at(&mut self, number: usize, line: &str, what: &str) {
        let line = line.trim();
        let shown = &line[..line.floor_char_boundary(LONGEST_QUOTED)];
        let cut = if shown.len() < line.len() { "..." } else { "" };
        self.warn(format!("line {number}: `{shown}{cut}` {what}"));
    }

    pub(super) fn not_understood(&mut self, number: usize, line: &str) {
        self.warn_at(number, line, "was not understood");
    }

    pub(super) fn first_warning(&self) -> Option<&str> {
        self.warnings.first().map(String::as_str)
    }

    pub(super) fn count(&self, zone: Zone) -> u32 {
        self.cards
            .iter()
            .filter(|card| card.zone == zone)
            .map(Entry::count)
            .sum()
    }

    /// Adds the cards up again, after their zones or names have changed.
    pub(super) fn replace_cards(&mut self, cards: Vec<Entry>) {
        (self.cards, self.places, self.total) = Default::default();
        for card in cards {
            // They were within the limits before.
            let _ = self.add(card);
        }
    }

    pub(super) fn into_deck_file(mut self) -> (String, Import) {
        let game = self
            .game
            .take()
            .or_else(|| Game::preset("generic").ok())
            .unwrap_or_default();
        let mut cards = std::mem::take(&mut self.cards);
        cards.iter_mut().for_each(|card| self.fit_to(&game, card));
        cards.sort_by_key(|card| card.zone);

        let mut document = DocumentMut::new();
        document["format"] = value(i64::from(FORMAT));
        let title = self
            .title
            .take()
            .map(|title| title.trim().to_owned())
            .filter(|title| !title.is_empty());
        let leader = cards
            .iter()
            .find(|card| card.zone == Zone::Leader && card.id.as_ref() != Some(&card.name));
        let name = title
            .or(self.stem.take())
            .or(leader.map(|leader| leader.name.clone()));
        document["name"] = value(name.unwrap_or_else(|| "Untitled".into()));
        document["game"] = value(&game.id);
        let dice = dice_table(&game.rules.dice_types, &self.dice_for(&game));
        if !dice.is_empty() {
            document["dice"] = dice.into();
        }
        document["cards"] = cards
            .iter()
            .map(Entry::to_table)
            .collect::<ArrayOfTables>()
            .into();
        if self.warnings_left_out > 0 {
            self.warnings.push(format!(
                "and {} more like these",
                plural(self.warnings_left_out, "line")
            ));
        }
        (
            document.to_string(),
            Import {
                format: self.format,
                warnings: self.warnings,
                columns: self.columns,
            },
        )
    }

    /// Spells types as the game does, and drops what the game could not read.
    fn fit_to(&mut self, game: &Game, card: &mut Entry) {
        for tag in std::mem::take(&mut card.tags) {
            card.add_tag(type_named(game, &tag).unwrap_or(&tag));
        }
        while let Err((field, problem)) = Card::new(card.clone(), &game.rules) {
            self.warn(format!(
                "the {field} of {} is left out: {}",
                card.name, problem.cause
            ));
            match field {
                "cost" => card.cost = None,
                "repeat" => card.repeat = None,
                "makes" => card.makes = None,
                "pin" => card.pin = None,
                "effects" => card.effects = None,
                "requires" => card.requires = None,
                _ => break,
            }
        }
    }

    fn dice_for(&mut self, game: &Game) -> Vec<u32> {
        let mut counts = vec![0; game.rules.dice_types.len()];
        for (kind, count) in std::mem::take(&mut self.dice) {
            match DiceType::find(&game.rules.dice_types, &kind) {
                Ok(index) => counts[index] += count,
                Err(cause) => self.warn(format!("{} left out: {cause}", plural(count, "die"))),
            }
        }
        counts
    }
}

/// The game's type that a tag stands for, as `Sorceries` and `Ready Spells` do.
fn type_named<'a>(game: &'a Game, tag: &str) -> Option<&'a str> {
    let key = fold(tag);
    let singular = match key.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => key.trim_end_matches('s').to_owned(),
    };
    let stem = ["spell", "card"]
        .iter()
        .find_map(|noun| singular.strip_suffix(noun));
    game.types
        .iter()
        .map(String::as_str)
        .find(|&kind| kind == singular || Some(kind) == stem)
}

pub(super) fn dice_table(types: &[DiceType], counts: &[u32]) -> Table {
    DiceType::held(types, counts)
        .map(|(name, count)| (name, value(i64::from(count))))
        .collect()
}
