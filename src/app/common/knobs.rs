//! Rules that `+` and `-` turn in place.

use crate::app::command::Command;
use crate::deck::Rules;
use crate::report::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    pub rule: &'static str,
    pub label: &'static str,
    step: f64,
}

pub const KNOBS: [Knob; 5] = [
    Knob::new("ratio", "ratio", 0.5),
    Knob::new("card_value", "card value", 0.25),
    Knob::new("mana_value", "mana value", 0.25),
    Knob::new("health", "health", 5.0),
    Knob::new("draw", "draws", 1.0),
];

impl Knob {
    const fn new(rule: &'static str, label: &'static str, step: f64) -> Self {
        Self { rule, label, step }
    }

    pub fn value(self, rules: &Rules) -> String {
        if self.rule == "ratio" && !rules.priced_by_ratio() {
            return "off".into();
        }
        value_of(rules, self.rule)
            .parse()
            .map(short)
            .unwrap_or_default()
    }

    pub fn turn(self, rules: &Rules, by: i32) -> Command {
        step(rules, self.rule, self.step * f64::from(by))
    }
}

/// A number with no more decimals than it needs, and at most two.
pub fn short(number: f64) -> String {
    Cell::amount(number).to_string()
}

pub fn value_of(rules: &Rules, name: &str) -> String {
    let found = rules.values().into_iter().find(|(known, _)| *known == name);
    found.map(|(_, value)| value).unwrap_or_default()
}

/// Moves a numeric rule by `step` to the next multiple of it.
pub fn step(rules: &Rules, name: &'static str, step: f64) -> Command {
    let now: f64 = value_of(rules, name).parse().unwrap_or(0.0);
    let next = ((now / step + 1e-9).floor() + 1.0) * step;
    let value = ((next * 1e6).round() / 1e6 + 0.0).to_string();
    match rules.clone().set(name, &value) {
        Ok(()) => Command::edit(name, move |edit| edit.set_rule(name, &value)),
        Err(_) => Command::None,
    }
}
