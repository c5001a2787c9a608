//! What a sweep can vary: a numeric rule, or a card's cost, attack, health, count or a number in its effects.

use std::fmt;

use rustc_hash::FxHashSet;

use super::change::{Number, edit};
use crate::deck::{Card, Deck, MAX_CARDS, Rule, Rules};
use crate::syntax::effect::{MAX_AMOUNT, NamedNumber, named_numbers, turn_number};
use crate::syntax::over::Over;
use crate::syntax::selector::Stat;
use crate::syntax::{Problem, fold, unknown};

const MAX_STAT: u32 = 1_000_000;
const CARD_FIELDS: [&str; 4] = ["cost", "attack", "health", "count"];
/// The prefixes that confine a card's variable to the first or the second deck.
const SIDES: [&str; 2] = ["a.", "b."];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    Rule(&'static str),
    /// In every deck that lists the card, unless `deck` names one.
    Stat {
        card: String,
        stat: Stat,
        deck: Option<usize>,
    },
    /// One of its [`named_numbers`], in the same decks.
    Effect {
        card: String,
        number: String,
        deck: Option<usize>,
    },
    /// In the first deck that lists the card, unless `deck` names one.
    Count {
        card: String,
        deck: Option<usize>,
    },
}

/// A variable and the values to try for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub variable: Variable,
    pub values: Vec<f64>,
}

impl Axis {
    /// Reads `NAME=FROM..TO:STEP`, or a name alone for its usual range.
    pub fn parse(text: &str, decks: &[Deck]) -> Result<Self, Problem> {
        if !text.contains('=') {
            return Variable::parse(text, decks).map(|variable| Self::usual(variable, decks));
        }
        let Over { variable, values } =
            Over::parse(text).map_err(|mistake| mistake.quoting(text))?;
        Ok(Self {
            variable: Variable::parse(&variable, decks)?,
            values,
        })
    }

    /// About a dozen values around the present one.
    pub fn usual(variable: Variable, decks: &[Deck]) -> Self {
        Self {
            values: variable.usual_values(decks),
            variable,
        }
    }
}

/// The axis as [`Axis::parse`] reads it.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.values[..] {
            [] => write!(f, "{}", self.variable),
            [only] => write!(f, "{}={only}..{only}:1", self.variable),
            [from, next, ..] => {
                let (to, step) = (self.values[self.values.len() - 1], tidy(next - from));
                write!(f, "{}={from}..{to}:{step}", self.variable)
            }
        }
    }
}

