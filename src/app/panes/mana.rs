//! The pane of a deck without dice: its mana against its costs, and its tag totals.

use super::odds;
use crate::app::App;
use crate::app::action::Motion;
use crate::app::jobs::Planner;
use crate::app::results::{Reported, lanes};
use crate::deck::{Deck, Pays, SavedQuestion};
use crate::lab::odds::{self as lab, Setting, Shift, Total};
use crate::report::{self, Report, Table};

#[derive(Debug, Default)]
pub struct ManaPane {
    on_tags: bool,
    row: usize,
}

pub fn has_costs(deck: &Deck) -> bool {
    deck.rules.pays != Pays::Nothing
        && deck
            .main()
            .any(|(_, card)| card.cost.is_some() || !card.makes.is_empty())
}

pub fn shows_tags(app: &App) -> bool {
    app.panes.mana.on_tags || !has_costs(app.deck())
}

fn rows(app: &App) -> usize {
    if shows_tags(app) {
        app.deck().tag_totals().len()
    } else {
        app.results.on_curve.latest().map_or(0, |cards| cards.len())
    }
}

pub fn selected_row(app: &App) -> usize {
    app.panes.mana.row.min(rows(app).saturating_sub(1))
}

/// The tag whose total `+` and `-` change: the selected one, or beside the costs the lands.
pub fn selected_tag(app: &App) -> Option<String> {
    let mut totals = app.deck().tag_totals().into_iter().map(|total| total.tag);
    if shows_tags(app) {
        totals.nth(selected_row(app))
    } else {
        totals.find(|tag| tag.eq_ignore_ascii_case("land"))
    }
}

pub fn plan(app: &App, planner: &mut Planner) {
    if !shows_tags(app) {
        planner.want(
            lanes::on_curve(),
            (
                app.deck().clone(),
                Setting {
                    turn: 1,
                    ..odds::setting(app)
                },
            ),
            |(deck, setting), progress, _| {
                let mut cards = lab::on_curve(deck, setting, progress)?;
                cards.retain(|on_curve| deck.cards[on_curve.card].count > 0);
                cards.sort_by(|a, b| a.chance.value.total_cmp(&b.chance.value));
                Ok(Reported::new(
                    cards.clone(),
                    report::odds::on_curve(deck, setting, &cards),
                ))
            },
        );
    }
}

pub fn go(app: &mut App, motion: Motion) {
    match motion.around(0, 2) {
        Some(_) => {
            app.panes.mana = ManaPane {
                on_tags: !app.panes.mana.on_tags,
                row: 0,
            }
        }
        None => app.panes.mana.row = motion.from(selected_row(app), rows(app)),
    }
}

pub fn adjusts(app: &App) -> &'static str {
    match (shows_tags(app), selected_tag(app)) {
        (true, _) => "total",
        (false, Some(_)) => "lands",
        (false, None) => "count",
    }
}

pub fn adjust(app: &mut App, by: i32) {
    let card = app
        .results
        .on_curve
        .fresh()
        .and_then(|cards| cards.get(selected_row(app)))
        .map(|on_curve| on_curve.card);
    match (
        selected_tag(app),
        card.filter(|&card| !shows_tags(app) && card < app.deck().cards.len()),
    ) {
        (Some(tag), _) => move_total(app, None, &Total::Tag(tag), by.into()),
        (None, Some(card)) => {
            app.panes.deck.selected = card;
            super::deck::change_counts(app, &[card], by);
        }
        (None, None) => {}
    }
}

/// Without a chart to follow, the total keeps the pinned deck's proportions, which single steps would lose.
pub fn move_total(app: &mut App, charted: Option<SavedQuestion>, total: &Total, by: i64) {
    let (deck, pinned): (&Deck, &Deck) = (app.deck(), &app.workspace.document().baseline);
    let (shares, spared) = charted.map_or_else(
        || (pinned, odds::all_questions(app)),
        |question| (deck, vec![question]),
    );
    let shift = match Shift::new([deck, shares, pinned], &spared, total, by) {
        Ok(shift) => shift,
        Err(problem) => return app.warn(problem.headline()),
    };
    let words = shift.words(app.deck());
    if app.edit(&format!("{by:+} {}", total.name()), |edit| {
        for change in &shift.changes {
            match change.to {
                0 if edit.deck.cards[change.card].is_stand_in() => edit.remove_card(change.card),
                count => edit.set_count(change.card, count),
            }
        }
        shift
            .stand_ins
            .iter()
            .for_each(|card| edit.add_own_card(card.to_table()));
    }) {
        app.say(words);
    }
}

pub fn report(app: &App) -> Option<Report> {
    if !shows_tags(app) {
        return app.results.on_curve.report().cloned();
    }
    let (mut report, mut table) = (Report::about(app.deck()), Table::new(["tag", "cards"]));
    app.deck()
        .tag_totals()
        .into_iter()
        .for_each(|total| table.row([total.tag, total.cards.to_string()]));
    report.table(table);
    Some(report)
}
