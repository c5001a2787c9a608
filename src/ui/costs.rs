//! Costs and dice in a few columns, readable without colour: a power face is in capitals.

use super::canvas::Canvas;
use super::row::Row;
use crate::deck::{Card, Pays, Read, Rules};
use crate::game::view::Face;
use crate::syntax::cost::{COLOURS, Cost, Faces};

/// The first three letters of a type of die, or as many more as tell it from the others.
pub fn abbreviation(rules: &Rules, kind: usize, face: Face) -> String {
    let Some(name) = rules.dice_types.get(kind).map(|kind| &kind.name) else {
        return "?".into();
    };
    let shared = |other: &str| {
        name.chars()
            .zip(other.chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let letters = rules
        .dice_types
        .iter()
        .filter(|other| other.name != *name)
        .map(|other| shared(&other.name) + 1)
        .fold(3, usize::max);
    let short: String = name.chars().take(letters).collect();
    match face {
        Face::Power => short.to_uppercase(),
        Face::Class | Face::Basic => short,
    }
}

impl Canvas<'_> {
    /// `1UU` for mana, `nat ILL/SYM 1` for dice.
    pub fn cost(&self, rules: &Rules, cost: &Cost) -> Row {
        let any = (cost.any > 0 || cost.symbols.is_empty())
            .then(|| Row::new().plain(cost.any.to_string()));
        if rules.pays != Pays::Dice {
            return cost
                .symbols
                .iter()
                .fold(any.unwrap_or_default(), |row, &symbol| {
                    row.then(self.colours(symbol, true))
                });
        }
        let die = |symbol: Faces, kind: usize| {
            let face = if symbol.meets(Faces::class_face(kind)) {
                Face::Class
            } else {
                Face::Power
            };
            Row::of(abbreviation(rules, kind, face), self.theme.die(kind))
        };
        let symbols = cost.symbols.chunk_by(|a, b| a == b).map(|run| {
            let sides = run[0]
                .dice_types()
                .map(|kind| die(run[0], kind))
                .reduce(|row, side| row.plain("/").then(side));
            Row::new()
                .plain(if run.len() > 1 {
                    run.len().to_string()
                } else {
                    String::new()
                })
                .then(sides.unwrap_or_default())
        });
        symbols
            .chain(any)
            .reduce(|row, part| row.text("+", self.theme.dim).then(part))
            .unwrap_or_default()
    }

    /// A sign for how much of the card is played.
    pub fn reading(&self, card: &Card) -> Row {
        match card.read() {
            Read::Full => self.dim("✓"),
            Read::Part => Row::of("~", self.theme.warning),
            Read::Unknown => self.dim("?"),
        }
    }

    /// The letters of a set of colours; with `hybrid`, in brackets if there is a choice.
    pub fn colours(&self, faces: Faces, hybrid: bool) -> Row {
        let letters = faces.colours().fold(Row::new(), |row, colour| {
            row.text(COLOURS[colour].to_string(), self.theme.kind(colour))
        });
        if hybrid && letters.width > 1 {
            self.dim("(").then(letters).text(")", self.theme.dim)
        } else {
            letters
        }
    }

    /// All that a card costs and makes, and in a duel its stats.
    pub fn price(&self, rules: &Rules, card: &Card) -> Row {
        let cost = card
            .cost
            .iter()
            .filter(|cost| cost.total() > 0 || card.repeat.is_none())
            .map(|cost| {
                match card
                    .entry
                    .cost
                    .as_ref()
                    .filter(|_| rules.pays == Pays::Lands)
                    .map_or(0, |text| text.matches('X').count())
                {
                    0 => self.cost(rules, cost),
                    unknowns if cost.total() == 0 => Row::new().plain("X".repeat(unknowns)),
                    unknowns => Row::new()
                        .plain("X".repeat(unknowns))
                        .then(self.cost(rules, cost)),
                }
            });
        let repeat = card
            .repeat
            .iter()
            .map(|repeat| self.dim("↻ ").then(self.cost(rules, repeat)));
        let makes = card
            .makes
            .iter()
            .map(|&mana| self.colours(mana, card.makes.len() > 1))
            .reduce(Row::then)
            .map(|makes| self.dim("→").then(makes));
        let is_used = card.entry.attack.is_some()
            || self.model.opponent().is_some()
            || self.model.deck().prices_its_cards();
        let body = card
            .body(rules)
            .filter(|_| rules.combat && card.cost.is_some() && is_used);
        let body =
            body.map(|(attack, health)| Row::of(format!("{attack}/{health}"), self.theme.player));
        cost.chain(repeat)
            .chain(makes)
            .chain(body)
            .reduce(|row, part| row.gap(1).then(part))
            .unwrap_or_default()
    }
}
