//! What the reports about a field have in common.

use serde_json::{Value, json};

use crate::lab::design::{Field, MatchUp, Plan};
use crate::lab::duel::{Verdict, WinRate};
use crate::report::duel::{dissent, with_rate};
use crate::report::{Cell, Report, Table};
use crate::stats::Figure;
use crate::syntax::plural;

/// An empty report about a field, with its warnings and assumptions.
pub fn about(field: &Field, plan: &Plan) -> Report {
    let mut report = Report::about(&field.decks[0]);
    report.warnings.clone_from(&field.warnings);
    report.assume("seat", "alternating");
    report.assume("bots", plan.bots.map(|bot| bot.name()).to_vec());
    report.assume("seed", plan.seed);
    let names = field.decks.iter().map(|deck| deck.name.as_str());
    report.set("decks", names.collect::<Value>());
    report
}

/// How the games were played, for under a title.
pub fn played(plan: &Plan, games: u64, each: &str) -> String {
    let bots = match plan.bots.map(|bot| bot.name()) {
        [a, b] if a == b => format!("{a} bots"),
        [a, b] => format!("{a} against {b}"),
    };
    let (games, seed) = (plural(games, "game"), plan.seed);
    format!("{games} a {each}, {bots}, seats alternating, seed {seed}")
}

/// Why nothing can be concluded from these matches, if one of them has no verdict.
pub fn no_verdict<'a>(rates: impl IntoIterator<Item = &'a WinRate>) -> Option<String> {
    let mut verdicts = rates.into_iter().map(WinRate::verdict);
    let lacking =
        verdicts.find(|one| matches!(one, Verdict::Unplayed(_) | Verdict::TooFewGames))?;
    Some(format!("Verdict: {}.", lacking.words(["", ""])))
}

/// A table with columns for a win rate and its split by seat, between columns of its own.
pub fn rate_table(before: &[&str], after: &[&str]) -> Table {
    Table::new([before, &["wins", "first", "second"], after].concat())
}

/// A row of a [`rate_table`].
pub fn rate_row(before: Vec<Cell>, by_seat: [Figure; 3], after: Vec<Cell>) -> Vec<Cell> {
    let [overall, first, second] = by_seat.map(Cell::chance);
    [before, vec![overall, first.brief(), second.brief()], after].concat()
}

/// Each match with its margin, its split by seat and its verdict on the first deck named.
pub fn match_table(field: &Field, matches: &[MatchUp]) -> Table {
    let mut table = rate_table(&["deck", "against"], &["verdict"]);
    for MatchUp { decks, rate } in matches {
        let names = decks.map(|deck| field.name(deck).into()).to_vec();
        let verdict = vec![format!("{}{}", rate.verdict().short(), dissent(rate)).into()];
        table.row(rate_row(names, rate.by_seat(), verdict));
    }
    table
}

/// A sentence on the verdicts that the expert disagrees with, if there are any.
pub fn dissent_in_words(matches: &[MatchUp]) -> Option<String> {
    let doubted = matches
        .iter()
        .filter(|played| played.rate.dissent().is_some());
    let checked = matches.iter().filter(|played| played.rate.check.is_some());
    let which = match (doubted.count(), checked.count()) {
        (0, _) => return None,
        (_, 1) => "this verdict".to_owned(),
        (doubted, checked) => format!("{doubted} of the {checked} verdicts that it checked"),
    };
    Some(format!(
        "The expert bot disagrees with {which}; --bot expert plays every game with it."
    ))
}

pub fn match_json(MatchUp { decks, rate }: &MatchUp) -> Value {
    with_rate(json!({ "a": decks[0], "b": decks[1] }), rate)
}

pub fn matches_json(matches: &[MatchUp]) -> Value {
    matches.iter().map(match_json).collect()
}
