//! Draw odds and tuning, as tables and JSON.

mod answers;
mod consistency;
mod plans;
mod tuning;

use super::Report;
use crate::deck::Deck;
use crate::lab::odds::{Method, Setting, mulligan_in_words, not_read_note};
use crate::stats::Figure;
use crate::syntax::plural;

pub use answers::{add_mulligans, answers, answers_as_json, comparison, on_curve, prized};
pub use consistency::{consistency, spread};
pub use plans::plans;
pub use tuning::{chart, neighbours, tuning};

/// A report that begins with the deck and the assumptions in force.
pub(super) fn headed(deck: &Deck, setting: &Setting) -> Report {
    let mut report = Report::about(deck);
    let (seat, size) = (setting.seat.name(), plural(deck.size(), "card"));
    report.line(format!("{} ({}, {size})", deck.title(), deck.game.name));
    report.line(conditions(deck, setting, Some(seat)));
    report.assume("turn", setting.turn);
    report.assume("seat", seat);
    report.assume("mulligan", mulligan(deck, setting));
    report.assume("cards", setting.cards);
    report.assume("played", setting.method == Method::Played);
    report.set("not_read", deck.copies_not_read());
    report
}

fn mulligan(deck: &Deck, setting: &Setting) -> String {
    match setting.cards {
        Some(_) => "no mulligan".into(),
        None => mulligan_in_words(deck),
    }
}

/// "By turn 3, going first, London mulligan"
fn conditions(deck: &Deck, setting: &Setting, seat: Option<&str>) -> String {
    let turn = format!("{} {}", deck.rules.turn_word(), setting.turn);
    let going = seat.map(|seat| format!(", going {seat}"));
    let (going, mulligan) = (going.unwrap_or_default(), mulligan(deck, setting));
    match (setting.cards, setting.method) {
        (Some(cards), _) => format!("The top {}, {mulligan}", plural(cards, "card")),
        (_, Method::Played) => format!("By {turn}{going}, {mulligan}, in played games"),
        _ => format!("By {turn}{going}, {mulligan}"),
    }
}

/// What the figures above leave out.
fn add_notes(report: &mut Report, notes: impl IntoIterator<Item = String>) {
    let notes: Vec<String> = notes.into_iter().collect();
    for note in &notes {
        report.wrapped(format!("({note})"), ["", " "]);
    }
    report.set("notes", notes);
}

/// For figures that are played only if the setting says so.
fn add_not_read(report: &mut Report, deck: &Deck, setting: &Setting) {
    let is_played = setting.method == Method::Played;
    add_notes(report, not_read_note(deck).filter(|_| is_played));
}

/// Gives the seed, if any figure depends on it.
pub(super) fn add_seed<'a>(
    report: &mut Report,
    setting: &Setting,
    figures: impl IntoIterator<Item = &'a Figure>,
) {
    if figures.into_iter().any(|figure| figure.sampled) {
        let seed = setting.seed;
        report.paragraph(format!(
            "± is the 95% margin of a sampled figure; seed {seed}"
        ));
        report.assume("seed", seed);
    }
}
