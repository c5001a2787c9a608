//! The balancing article's tasks: starting one, and ticking it when it is solved.

use super::lab::documents;
use crate::app::App;
use crate::app::action::Action;
use crate::app::dialogs::rules;
use crate::app::message::{Effect, Read, Role, Target};
use crate::deck::Rules;
use crate::lab::design::{ARTICLE_DECKS, SCENARIOS};
use crate::store::Origin;

#[derive(Debug, Default)]
pub struct Tasks {
    /// The article's scenario that is being played, and those that have been solved.
    pub task: Option<usize>,
    pub solved: [bool; SCENARIOS.len()],
    /// The rules before the last step in the cards' prices, and after it.
    pub pricing: Option<(Option<Rules>, Rules)>,
    /// A scenario that waits for the article's decks to open.
    starting: Option<usize>,
}

pub fn is_article_match(app: &App) -> bool {
    documents(app)
        .iter()
        .map(|&document| app.workspace.origin(document).clone())
        .eq(ARTICLE_DECKS.map(Origin::Bundled))
}

/// Starts a scenario whose decks have arrived, ticks a solved one, and notes a step in the prices.
pub fn settle(app: &mut App) {
    if app.workspace.origin(app.workspace.open) == &Origin::Bundled(ARTICLE_DECKS[0])
        && let Some(task) = app.panes.lab.tasks.starting.take()
    {
        begin(app, task);
    }
    let (rules, slot) = (&app.workspace.document().deck.rules, &app.results.split);
    let is_balanced = slot
        .fresh()
        .is_some_and(|split| split.rate.balanced && split.rules == *rules)
        && slot.is_finished();
    if let Some(task) = app.panes.lab.tasks.task.filter(|&task| {
        is_balanced
            && SCENARIOS[task].is_task
            && SCENARIOS[task].fits(rules)
            && is_article_match(app)
    }) {
        app.panes.lab.tasks.solved[task] = true;
    }
    let pricing = &mut app.panes.lab.tasks.pricing;
    if pricing.as_ref().is_none_or(|(_, last)| {
        (last.card_value, last.mana_value) != (rules.card_value, rules.mana_value)
    }) {
        *pricing = Some((pricing.take().map(|(_, last)| last), rules.clone()));
    }
}

pub fn start(app: &mut App, task: usize) {
    app.panes.lab.tasks.starting = Some(task);
    if !is_article_match(app) {
        app.say(format!(
            "These are the article's decks. {} goes back to yours.",
            app.key(Action::Open)
        ));
        app.effects.push(Effect::Read(Read::Open(
            Target::Bundled(ARTICLE_DECKS[0]),
            Role::Edit,
        )));
    }
}

fn begin(app: &mut App, task: usize) {
    if !is_article_match(app) {
        app.effects.push(Effect::Read(Read::Open(
            Target::Bundled(ARTICLE_DECKS[1]),
            Role::OpponentOf(app.workspace.open),
        )));
    }
    let start: Vec<(&str, String)> = SCENARIOS[task]
        .rules
        .iter()
        .map(|&(rule, value)| (rule, value.to_owned()))
        .collect();
    rules::set(app, SCENARIOS[task].name, &start);
    (
        app.panes.lab.tasks.task,
        app.panes.lab.row,
        app.panes.lab.tasks.pricing,
    ) = (Some(task), task, None);
}
