//! The rules that make up for going second. Cards can do little about that, as both seats play them.

use std::fmt;

use crate::deck::{Pays, Seat};
use crate::lab::design::field::Field;
use crate::lab::design::series::Plan;
use crate::stats::{Progress, log_odds};
use crate::syntax::Problem;

const GAMES: u64 = 2_000;
/// In log odds, the lead of a seat that wins 56%: within it, fewer changes beat a closer split.
const FAIR: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleChange {
    pub rule: &'static str,
    pub from: String,
    pub to: String,
}

impl RuleChange {
    fn new<T: ToString>(rule: &'static str, from: T, to: T) -> Self {
        Self {
            rule,
            from: from.to_string(),
            to: to.to_string(),
        }
    }
}

impl fmt::Display for RuleChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule {}: {} → {}", self.rule, self.from, self.to)
    }
}

pub fn under(field: &Field, changes: &[RuleChange]) -> Result<Field, Problem> {
    let mut field = field.clone();
    for deck in &mut field.decks {
        for change in changes {
            deck.set_rule(change.rule, &change.to)?;
        }
    }
    Ok(field)
}

/// Every way to change each rule that tells the seats apart, or to leave it.
fn candidates(field: &Field) -> Vec<Vec<RuleChange>> {
    let rules = &field.decks[0].rules;
    let hand = rules.opening_hand(Seat::Second);
    let mana = rules.mana_start_second.unwrap_or(rules.mana_start);
    let hands = [hand + 1, hand + 2, hand.saturating_sub(1)];
    let mut options = vec![
        hands
            .map(|cards| RuleChange::new("hand_second", hand, cards))
            .to_vec(),
        vec![RuleChange::new(
            "first_draws",
            rules.first_draws,
            !rules.first_draws,
        )],
    ];
    if rules.pays == Pays::Mana {
        options.push(vec![RuleChange::new("coin", rules.coin, !rules.coin)]);
        options.push(vec![RuleChange::new("mana_start_second", mana, mana + 1)]);
    }
    let mut all = vec![Vec::new()];
    for changes in options {
        for earlier in all.clone() {
            all.extend(
                changes
                    .iter()
                    .map(|change| [&earlier[..], std::slice::from_ref(change)].concat()),
            );
        }
    }
    all.sort_by_key(Vec::len);
    all
}

/// The fewest changes to the rules that make the seats fair in every match, or else those that come nearest.
pub fn fairest_rules(
    field: &Field,
    plan: &Plan,
    progress: &Progress,
) -> Result<Vec<RuleChange>, Problem> {
    let plan = Plan {
        seed: plan.trial_seed(),
        games: GAMES,
        ..*plan
    };
    let mut best = (f64::INFINITY, Vec::new());
    for changes in candidates(field) {
        if best.0 <= FAIR && changes.len() > best.1.len() {
            break;
        }
        // In log odds the seat's lead shows even while one deck wins most games.
        let mut lead: f64 = 0.0;
        for played in under(field, &changes)?.play(&plan, progress, |_| {})? {
            let [_, first, second] = played.rate.by_seat().map(|wins| log_odds(wins.value));
            lead = lead.max((first - second).abs() / 2.0);
        }
        if lead < best.0 {
            best = (lead, changes);
        }
    }
    Ok(best.1)
}