impl Variable {
    /// Reads a rule's name or `card.NAME.FIELD`; `a.` or `b.` before `card` means that deck alone.
    pub fn parse(text: &str, decks: &[Deck]) -> Result<Self, Problem> {
        let text = text.trim();
        let after = |text, prefix: &str| {
            let (start, rest) = str::split_at_checked(text, prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        };
        let side = SIDES
            .iter()
            .enumerate()
            .find_map(|(side, prefix)| Some((side, after(text, prefix)?)));
        match after(side.map_or(text, |(_, rest)| rest), "card.") {
            Some(rest) => Self::of_card(rest, side.map(|(side, _)| side), decks),
            None if text.contains('.') => Err(Problem::new(format!(
                "unknown variable `{text}`; write a rule such as health, or card.NAME.cost"
            ))),
            None => Self::of_rule(text),
        }
    }

    fn of_rule(name: &str) -> Result<Self, Problem> {
        let name = Rule::find(name)?.name;
        let takes = |value| Rules::default().set(name, value).is_ok();
        if takes("2") && !takes("word") {
            Ok(Self::Rule(name))
        } else {
            Err(Problem::new(format!(
                "`{name}` is not a number, so it has no range; try it with --set"
            )))
        }
    }

    fn of_card(text: &str, deck: Option<usize>, decks: &[Deck]) -> Result<Self, Problem> {
        let (name, field) = text.rsplit_once('.').ok_or_else(|| {
            Problem::new(format!(
                "name a field, as in card.{text}.cost: {}",
                CARD_FIELDS.join(", ")
            ))
        })?;
        let (card, rules) = find(name, deck, decks)?;
        let name = card.name().to_owned();
        match Stat::ALL
            .into_iter()
            .find(|stat| stat.name() == fold(field))
        {
            Some(stat) if Number::Stat(stat).of(card, rules).is_none() => Err(Problem::new(
                format!("{name} is a spell, so it has no {}", stat.name()),
            )),
            Some(stat) => Ok(Self::Stat {
                card: name,
                stat,
                deck,
            }),
            None if fold(field) == "count" => Ok(Self::Count { card: name, deck }),
            None => match number_of(card, &fold(field)) {
                Some(number) => Ok(Self::Effect {
                    card: name,
                    number: number.name,
                    deck,
                }),
                None => {
                    let numbers = numbers_of(card);
                    let names = numbers.iter().map(|number| number.name.as_str());
                    Err(unknown("field", field, CARD_FIELDS.into_iter().chain(names)).into())
                }
            },
        }
    }

    /// Every variable that bears on a match: the rules, then each card's numbers.
    pub fn all(decks: &[Deck]) -> Vec<Self> {
        let Some(first) = decks.first() else {
            return Vec::new();
        };
        let prices = ["ratio", "card_value", "mana_value"].into_iter();
        let prices = prices.filter(|_| {
            decks
                .iter()
                .flat_map(Deck::main)
                .any(|(_, card)| card.is_priced())
        });
        let others = [
            "health",
            "draw",
            "hand",
            "hand_second",
            "mana_start",
            "mana_start_second",
            "mana_step",
        ];
        let limits = ["mana_cap", "hand_max", "board_max", "turn_limit"];
        let mut all: Vec<Self> = prices.chain(others).chain(limits).map(Self::Rule).collect();
        let mut seen = FxHashSet::default();
        for (side, deck) in decks.iter().enumerate().take(SIDES.len()) {
            let mut own = FxHashSet::default();
            for (_, card) in deck.main().filter(|(_, card)| own.insert(&card.key)) {
                let (name, is_new) = (|| card.name().to_owned(), seen.insert(&card.key));
                let has =
                    |stat: &Stat| is_new && Number::Stat(*stat).of(card, &first.rules).is_some();
                let stats = Stat::ALL.into_iter().filter(has);
                all.extend(stats.map(|stat| Self::Stat {
                    card: name(),
                    stat,
                    deck: None,
                }));
                let numbers = numbers_of(card).into_iter().filter(|_| is_new);
                all.extend(numbers.map(|number| Self::Effect {
                    card: name(),
                    number: number.name,
                    deck: None,
                }));
                all.push(Self::Count {
                    card: name(),
                    deck: (!is_new).then_some(side),
                });
            }
        }
        all
    }

    /// What it is, in a few words.
    pub fn about(&self) -> String {
        match self {
            Self::Rule(name) => Rule::find(name)
                .map(|rule| rule.about.to_owned())
                .unwrap_or_default(),
            Self::Stat { card, stat, .. } => format!("The {} of {card}", stat.name()),
            Self::Effect { card, number, .. } => {
                let word = number.trim_end_matches(|letter: char| letter.is_ascii_digit());
                match &number[word.len()..] {
                    "" => format!("The number after `{word}` on {card}"),
                    rank => format!("Number {rank} after `{word}` on {card}"),
                }
            }
            Self::Count { card, .. } => format!("Copies of {card}"),
        }
    }

    /// Its present value; `None` for a limit that is not set, or a card that is gone.
    pub fn value(&self, decks: &[Deck]) -> Option<f64> {
        match self {
            Self::Rule("ratio") if !decks.first()?.rules.priced_by_ratio() => None,
            Self::Rule(name) => {
                let values = decks.first()?.rules.values();
                values
                    .into_iter()
                    .find(|(rule, _)| rule == name)?
                    .1
                    .parse()
                    .ok()
            }
            Self::Stat { card, stat, deck } => {
                let (card, rules) = find(card, *deck, decks).ok()?;
                Number::Stat(*stat).of(card, rules).map(f64::from)
            }
            Self::Effect { card, number, deck } => Some(
                number_of(find(card, *deck, decks).ok()?.0, number)?
                    .value
                    .into(),
            ),
            Self::Count { card, deck } => {
                Some(find(card, *deck, decks).ok()?.0.entry.count().into())
            }
        }
    }

    /// Gives the variable a value in these decks. A rule changes in all of them.
    pub fn apply(&self, value: f64, decks: &mut [Deck]) -> Result<(), Problem> {
        match self {
            Self::Rule(name) => Ok(decks
                .iter_mut()
                .try_for_each(|deck| deck.set_rule(name, &value.to_string()))?),
            Self::Stat { card, stat, deck } => {
                let value = self.whole(value, u32::from(*stat == Stat::Health), MAX_STAT)?;
                holders(card, *deck, decks)?
                    .into_iter()
                    .try_for_each(|(deck, card)| {
                        edit(&mut decks[deck], card, |entry| {
                            Number::Stat(*stat).write(entry, value)
                        })
                    })
            }
            Self::Effect { card, number, deck } => {
                let value = self.whole(value, 0, MAX_AMOUNT)?.to_string();
                for (deck, card) in holders(card, *deck, decks)? {
                    edit(&mut decks[deck], card, |entry| {
                        let lines = entry.effects.as_deref_mut().unwrap_or_default();
                        turn_number(lines, number, &value);
                    })?;
                }
                Ok(())
            }
            Self::Count { card, deck } => {
                let (deck, card) = holders(card, *deck, decks)?[0];
                let deck = &mut decks[deck];
                let others = deck.size() + deck.outside() - deck.cards[card].count;
                deck.set_count(
                    card,
                    self.whole(value, 0, MAX_CARDS.saturating_sub(others) / deck.scale())?,
                );
                Ok(())
            }
        }
    }

    fn whole(&self, value: f64, least: u32, most: u32) -> Result<u32, Problem> {
        if value.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&value) {
            Ok(value as u32)
        } else {
            Err(
                format!("`{self}` must be a whole number from {least} to {most}, not `{value}`")
                    .into(),
            )
        }
    }

