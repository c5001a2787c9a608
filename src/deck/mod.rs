//! Cards, rules, the presets, and the deck file that they are read from.

mod card;
pub mod cells;
mod check;
mod colours;
mod edit;
mod editor;
mod entry;
mod fields;
mod game;
pub mod grid;
mod numbers;
mod plan;
mod pool;
mod printed;
mod printing;
mod read;
mod reading;
mod rename;
mod rules;
mod select;
mod sheet;
#[cfg(test)]
mod sheet_tests;
mod siding;
mod source;
mod unplayed;
mod uses;

use std::sync::Arc;

use toml_edit::Value;

use crate::syntax::Problem;

pub use crate::syntax::keyword::{Keyword, Keywords};
pub use card::{Card, Kind, Once, Zone};
pub use colours::Colours;
pub use edit::{Edit, typed};
pub use editor::Editor;
pub use entry::{Entry, MAX_EFFECTS};
pub use fields::{check_size, check_toml_size};
pub use game::{Floor, Game};
pub use numbers::Numbers;
pub use plan::{Copies, SidePlan};
pub use pool::{Listing, Pool};
pub use printed::{Face, Printed};
pub use printing::Printing;
pub use reading::Read;
pub use rules::{MulliganKind, Pays, RULES, Rule, Rules, Seat};
pub use sheet::{NEW_SHEET, has_sheet_ending, is_sheet};
pub use source::{Links, Overlay, Source, Text};

/// Lets `?` end a cancelled job. It stands here as this is the lowest layer that knows both types.
impl From<crate::stats::Cancelled> for crate::syntax::Problem {
    fn from(cancelled: crate::stats::Cancelled) -> Self {
        Self::new(cancelled.to_string())
    }
}

/// The version of the deck, card set and rules files that this release writes.
pub const FORMAT: u32 = 1;
pub const MAX_CARDS: u32 = 10_000;
pub const MAX_ENTRIES: usize = 2_000;
pub const MAX_FILE_BYTES: usize = 5 << 20;
pub const MAX_DICE: u32 = 100;

/// A deck with its rules, as derived from its file and the overlays.
#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    pub name: String,
    pub game: Arc<Game>,
    /// The game's rules under the deck's `[rules]` and `--set`.
    pub rules: Rules,
    /// Every zone, in the file's order. Other layers refer to a card by its index here.
    pub cards: Vec<Card>,
    /// The pool: a count for each of the rules' `dice_types`.
    pub dice: Vec<u32>,
    pub mulligan: Option<Mulligan>,
    pub questions: Vec<SavedQuestion>,
    pub plans: Vec<SidePlan>,
    /// Set if the cards are as a plan leaves them, and not as the file lists them.
    pub sided: Option<plan::Sided<Deck>>,
    pub opponent: Option<String>,
    pub card_set: Option<String>,
    /// What was odd about the file; [`Deck::warnings`] includes them.
    pub remarks: Vec<String>,
}

/// A mulligan policy as written. It is checked when used, so that an edit cannot lose it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mulligan {
    pub keep: Vec<String>,
    pub hold: Option<Vec<String>>,
    /// Going second, in place of `keep` and `hold`.
    pub keep_second: Vec<String>,
    pub hold_second: Option<Vec<String>>,
    pub limit: Option<u32>,
    /// `policy = "best"`: the policy is solved for the deck's questions, and the rules above rest.
    pub best: bool,
}

impl Mulligan {
    /// Each field as a file holds it; `None` for one that is left out.
    pub fn fields(&self) -> [(&'static str, Option<Value>); 6] {
        let list = |texts: &Vec<String>| Value::from_iter(texts);
        let keep = |texts: &Vec<String>| match &texts[..] {
            [] => None,
            [only] => Some(only.into()),
            _ => Some(list(texts)),
        };
        [
            ("policy", self.best.then(|| "best".into())),
            ("keep", keep(&self.keep)),
            ("hold", self.hold.as_ref().map(list)),
            ("keep_second", keep(&self.keep_second)),
            ("hold_second", self.hold_second.as_ref().map(list)),
            ("limit", self.limit.map(|limit| i64::from(limit).into())),
        ]
    }

    pub fn is_written(&self) -> bool {
        !self.keep.is_empty() || self.hold.is_some()
    }

    /// Sets a seat's rule, and ends the best policy if that changes it. The first rule that a deck gets
    /// serves both seats; after that, going second keeps only what differs.
    pub fn write(&mut self, seat: Seat, keep: Vec<String>, hold: Option<Vec<String>>) {
        self.best &= keep == self.keep_for(seat) && hold.as_deref() == self.hold_for(seat);
        if seat == Seat::Second && self.is_written() {
            self.keep_second = if keep == self.keep { Vec::new() } else { keep };
            self.hold_second = hold.filter(|hold| Some(hold) != self.hold.as_ref());
        } else {
            (self.keep, self.hold) = (keep, hold);
        }
    }

    pub fn keep_for(&self, seat: Seat) -> &[String] {
        match seat {
            Seat::Second if !self.keep_second.is_empty() => &self.keep_second,
            _ => &self.keep,
        }
    }

    pub fn hold_for(&self, seat: Seat) -> Option<&[String]> {
        let second = self.hold_second.as_deref();
        second
            .filter(|_| seat == Seat::Second)
            .or(self.hold.as_deref())
    }
}

/// A question as written. It is checked when asked, so that an edit cannot lose it.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedQuestion {
    pub name: Option<String>,
    pub ask: String,
    pub weight: f64,
    pub seat: Option<Seat>,
}

