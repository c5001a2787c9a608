//! The Odds pane's other pages: how many, compare, tune, hands and the calculator.

use super::mana;
use super::odds::{self as pane, Page};
use crate::app::App;
use crate::app::action::{Action, Motion};
use crate::app::dialogs::{self, Item, Picker};
use crate::app::jobs::Planner;
use crate::app::message::Role;
use crate::app::results::{Reported, lanes};
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, MAX_CARDS, Rules, SavedQuestion};
use crate::lab::odds::{self, Calculator, Chart, Setting, Shift, Total};
use crate::report::{self, Report};
use crate::syntax::question::MAX_TURNS;
use crate::syntax::{fold, tokens::in_word};

/// How far the chart reaches to each side of the deck's own total.
const REACH: u32 = 10;
pub const CALCULATOR_FIELDS: [&str; 5] = [
    "deck size",
    "key cards",
    "opening hand",
    "turn",
    "cards in hand",
];

#[derive(Debug)]
pub struct Pages {
    row: usize,
    /// What the chart varies, and the totals that it spans.
    total: Option<(Total, Vec<u32>)>,
    /// The percentage that the chart marks.
    pub target: u32,
    /// The document compared with; else the pinned deck.
    pub rival: Option<usize>,
    /// Now, and before the last change.
    pub calculator: [Calculator; 2],
}

impl Default for Pages {
    fn default() -> Self {
        Self {
            row: 0,
            total: None,
            target: 90,
            rival: None,
            calculator: Default::default(),
        }
    }
}

fn rows(app: &App) -> usize {
    match app.panes.odds.page {
        Page::Questions => 0,
        Page::HowMany => app
            .panes
            .odds
            .pages
            .total
            .as_ref()
            .map_or(0, |(_, totals)| totals.len()),
        Page::Compare => pane::all_questions(app).len(),
        Page::Tune => app
            .results
            .tuning
            .latest()
            .map_or(0, |tuning| tuning.swaps.len()),
        Page::Hands => app.results.prized.latest().map_or(0, |prized| prized.len()),
        Page::Calculator => CALCULATOR_FIELDS.len(),
    }
}

pub fn selected_row(app: &App) -> usize {
    app.panes.odds.pages.row.min(rows(app).saturating_sub(1))
}

pub fn go(app: &mut App, motion: Motion) {
    app.panes.odds.pages.row = motion.from(selected_row(app), rows(app));
}

pub fn rival(app: &App) -> &Snapshot {
    app.panes
        .odds
        .pages
        .rival
        .map_or(&app.workspace.document().baseline, |document| {
            &app.workspace.documents[document].deck
        })
}

/// The deck's tags and cards with their totals as listed, those that the selected question names first.
fn totals(app: &App) -> Vec<(Total, u32)> {
    let ask = pane::selected_question(app)
        .map(|question| question.ask)
        .unwrap_or_default();
    let words: Vec<String> = ask
        .split(|letter| !in_word(letter))
        .chain(ask.split('"'))
        .map(fold)
        .collect();
    let tags = app
        .deck()
        .tag_totals()
        .into_iter()
        .map(|total| (Total::Tag(total.tag), total.cards));
    let mut all: Vec<_> = tags
        .chain(
            app.deck()
                .main()
                .map(|(_, card)| (Total::Card(card.name().to_owned()), card.count)),
        )
        .collect();
    all.iter_mut()
        .for_each(|(_, cards)| *cards /= app.deck().scale());
    all.sort_by_cached_key(|(total, _)| {
        words
            .iter()
            .position(|word| *word == fold(total.name()))
            .unwrap_or(usize::MAX)
    });
    all
}

fn chart_over(app: &mut App, total: Total, now: u32) {
    let totals: Vec<u32> = (now.saturating_sub(REACH)
        ..=(now + REACH).min((app.deck().size() / app.deck().scale()).max(now)))
        .collect();
    app.panes.odds.pages.row = (now - totals[0]) as usize;
    app.panes.odds.pages.total = Some((total, totals));
    app.panes.odds.page = Page::HowMany;
}

/// Makes a page ready to be shown.
pub fn enter(app: &mut App) {
    (app.panes.odds.pages.row, app.panes.odds.pages.total) = (0, None);
    if let Some((total, now)) = totals(app)
        .into_iter()
        .next()
        .filter(|_| app.panes.odds.page == Page::HowMany)
    {
        chart_over(app, total, now);
    }
}

