//! The Dice pane: the pool against the deck's costs, the best dice, and the First Five's swaps.

use crate::app::App;
use crate::app::action::{Action, DiceAction, Motion};
use crate::app::dialogs::{self, Field, Form, Item, Picker, Words, rules};
use crate::app::jobs::Planner;
use crate::app::results::lanes;
use crate::app::snapshot::AnyDice;
use crate::deck::MAX_DICE;
use crate::dice::{self, Equation};
use crate::lab::rounds;
use crate::report::{self, Report};

const RUNNERS_UP: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Pool,
    Best,
    Swaps,
    Rounds,
}

impl Page {
    pub const ALL: [Self; 4] = [Self::Pool, Self::Best, Self::Swaps, Self::Rounds];
    pub const NAMES: [&str; 4] = ["pool", "best", "swaps", "rounds"];
}

#[derive(Debug, Default)]
pub struct DicePane {
    pub page: Page,
    pub row: usize,
    /// Types that have had a row. They keep it, so that `-` and then `+` finds the same die.
    seen: Vec<usize>,
}

/// The types that have a row, in the rules' order. The ratio has the row after them.
pub fn types(app: &App) -> Vec<usize> {
    let assigned = app
        .results
        .equation
        .latest()
        .into_iter()
        .flat_map(|equation| &equation.types)
        .map(|load| load.kind);
    let is_shown = |&kind: &usize| {
        app.deck().dice[kind] > 0
            || app.panes.dice.seen.contains(&kind)
            || assigned.clone().any(|other| other == kind)
    };
    (0..app.deck().dice.len()).filter(is_shown).collect()
}

fn rows(app: &App) -> usize {
    match app.panes.dice.page {
        Page::Pool => types(app).len() + 1,
        Page::Best => app
            .results
            .best
            .latest()
            .map_or(0, |best| best.ranked.len()),
        Page::Swaps => app
            .results
            .swaps
            .latest()
            .map_or(0, |swaps| swaps.ranked.len()),
        Page::Rounds => app
            .results
            .rounds
            .latest()
            .map_or(0, |rounds| rounds.rounds.len()),
    }
}

pub fn selected_row(app: &App) -> usize {
    app.panes.dice.row.min(rows(app).saturating_sub(1))
}

pub fn selected_type(app: &App) -> Option<usize> {
    let (types, row) = (
        types(app),
        if app.panes.dice.page == Page::Pool {
            app.panes.dice.row
        } else {
            0
        },
    );
    types.get(row).or(types.last()).copied()
}

pub fn plan(app: &App, planner: &mut Planner) {
    let deck = app.deck();
    planner.want(lanes::equation(), deck.clone(), |deck, _, _| {
        dice::equation(deck)
    });
    planner.want(lanes::exact(), deck.clone(), |deck, progress, _| {
        dice::exact(deck, progress)
    });
    if let Some(baseline) = super::baseline_to_work_out(app, planner, lanes::exact_before()) {
        planner.want(
            lanes::exact_before(),
            baseline.clone(),
            |deck, progress, _| dice::exact(deck, progress),
        );
    }
    planner.want(
        lanes::best(),
        AnyDice(deck.clone()),
        |input, progress, partial| dice::best_dice(&input.deck(), RUNNERS_UP, progress, partial),
    );
    match app.panes.dice.page {
        Page::Pool | Page::Best => {}
        Page::Swaps => planner.want(
            lanes::swaps(),
            AnyDice(deck.clone()),
            |input, progress, partial| dice::swaps(&input.deck(), progress, partial),
        ),
        Page::Rounds => planner.want(
            lanes::rounds(),
            (deck.clone(), app.panes.game.seed),
            |(deck, seed), progress, partial| {
                rounds::rounds(
                    deck,
                    rounds::USUAL_ROUNDS,
                    *seed,
                    rounds::USUAL_GAMES,
                    progress,
                    partial,
                )
            },
        ),
    }
}

pub fn go(app: &mut App, motion: Motion) {
    match motion.around(app.panes.dice.page as usize, Page::ALL.len()) {
        Some(page) => show(app, Page::ALL[page]),
        None => app.panes.dice.row = motion.from(app.panes.dice.row, rows(app)),
    }
}

pub fn show(app: &mut App, page: Page) {
    (app.panes.dice.page, app.panes.dice.row) = (page, 0);
}

pub fn adjust(app: &mut App, by: i32) {
    match types(app).get(selected_row(app)) {
        _ if app.panes.dice.page != Page::Pool => {
            go(app, if by > 0 { Motion::Down } else { Motion::Up })
        }
        Some(&kind) => add(app, kind, by),
        None => rules::step(app, "dice_ratio", 0.5 * f64::from(by)),
    }
}

fn add(app: &mut App, kind: usize, by: i32) {
    let mut dice = app.deck().dice.clone();
    dice[kind] = dice[kind].saturating_add_signed(by).min(MAX_DICE);
    use_dice(
        app,
        &format!("{by:+} {} die", app.deck().rules.dice_types[kind].name),
        &dice,
    );
    app.panes.dice.row = types(app)
        .iter()
        .position(|&shown| shown == kind)
        .unwrap_or(0);
}

fn use_dice(app: &mut App, label: &str, dice: &[u32]) -> bool {
    app.panes.dice.seen = types(app);
    app.edit(label, |edit| edit.set_dice(dice))
}

