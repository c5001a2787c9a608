//! A file of rules: a compiled-in preset, or a designer's own game.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::fields::{Fields, parse};
use super::read::{read_mulligan, read_question};
use super::{Colours, Entry, Mulligan, RULES, Rules, SavedQuestion, Text};
use crate::syntax::question::MAX_TURNS;
use crate::syntax::{Problem, fold, unknown};

macro_rules! presets {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("presets/", $name, ".toml")))),+] };
}

const PRESETS: [(&str, &str); 15] = presets!(
    "generic",
    "magic",
    "commander",
    "hearthstone",
    "pokemon",
    "yugioh",
    "lorcana",
    "onepiece",
    "ashes",
    "vanilla",
    "limited",
    "brawl",
    "oathbreaker",
    "pocket",
    "starwars"
);

/// What a rules file holds besides rules.
const FIELDS: [&str; 11] = [
    "format",
    "name",
    "based_on",
    "pool",
    "types",
    "colours",
    "classes",
    "rules",
    "starter",
    "cards",
    "other_names",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    /// The preset's name, or the path of the rules file as the deck gives it.
    pub id: String,
    pub name: String,
    pub rules: Rules,
    /// The name of the card pool that serves this game.
    pub pool: Option<String>,
    /// The tags that are card types.
    pub types: Vec<String>,
    pub colours: Colours,
    pub starter: Starter,
    /// Cards that are known without a pool, such as basic lands.
    pub cards: Vec<Entry>,
    /// The folded name of each of `cards`, by that name and by those in other languages.
    keys: FxHashMap<String, String>,
}

/// What players of the game usually start from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Starter {
    /// The turn that the dashboard asks about at first.
    pub turn: Option<u32>,
    pub tags: Vec<String>,
    pub mulligan: Option<Mulligan>,
    pub questions: Vec<SavedQuestion>,
    pub floors: Vec<Floor>,
}

/// Cards of which any deck of the game should see one early, which `check` holds it to.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// What players call them, in the plural.
    pub name: String,
    /// A tag, a name or a description.
    pub cards: String,
    pub turn: u32,
    pub chance: f64,
}

impl Floor {
    fn read(table: &Fields) -> Result<Self, Problem> {
        table.allow_only(&["name", "cards", "turn", "chance"])?;
        let lacks = |field| table.problem(field, format!("a floor needs `{field}`"));
        let cards = table.text("cards")?.ok_or_else(|| lacks("cards"))?;
        let chance = table.real("chance")?.ok_or_else(|| lacks("chance"))?;
        if !(0.0..=1.0).contains(&chance) {
            return Err(table.problem("chance", "`chance` runs from 0 to 1, as in 0.85"));
        }
        Ok(Self {
            name: table
                .text("name")?
                .unwrap_or_else(|| format!("{cards} cards")),
            turn: table.whole("turn", MAX_TURNS)?.unwrap_or(0),
            cards,
            chance,
        })
    }
}

impl Game {
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// The preset of that name, in any case and with or without its punctuation.
    pub fn preset(name: &str) -> Result<Arc<Self>, Problem> {
        static PARSED: [OnceLock<Result<Arc<Game>, Problem>>; PRESETS.len()] =
            [const { OnceLock::new() }; PRESETS.len()];
        let key = fold(name).replace(['-', '_', '!'], "");
        let index = Self::preset_names()
            .position(|known| known == key)
            .ok_or_else(|| unknown("game", name, Self::preset_names()))?;
        let (id, text) = PRESETS[index];
        PARSED[index]
            .get_or_init(|| Self::read(id, &Text::new(id, text)).map(Arc::new))
            .clone()
    }