pub fn choose_total(app: &mut App) {
    let Some(question) = pane::selected_question(app) else {
        return pane::show(app, Page::HowMany);
    };
    let item = |(total, now): (Total, u32)| {
        let (name, kind) = (
            total.name().to_owned(),
            if matches!(total, Total::Tag(_)) {
                "a tag"
            } else {
                "a card"
            },
        );
        Item::new(name, kind, move |app| chart_over(app, total.clone(), now)).note(now.to_string())
    };
    let picker = Picker::new(
        format!("How many of what, for: {}", question.label()),
        totals(app).into_iter().map(item).collect(),
    );
    dialogs::pick(app, picker);
}

pub fn plan(app: &App, planner: &mut Planner) {
    let (deck, setting, pages) = (
        app.deck().clone(),
        pane::setting(app),
        &app.panes.odds.pages,
    );
    match app.panes.odds.page {
        Page::Questions => {}
        Page::HowMany => {
            if let Some((total, question)) = pages.total.clone().zip(pane::selected_question(app)) {
                plan_chart(
                    planner,
                    (deck.clone(), total, question, setting, pages.target),
                );
            }
            if let Some((total, by)) = selected_shift(app) {
                let inputs = (
                    deck,
                    app.workspace.document().baseline.clone(),
                    (app.deck().questions.clone(), pane::selected_question(app)),
                    total,
                    by,
                );
                planner.want(
                    lanes::shift(),
                    inputs,
                    |(deck, original, (_, charted), total, by), _, _| {
                        Ok(
                            Shift::new([deck, deck, original], charted.as_slice(), total, *by)?
                                .words(deck),
                        )
                    },
                );
            }
        }
        Page::Compare => planner.want(
            lanes::comparison(),
            (deck, rival(app).clone(), pane::all_questions(app), setting),
            |(deck, rival, questions, setting), progress, _| {
                let comparisons = odds::compare([deck, rival], questions, setting, progress)?;
                Ok(Reported::new(
                    comparisons.clone(),
                    report::odds::comparison([deck, rival], setting, &comparisons),
                ))
            },
        ),
        Page::Tune => planner.want(
            lanes::tuning(),
            (deck, app.deck().questions.clone(), setting),
            |(deck, _, setting), progress, _| {
                odds::tune(deck, setting, progress).map(|tuning| {
                    Reported::new(tuning.clone(), report::odds::tuning(deck, setting, &tuning))
                })
            },
        ),
        Page::Hands => planner.want(
            lanes::prized(),
            (deck, setting),
            |(deck, setting), progress, _| {
                odds::prized(deck, setting, progress).map(|prized| {
                    Reported::new(prized.clone(), report::odds::prized(deck, setting, &prized))
                })
            },
        ),
        Page::Calculator => planner.want(
            lanes::calculator(),
            (pages.calculator, setting),
            |([now, before], setting), _, _| {
                let figures = now.calculate(&Rules::default(), setting.seat)?;
                let before = before
                    .calculate(&Rules::default(), setting.seat)
                    .unwrap_or_else(|_| figures.clone());
                let report = report::odds::consistency(
                    None,
                    &Setting {
                        turn: now.turn,
                        ..*setting
                    },
                    &figures,
                );
                Ok(Reported::new([figures, before], report))
            },
        ),
    }
}

fn plan_chart(
    planner: &mut Planner,
    inputs: (Snapshot, (Total, Vec<u32>), SavedQuestion, Setting, u32),
) {
    planner.want(
        lanes::chart(),
        inputs,
        |(deck, (total, totals), question, setting, target), progress, _| {
            let questions = std::slice::from_ref(question);
            let chart: Chart = odds::chart(
                deck,
                total,
                totals,
                questions,
                setting,
                progress,
                &mut |_| {},
            )?;
            let report = report::odds::chart(
                deck,
                setting,
                questions,
                &chart,
                Some(f64::from(*target) / 100.0),
            );
            Ok(Reported::new(chart, report))
        },
    );
}

/// The calculator's values, in the order of [`CALCULATOR_FIELDS`].
pub fn calculator_values(
    Calculator {
        size,
        keys,
        hand,
        turn,
        in_hand,
    }: Calculator,
) -> [u32; 5] {
    [size, keys, hand, turn, in_hand.unwrap_or(hand)]
}

pub fn set_calculator(app: &mut App, calculator: Calculator) {
    let both = &mut app.panes.odds.pages.calculator;
    *both = [calculator, both[0]];
}