impl std::hash::Hash for SavedQuestion {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.name, &self.ask, self.weight.to_bits(), self.seat).hash(state);
    }
}

impl SavedQuestion {
    pub fn new(ask: impl Into<String>) -> Self {
        Self {
            name: None,
            ask: ask.into(),
            weight: 1.0,
            seat: None,
        }
    }

    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.ask)
    }
}

impl AsRef<Self> for Deck {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Deck {
    /// The cards of a zone with their indexes, those with a count of 0 included.
    pub fn zone(&self, zone: Zone) -> impl Iterator<Item = (usize, &Card)> + Clone {
        self.cards
            .iter()
            .enumerate()
            .filter(move |(_, card)| card.zone == zone)
    }

    /// The cards that are drawn from.
    pub fn main(&self) -> impl Iterator<Item = (usize, &Card)> + Clone {
        self.zone(Zone::Main)
    }

    pub fn size(&self) -> u32 {
        self.main().map(|(_, card)| card.count).sum()
    }

    pub fn outside(&self) -> u32 {
        self.cards
            .iter()
            .filter(|card| card.zone != Zone::Main)
            .map(|card| card.count)
            .sum()
    }

    /// Whether the deck asks for the best mulligan policy, in a game that leaves a choice.
    pub fn follows_best_policy(&self) -> bool {
        self.rules.lets_mulligan() && self.mulligan.as_ref().is_some_and(|written| written.best)
    }

    /// The turn that matters where none is named.
    pub fn usual_turn(&self) -> u32 {
        self.game.starter.turn.unwrap_or(1)
    }

    /// The copies of a card in a game for each one listed: `draw` under `scale_copies`, else 1.
    pub fn scale(&self) -> u32 {
        if self.rules.scale_copies {
            self.rules.draw.max(1)
        } else {
            1
        }
    }

    /// Changes a rule as `--set` does, for sweeps and other what-ifs.
    pub fn set_rule(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut rules = self.rules.clone();
        rules.set(name, value)?;
        rules.check()?;
        if rules.pays != self.rules.pays || rules.dice_types != self.rules.dice_types {
            return Err(format!(
                "`{name}` changes what the costs mean, so it cannot be varied"
            ));
        }
        self.rules = rules;
        self.rescale()
    }

    /// The deck as it is played under another deck's rules. Only `scale_copies` stays its own.
    pub fn under_rules(&self, rules: &Rules) -> Result<Self, Problem> {
        let mut deck = Self {
            rules: Rules {
                scale_copies: self.rules.scale_copies,
                ..rules.clone()
            },
            ..self.clone()
        };
        deck.rescale()
            .map_err(|cause| Problem::new(cause).at(&self.name))?;
        Ok(deck)
    }

    /// Changes how many of a card are listed, for what-ifs.
    pub fn set_count(&mut self, card: usize, count: u32) {
        let scale = self.scale();
        let card = &mut self.cards[card];
        card.entry.count = Some(count);
        card.count = count.saturating_mul(scale);
    }

    fn rescale(&mut self) -> Result<(), String> {
        (0..self.cards.len()).for_each(|card| self.set_count(card, self.cards[card].entry.count()));
        match self
            .cards
            .iter()
            .map(|card| u64::from(card.count))
            .sum::<u64>()
        {
            total if total > u64::from(MAX_CARDS) => Err(format!(
                "{total} cards are too many: the limit is {MAX_CARDS}"
            )),
            _ => Ok(()),
        }
    }

    /// Reads a deck file's text, for tests.
    #[cfg(test)]
    pub fn from_toml(text: &str) -> Self {
        Self::read(&Source::new("test.toml", text), &Overlay::default())
            .unwrap_or_else(|problem| panic!("{problem}"))
    }
}
