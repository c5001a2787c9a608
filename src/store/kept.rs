//! The file of a kept game: its seed, its moves, and decks that stand alone.

use serde::{Deserialize, Serialize};

use super::config;
use crate::deck::{Deck, Links, Overlay, SavedQuestion, Seat, Source, Text};
use crate::formats::{Export, mend_toml};
use crate::game::duel::Bot;
use crate::game::kept::{Kept, Mode};
use crate::game::script::{Entry, Script};
use crate::game::solitaire::USUAL_TURNS;
use crate::syntax::Problem;
use crate::syntax::question::check_turn;

pub const ENDING: &str = "game";
/// Marks a move that the person made.
const BY_HAND: &str = "you: ";
const HEADING: &str =
    "# A game kept by decklab: `decklab FILE` shows it, and `decklab play FILE` tells it.\n";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    /// TOML's numbers are signed, so the upper half of the seeds is written below zero.
    seed: i64,
    #[serde(default)]
    index: i64,
    bots: Option<[String; 2]>,
    second: Option<bool>,
    toward: Option<String>,
    turn: Option<u32>,
    last_turn: Option<u32>,
    #[serde(default)]
    unfinished: bool,
    moves: Vec<String>,
    decks: Vec<DeckText>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DeckText {
    text: String,
    /// The file of rules, where the game is no preset.
    rules: Option<String>,
}

pub fn is_one(text: &str) -> bool {
    let has = |wanted: &str, start: &str| {
        let mut pairs = text
            .split(['\n', '\r'])
            .filter_map(|line| line.split_once('='));
        pairs.any(|(key, value)| key.trim() == wanted && value.trim().starts_with(start))
    };
    has("moves", "[") && has("seed", "")
}

pub fn write(kept: &Kept<impl AsRef<Deck>>) -> Result<String, Problem> {
    let line = |entry: &Entry| {
        format!(
            "{}{}",
            if entry.by_hand { BY_HAND } else { "" },
            entry.words
        )
    };
    let decks = kept.decks().map(|deck| deck_text(deck.as_ref()));
    let mut file = File {
        format: config::FORMAT,
        seed: kept.seed.cast_signed(),
        index: kept.index.cast_signed(),
        unfinished: kept.script.is_seated,
        moves: kept.script.entries.iter().map(line).collect(),
        decks: decks.collect::<Result<_, _>>()?,
        ..File::default()
    };
    match &kept.mode {
        Mode::Duel { bots, .. } => file.bots = Some(bots.map(|bot| bot.name().to_owned())),
        Mode::Solitaire {
            seat,
            toward,
            turn,
            last_turn,
        } => {
            file.second = Some(*seat == Seat::Second);
            file.toward = toward.as_ref().map(|question| question.ask.clone());
            (file.turn, file.last_turn) = (Some(*turn), Some(*last_turn));
        }
    }
    let text = toml::to_string_pretty(&file).map_err(|error| Problem::new(error.to_string()))?;
    Ok(format!("{HEADING}{text}"))
}

fn deck_text(deck: &Deck) -> Result<DeckText, Problem> {
    let alone = Deck {
        opponent: None,
        plans: Vec::new(),
        ..deck.clone()
    };
    let rules = Links::is_path(&deck.game.id).then(|| {
        let mut rules = toml::Table::new();
        rules.insert("name".into(), deck.game.name.clone().into());
        rules.insert("types".into(), deck.game.types.clone().into());
        let values = deck.game.rules.values().into_iter();
        rules.extend(values.map(|(rule, value)| (rule.to_owned(), value.into())));
        rules.to_string()
    });
    let text = Export::Toml.write(&alone)?.text;
    Ok(DeckText { text, rules })
}

/// The game, and the files of the person's deck.
pub fn read(label: &str, text: &str) -> Result<(Kept<Deck>, Source), Problem> {
    let file: File = config::parse(&Text::new(label, mend_toml(text)))?;
    file.into_game().map_err(|problem| problem.at(label))
}

impl File {
    fn into_game(self) -> Result<(Kept<Deck>, Source), Problem> {
        let sources = (1..).zip(&self.decks).map(|(number, deck)| Source {
            deck: Text::new(format!("deck {number}"), deck.text.as_str()),
            rules: (deck.rules.as_deref())
                .map(|rules| Text::new(format!("the rules of deck {number}"), rules)),
            card_set: None,
        });
        let sources: Vec<Source> = sources.collect();
        let read = |source| Deck::read(source, &Overlay::default());
        let (own, opponent) = match &sources[..] {
            [own] => (own, None),
            [own, opponent] => (own, Some(read(opponent)?)),
            _ => return Err(Problem::new("a game has one deck or two")),
        };
        let deck = read(own)?;
        let entry = |line: &String| Entry {
            words: line.strip_prefix(BY_HAND).unwrap_or(line).to_owned(),
            choice: None,
            by_hand: line.starts_with(BY_HAND),
        };
        let kept = Kept {
            mode: match opponent {
                Some(opponent) => self.duel(opponent)?,
                None => self.solitaire(&deck)?,
            },
            deck,
            seed: self.seed.cast_unsigned(),
            index: self.index.cast_unsigned(),
            script: Script {
                entries: self.moves.iter().map(entry).collect(),
                is_seated: self.unfinished,
            },
        };
        Ok((kept, own.clone()))
    }

    fn duel(&self, opponent: Deck) -> Result<Mode<Deck>, Problem> {
        let mut bots = [Bot::default(); 2];
        for (bot, name) in bots.iter_mut().zip(self.bots.iter().flatten()) {
            *bot = Bot::parse(name).map_err(|cause| Problem::new(cause).at("bots"))?;
        }
        Ok(Mode::Duel { opponent, bots })
    }

    fn solitaire(&self, deck: &Deck) -> Result<Mode<Deck>, Problem> {
        let turn = self.turn.unwrap_or(deck.usual_turn());
        let last_turn = self.last_turn.unwrap_or(USUAL_TURNS);
        check_turn(turn.max(last_turn))?;
        let question = |ask: &String| {
            let saved = deck.questions.iter().find(|saved| saved.ask == *ask);
            saved.cloned().unwrap_or_else(|| SavedQuestion::new(ask))
        };
        Ok(Mode::Solitaire {
            seat: if self.second == Some(true) {
                Seat::Second
            } else {
                Seat::First
            },
            toward: self.toward.as_ref().map(question),
            turn,
            last_turn,
        })
    }
}
