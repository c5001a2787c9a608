//! The tasks, the sandbox and the table of stats of the article "Balancing Card Games".

use crate::deck::Rules;

/// The bundled decks that the article plays.
pub const ARTICLE_DECKS: [&str; 2] = ["aggro", "control"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub name: &'static str,
    pub goal: &'static str,
    /// The rules that it starts from, in order and as `--set` takes them. No task starts solved.
    pub rules: &'static [(&'static str, &'static str)],
    /// The rules that the reader is to turn.
    pub free: &'static [&'static str],
    /// A task is ticked when the match is balanced; the sandbox never is.
    pub is_task: bool,
}

pub const SCENARIOS: [Scenario; 4] = [
    Scenario {
        name: "Balance",
        goal: "At 100 health, find a ratio where neither deck wins over 60%",
        rules: &[("health", "100"), ("draw", "1"), ("ratio", "0")],
        free: &["ratio"],
        is_task: true,
    },
    Scenario {
        name: "Less health",
        goal: "50 health helps the cheap deck: find a ratio that makes up for it",
        rules: &[("health", "50"), ("draw", "1"), ("ratio", "5")],
        free: &["ratio"],
        is_task: true,
    },
    Scenario {
        name: "Card draw",
        goal: "Two cards a turn help it even more: find a ratio that is still fair",
        rules: &[("health", "100"), ("draw", "2"), ("ratio", "5")],
        free: &["ratio"],
        is_task: true,
    },
    Scenario {
        name: "Sandbox",
        goal: "Set the worth of a card and of mana, the health and the draw freely",
        rules: &[
            ("health", "50"),
            ("draw", "1"),
            ("card_value", "5"),
            ("mana_value", "5"),
        ],
        free: &["card_value", "mana_value", "health", "draw"],
        is_task: false,
    },
];

impl Scenario {
    /// Whether these rules differ from the scenario's start only in what it frees.
    pub fn fits(&self, rules: &Rules) -> bool {
        let values = rules.values();
        let holds = |(name, value): &(&str, &str)| {
            self.free.contains(name)
                || values
                    .iter()
                    .any(|(rule, now)| rule == name && now == value)
        };
        self.rules.iter().all(holds) && (!self.free.contains(&"ratio") || rules.priced_by_ratio())
    }
}

/// What the rules give a minion of one cost that has no stats of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub cost: u32,
    /// Its attack, and its health too.
    pub stats: u32,
    /// The same before rounding down, which shows how near the next step is.
    pub worth: f64,
    /// What it has gained since the earlier rules.
    pub change: i64,
    /// Whether a turn ever has that much mana.
    pub is_payable: bool,
}

/// The stats for costs 1 to 10.
pub fn prices(rules: &Rules, earlier: Option<&Rules>) -> Vec<Price> {
    let price = |cost| Price {
        cost,
        stats: rules.stats_for_cost(cost),
        worth: rules.card_value + rules.mana_value * f64::from(cost),
        change: i64::from(rules.stats_for_cost(cost))
            - i64::from(earlier.unwrap_or(rules).stats_for_cost(cost)),
        is_payable: cost <= most_mana(rules),
    };
    (1..=10).map(price).collect()
}

/// The mana of the last turn that a game can reach, without ramp or the Coin.
pub(super) fn most_mana(rules: &Rules) -> u32 {
    rules.mana_on(rules.turn_limit.div_ceil(2), crate::deck::Seat::First)
}