fn use_ranked(app: &mut App, row: usize) {
    let Some(dice) = app
        .results
        .best
        .fresh()
        .and_then(|best| best.ranked.get(row))
        .map(|ranked| ranked.dice.clone())
    else {
        return app.say(app.results.best.problem().map_or(
            "The best dice are still being worked out.".into(),
            |problem| problem.headline(),
        ));
    };
    let words = dice::pool_in_words(&app.deck().rules, &dice);
    if use_dice(app, "the best dice", &dice) {
        app.say(format!(
            "Now {words}. {} takes it back.",
            app.key(Action::Undo)
        ));
    } else {
        app.say(format!("The pool is {words} already."));
    }
}

fn use_swap(app: &mut App, row: usize) {
    let Some(swap) = app
        .results
        .swaps
        .fresh()
        .and_then(|swaps| swaps.ranked.get(row))
        .cloned()
    else {
        return;
    };
    let label = format!(
        "{} for {}",
        app.deck().cards[swap.into].name(),
        app.deck().cards[swap.out].name()
    );
    app.edit(&label, |edit| {
        edit.set_field(swap.out, "first", None);
        edit.set_field(swap.into, "first", Some(true.into()));
        edit.set_dice(&swap.best.dice);
    });
    app.say(format!(
        "Swapped in {label}, with its best dice. {} takes it back.",
        app.key(Action::Undo)
    ));
}

fn follow_advice(app: &mut App) {
    match app
        .results
        .equation
        .fresh()
        .map(|equation: &Equation| equation.verdict.clone())
    {
        _ if selected_row(app) == types(app).len() => rules::type_value(app, "dice_ratio"),
        Some(dice::Verdict {
            best_move: Some(advised),
            advice: Some(advice),
            ..
        }) => _ = use_dice(app, &advice, &advised.applied(&app.deck().dice)),
        _ => app.say("The equation advises no move."),
    }
}

pub fn act(app: &mut App, action: DiceAction) {
    let (page, row) = (app.panes.dice.page, selected_row(app));
    let toggled = |wanted: Page| if page == wanted { Page::Pool } else { wanted };
    match (action, page) {
        (DiceAction::ApplyBest, _) => use_ranked(app, 0),
        (DiceAction::Best, _) => show(app, toggled(Page::Best)),
        (DiceAction::Swaps, _) => show(app, toggled(Page::Swaps)),
        (DiceAction::Rounds, _) => show(app, toggled(Page::Rounds)),
        (DiceAction::Choose, Page::Pool) => follow_advice(app),
        (DiceAction::Choose, Page::Best) => use_ranked(app, row),
        (DiceAction::Choose, Page::Swaps) => use_swap(app, row),
        (DiceAction::Choose, Page::Rounds) => {}
        (DiceAction::AddType, _) => {
            let types = app.deck().rules.dice_types.iter().enumerate();
            let items = types.map(|(kind, dice_type)| {
                Item::new(&dice_type.name, "", move |app| add(app, kind, 1))
                    .note(app.deck().dice[kind].to_string())
            });
            let picker = Picker::new("Add a die", items.collect());
            show(app, Page::Pool);
            dialogs::pick(app, picker);
        }
        (DiceAction::Risk, _) => ask_for_risk(app),
    }
}

fn ask_for_risk(app: &mut App) {
    let field = Field::new("risk", "")
        .words(Words::Number)
        .hint("The percentage of a second card of a type in round 2; the essay suggests 15");
    dialogs::open_form(
        app,
        Form::live("Ratio from a risk", vec![field], |app, form| {
            let ratio = (dice::ratio_for_risk(app.deck(), form.number("risk", 0.0..=100.0)?)?
                * 1e6)
                .round()
                / 1e6;
            app.workspace.try_edit("dice ratio", |edit| {
                edit.set_rule("dice_ratio", &ratio.to_string())
            })
        })
        .echo(|app| {
            Some(format!(
                "The ratio is {} costs a die.",
                app.deck().rules.dice_ratio
            ))
        }),
    );
}

pub fn report(app: &App) -> Option<Report> {
    let (deck, results) = (app.deck(), &app.results);
    let equation = results.equation.fresh()?;
    let mut report = report::dice::equation(deck, equation);
    results
        .exact
        .fresh()
        .into_iter()
        .for_each(|exact| report::dice::add_exact(&mut report, deck, equation, exact));
    match app.panes.dice.page {
        Page::Pool => {}
        Page::Best => report::dice::add_best(&mut report, deck, results.best.fresh()?, RUNNERS_UP),
        Page::Swaps => {
            report::dice::add_swaps(&mut report, deck, results.swaps.fresh()?, RUNNERS_UP)
        }
        Page::Rounds => report::dice::add_rounds(&mut report, results.rounds.fresh()?),
    }
    Some(report)
}

pub fn offers(app: &App) -> Vec<Action> {
    let own = match app.panes.dice.page {
        Page::Pool => vec![
            Action::More,
            DiceAction::ApplyBest.into(),
            Motion::Right.into(),
            DiceAction::AddType.into(),
            DiceAction::Risk.into(),
        ],
        Page::Best | Page::Swaps => vec![
            DiceAction::Choose.into(),
            Motion::Right.into(),
            Action::Cancel,
        ],
        Page::Rounds => vec![Motion::Right.into(), Action::Cancel],
    };
    [own, vec![Action::NextPane, Action::Undo, Action::Copy]].concat()
}
