//! Sideboard plans: named swaps between the main deck and the sideboard.

use std::fmt;
use std::sync::Arc;

use toml_edit::{Array, TableLike};

use super::card::{Card, Zone};
use super::editor::put;
use super::fields::Fields;
use super::rules::Seat;
use crate::syntax::{Problem, fold, nearest, plural};

/// A plan as written. It is checked when used, so that an edit cannot lose it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SidePlan {
    pub name: String,
    pub seat: Option<Seat>,
    pub bring_in: Vec<Copies>,
    pub take_out: Vec<Copies>,
}

/// So many of one card: `2 Negate`, or `Negate` for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Copies {
    pub count: u32,
    pub name: String,
}

/// The plan that a deck is seen under, and that deck as its file lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sided<D> {
    pub plan: SidePlan,
    pub listed: Arc<D>,
}

impl Copies {
    pub fn parse(text: &str) -> Self {
        let counted = text.trim().split_once(' ').and_then(|(count, name)| {
            Some((count.trim_end_matches(['x', 'X']).parse().ok()?, name))
        });
        let (count, name) = counted.unwrap_or((1, text));
        Self {
            count,
            name: name.trim().into(),
        }
    }

    pub fn is_of(&self, card: &Card) -> bool {
        let key = fold(&self.name);
        card.key == key || card.key.split('/').next() == Some(&key)
    }
}

impl fmt::Display for Copies {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.count, self.name)
    }
}

impl SidePlan {
    pub(super) fn read(table: &Fields) -> Result<Self, Problem> {
        table.allow_only(&["name", "seat", "in", "out"])?;
        let copies = |key| -> Result<_, Problem> {
            let lines = table.list(key)?.unwrap_or_default();
            Ok(lines.iter().map(|line| Copies::parse(line)).collect())
        };
        let name = table.text("name")?.filter(|name| !fold(name).is_empty());
        Ok(Self {
            name: name.ok_or_else(|| table.problem("name", "a plan needs a `name`"))?,
            seat: table.word("seat", Seat::parse)?,
            bring_in: copies("in")?,
            take_out: copies("out")?,
        })
    }

    pub fn fill_row(&self, row: &mut dyn TableLike) {
        let lines = |all: &[Copies]| Array::from_iter(all.iter().map(Copies::to_string));
        put(row, "name", Some(self.name.as_str().into()));
        put(row, "seat", self.seat.map(|seat| seat.name().into()));
        put(row, "in", Some(lines(&self.bring_in).into()));
        put(row, "out", Some(lines(&self.take_out).into()));
    }

    /// "+2 Negate, -2 Shock".
    pub fn swaps(&self) -> String {
        let brought = self.bring_in.iter().map(|copies| format!("+{copies}"));
        let taken = self.take_out.iter().map(|copies| format!("-{copies}"));
        brought.chain(taken).collect::<Vec<_>>().join(", ")
    }

    /// How many copies leave each of these cards for the other zone.
    pub fn leaving(&self, cards: &[Card]) -> Result<Vec<u32>, String> {
        let mut leaving = vec![0; cards.len()];
        for (wanted, zone, place) in [
            (&self.bring_in, Zone::Side, "the sideboard"),
            (&self.take_out, Zone::Main, "the main deck"),
        ] {
            let there = || cards.iter().filter(|card| card.zone == zone);
            for copies in wanted {
                let mut short = copies.count;
                for (card, left) in cards.iter().zip(&mut leaving) {
                    if card.zone == zone && copies.is_of(card) {
                        let taken = short.min(card.entry.count() - *left);
                        *left += taken;
                        short -= taken;
                    }
                }
                if !there().any(|card| copies.is_of(card)) {
                    let meant = nearest(&copies.name, there().map(Card::name));
                    let advice = meant.map(|name| format!("; did you mean {name}?"));
                    let advice = advice.unwrap_or_default();
                    return Err(format!("{place} has no {}{advice}", copies.name));
                }
                if short > 0 {
                    let short = plural(short, "copy");
                    return Err(format!("{place} is {short} short of {copies}"));
                }
            }
        }
        Ok(leaving)
    }
}