    fn usual_values(&self, decks: &[Deck]) -> Vec<f64> {
        let present = self.value(decks).unwrap_or(0.0);
        // The least value, the value that a range must reach, and the finest step that matters.
        let (least, reach, finest): (f64, f64, f64) = match self {
            Self::Rule("ratio" | "card_value") => (0.0, 5.0, 0.5),
            Self::Rule("mana_value") => (0.0, 2.5, 0.25),
            Self::Rule("health") => (1.0, 2.0 * present, 1.0),
            Self::Rule("draw" | "mana_step") => (1.0, 4.0, 1.0),
            Self::Rule("mana_start" | "mana_start_second") | Self::Count { .. } => (0.0, 4.0, 1.0),
            Self::Effect { .. } => (0.0, 6.0, 1.0),
            Self::Rule("turn_limit") => (1.0, 100.0, 1.0),
            Self::Rule(_) => (1.0, 10.0, 1.0),
            Self::Stat { stat, .. } => (f64::from(*stat == Stat::Health), 10.0, 1.0),
        };
        let most = reach.max(present + 2.0 * finest);
        let round_steps =
            (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = round_steps
            .map(|step| step * finest)
            .find(|step| most / step <= 12.0)
            .unwrap_or(most);
        let is_allowed = |value: &f64| match self {
            Self::Rule(name) => Rules::default().set(name, &value.to_string()).is_ok(),
            Self::Stat { .. } => *value <= f64::from(MAX_STAT),
            Self::Effect { .. } => *value <= f64::from(MAX_AMOUNT),
            Self::Count { .. } => *value <= f64::from(MAX_CARDS),
        };
        let values = (0..=(most / step).ceil() as u32).map(|steps| tidy(f64::from(steps) * step));
        values
            .filter(|&value| value >= least)
            .filter(is_allowed)
            .collect()
    }
}

/// The name as [`Variable::parse`] reads it.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |deck: &Option<usize>| {
            deck.and_then(|deck| SIDES.get(deck))
                .copied()
                .unwrap_or_default()
        };
        match self {
            Self::Rule(name) => f.write_str(name),
            Self::Stat { card, stat, deck } => {
                write!(f, "{}card.{card}.{}", side(deck), stat.name())
            }
            Self::Effect { card, number, deck } => write!(f, "{}card.{card}.{number}", side(deck)),
            Self::Count { card, deck } => write!(f, "{}card.{card}.count", side(deck)),
        }
    }
}

fn numbers_of(card: &Card) -> Vec<NamedNumber> {
    named_numbers(card.entry.effects.as_deref().unwrap_or_default())
}

fn number_of(card: &Card, name: &str) -> Option<NamedNumber> {
    numbers_of(card)
        .into_iter()
        .find(|number| number.name == name)
}

/// Without the noise of binary fractions.
fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9
}

/// Each deck whose main deck lists the name, with the card's index there. There is at least one.
fn holders(
    name: &str,
    only: Option<usize>,
    decks: &[Deck],
) -> Result<Vec<(usize, usize)>, Problem> {
    let key = fold(name);
    let searched = || {
        decks
            .iter()
            .enumerate()
            .filter(|(deck, _)| only.is_none_or(|only| only == *deck))
    };
    let place = |(index, deck): (usize, &Deck)| {
        Some((index, deck.main().find(|(_, card)| card.key == key)?.0))
    };
    let found: Vec<_> = searched().filter_map(place).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    Err(match searched()
        .flat_map(|(_, deck)| &deck.cards)
        .find(|card| card.key == key)
    {
        Some(card) => {
            format!(
                "{} is not in the main deck; list it there, with a count of 0 if need be",
                card.name()
            )
        }
        None => unknown(
            "card",
            name,
            searched()
                .flat_map(|(_, deck)| deck.main())
                .map(|(_, card)| card.name()),
        ),
    }
    .into())
}

/// The first card of that name, and the rules of the match.
fn find<'a>(
    name: &str,
    only: Option<usize>,
    decks: &'a [Deck],
) -> Result<(&'a Card, &'a Rules), Problem> {
    let (deck, card) = holders(name, only, decks)?[0];
    Ok((&decks[deck].cards[card], &decks[0].rules))
}