    /// Rules stand at the top of the file, or in a `[rules]` table as in a deck.
    pub fn read(id: &str, file: &Text) -> Result<Self, Problem> {
        let document = parse(file)?;
        let top = Fields::top(&document, file);
        top.allow_only(
            &FIELDS
                .into_iter()
                .chain(RULES.iter().map(|rule| rule.name))
                .collect::<Vec<_>>(),
        )?;
        let base = top.word("based_on", |name| {
            Self::preset(name).map_err(|problem| problem.cause)
        })?;
        let mut game = base.map(Arc::unwrap_or_clone).unwrap_or_default();
        game.id = id.to_owned();
        game.name = top.text("name")?.unwrap_or_else(|| id.to_owned());
        game.pool = top.text("pool")?.or(game.pool);
        game.types = top.list("types")?.map_or(game.types, |types| {
            types.iter().map(|tag| fold(tag)).collect()
        });
        for (field, one_is_enough) in [("colours", false), ("classes", true)] {
            if let Some(written) = top.list(field)? {
                game.colours = Colours::new(&written, one_is_enough)
                    .map_err(|cause| top.problem(field, format!("{cause} {field}")))?;
            }
        }
        game.rules.set_all(
            &top,
            top.keys()
                .filter(|key| !FIELDS.iter().any(|field| field.eq_ignore_ascii_case(key))),
        )?;
        if let Some(rules) = top.table("rules")? {
            game.rules.set_all(&rules, rules.keys())?;
        }
        game.rules
            .check()
            .map_err(|cause| Problem::new(cause).at(&file.label))?;
        if let Some(starter) = top.table("starter")? {
            starter.allow_only(&["turn", "tags", "mulligan", "questions", "floors"])?;
            game.starter = Starter {
                turn: starter.whole("turn", MAX_TURNS)?,
                tags: starter.list("tags")?.unwrap_or_default(),
                floors: starter
                    .tables("floors")?
                    .iter()
                    .map(Floor::read)
                    .collect::<Result<_, _>>()?,
                mulligan: starter
                    .table("mulligan")?
                    .as_ref()
                    .map(read_mulligan)
                    .transpose()?,
                questions: starter
                    .tables("questions")?
                    .iter()
                    .map(read_question)
                    .collect::<Result<_, _>>()?,
            };
        }
        for card in top.tables("cards")? {
            let card = Entry::read(&card)?;
            game.keys.insert(fold(&card.name), fold(&card.name));
            game.cards.push(card);
        }
        if let Some(names) = top.table("other_names")? {
            for name in names.keys() {
                for other in names.list(name)?.unwrap_or_default() {
                    game.keys.insert(fold(&other), fold(name));
                }
            }
        }
        Ok(game)
    }

    /// Whether a folded name, in any language, is that of one of the game's own cards.
    pub fn knows(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    /// A folded name as the game's own card has it, if it is that card's in another language.
    pub fn usual_key<'a>(&'a self, key: &'a str) -> &'a str {
        self.keys.get(key).map_or(key, String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Seat::{First, Second};
    use crate::syntax::question::{Hold, Question};

    #[test]
    fn presets_see_the_cards_that_their_rulebooks_give() {
        let seen_by_turn_two = [
            ("generic", 8, 9),
            ("magic", 8, 9),
            ("commander", 9, 9),
            ("hearthstone", 5, 6),
            ("pokemon", 9, 9),
            ("Yu-Gi-Oh!", 6, 7),
            ("lorcana", 8, 9),
            ("One Piece", 6, 7),
            ("ashes", 10, 10),
            ("vanilla", 6, 6),
            ("limited", 8, 9),
            ("brawl", 8, 9),
            ("oathbreaker", 9, 9),
            ("pocket", 7, 7),
            ("Star Wars", 8, 8),
        ];
        for (name, first, second) in seen_by_turn_two {
            let rules = &Game::preset(name).unwrap().rules;
            let seen =
                [First, Second].map(|seat| rules.opening_hand(seat) + rules.drawn_by(2, seat));
            assert_eq!(seen, [first, second], "{name}");
        }
    }

    #[test]
    fn every_preset_has_starter_questions_that_parse() {
        for name in Game::preset_names() {
            let Starter {
                questions,
                mulligan,
                ..
            } = Game::preset(name).unwrap().starter.clone();
            let mulligan = mulligan.unwrap_or_default();
            assert!(!questions.is_empty(), "{name}");
            assert!(
                questions
                    .iter()
                    .map(|q| &q.ask)
                    .chain(&mulligan.keep)
                    .all(|ask| Question::parse(ask).is_ok()),
                "{name}"
            );
            assert!(
                mulligan
                    .hold
                    .iter()
                    .flatten()
                    .all(|hold| Hold::parse(hold).is_ok()),
                "{name}"
            );
        }
    }

    #[test]
    fn every_rule_reads_back_its_own_value() {
        for name in Game::preset_names() {
            let (original, mut copy) =
                (Game::preset(name).unwrap().rules.values(), Rules::default());
            original
                .iter()
                .for_each(|(rule, value)| copy.set(rule, value).unwrap());
            assert_eq!(copy.values(), original);
        }
    }
}