fn set_field(app: &mut App, value: u32) {
    let mut calculator = app.panes.odds.pages.calculator[0];
    match selected_row(app) {
        0 => calculator.size = value.min(MAX_CARDS),
        1 => calculator.keys = value.min(MAX_CARDS),
        2 => calculator.hand = value.min(MAX_CARDS),
        3 => calculator.turn = value.min(MAX_TURNS),
        _ => calculator.in_hand = Some(value.min(MAX_CARDS)),
    }
    set_calculator(app, calculator);
}

pub fn adjust(app: &mut App, by: i32) {
    let pages = &app.panes.odds.pages;
    match app.panes.odds.page {
        Page::HowMany => {
            app.panes.odds.pages.target = pages.target.saturating_add_signed(by).clamp(1, 100)
        }
        Page::Calculator => set_field(
            app,
            calculator_values(pages.calculator[0])[selected_row(app)].saturating_add_signed(by),
        ),
        _ => pane::shift_turn(app, by),
    }
}

pub fn choose(app: &mut App) {
    let (row, pages) = (selected_row(app), &app.panes.odds.pages);
    match app.panes.odds.page {
        Page::Questions => {}
        Page::HowMany => {
            if let Some((total, by)) = selected_shift(app) {
                mana::move_total(app, pane::selected_question(app), &total, by);
                let now = totals_of(app.deck(), &total);
                chart_over(app, total, now);
            }
        }
        Page::Compare => dialogs::decks::choose(app, Role::Compare),
        Page::Tune if lacks_bounds(app) => loosen(app),
        Page::Tune => {
            let Some(changes) = app
                .results
                .tuning
                .fresh()
                .map(|tuning| tuning.changes.clone())
            else {
                return;
            };
            if app.edit("tune", |edit| {
                changes
                    .iter()
                    .for_each(|change| edit.set_count(change.card, change.to))
            }) {
                app.say(format!(
                    "The swaps are made. {} takes them back.",
                    app.key(Action::Undo)
                ));
            }
        }
        Page::Hands => dialogs::questions::mulligan(app),
        Page::Calculator => {
            let most = if CALCULATOR_FIELDS[row] == "turn" {
                MAX_TURNS
            } else {
                MAX_CARDS
            };
            dialogs::ask_number(
                app,
                CALCULATOR_FIELDS[row],
                calculator_values(pages.calculator[0])[row],
                most,
                set_field,
            );
        }
    }
}

/// The chart's total, and how far its selected row is from the deck.
fn selected_shift(app: &App) -> Option<(Total, i64)> {
    let (total, totals) = app.panes.odds.pages.total.as_ref()?;
    Some((
        total.clone(),
        i64::from(*totals.get(selected_row(app))?) - i64::from(totals_of(app.deck(), total)),
    ))
}

pub fn lacks_bounds(app: &App) -> bool {
    let deck = app.deck();
    !deck.questions.is_empty()
        && deck
            .main()
            .all(|(_, card)| card.entry.min.or(card.entry.max).is_none())
}

/// Lets `tune` move each count by one.
fn loosen(app: &mut App) {
    app.edit("bounds for tune", |edit| {
        for (index, card) in edit.deck.main() {
            let count = card.entry.count();
            let most = count + edit.deck.room_for(card).map_or(1, |room| room.min(1));
            edit.set_field(
                index,
                "min",
                Some(i64::from(count.saturating_sub(1)).into()),
            );
            edit.set_field(index, "max", Some(i64::from(most).into()));
        }
    });
}

fn totals_of(deck: &Deck, total: &Total) -> u32 {
    let key = fold(total.name());
    let counts = |card: &crate::deck::Card| {
        if matches!(total, Total::Tag(_)) {
            card.has_tag(&key)
        } else {
            card.key == key
        }
    };
    deck.main()
        .filter(|(_, card)| counts(card))
        .map(|(_, card)| card.entry.count())
        .sum()
}

pub fn report(app: &App) -> Option<Report> {
    let results = &app.results;
    match app.panes.odds.page {
        Page::Questions => None,
        Page::HowMany => results.chart.report().cloned(),
        Page::Compare => results.comparison.report().cloned(),
        Page::Tune => results.tuning.report().cloned(),
        Page::Calculator => results.calculator.report().cloned(),
        Page::Hands => {
            let mut report = results
                .prized
                .report()
                .filter(|_| app.deck().rules.prizes > 0)
                .cloned()
                .unwrap_or_default();
            report::odds::add_mulligans(&mut report, results.figures.fresh()?.mulligans.as_ref()?);
            Some(report)
        }
    }
}
