//! The balancing article's tasks: starting one, and ticking it when it is solved.

use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::common::split::{SPLIT, documents};
use crate::app::message::{Role, Target};
use crate::app::model::Model;
use crate::deck::Rules;
use crate::lab::design::{ARTICLE_DECKS, SCENARIOS};
use crate::store::Origin;

#[derive(Default)]
pub struct Tasks {
    /// The article's scenario that is being played, and those that have been solved.
    pub task: Option<usize>,
    pub solved: [bool; SCENARIOS.len()],
    /// The rules before the last step in the cards' prices, and after it.
    pub pricing: Option<(Option<Rules>, Rules)>,
    /// A scenario that waits for the article's decks to open.
    starting: Option<usize>,
}

pub fn is_article_match(model: &Model) -> bool {
    let origin = |document| model.workspace.origin(document).clone();
    let origins = documents(model).into_iter().map(origin);
    origins.eq(ARTICLE_DECKS.map(Origin::Bundled))
}

impl Tasks {
    pub fn start(&mut self, model: &Model, task: usize) -> Command {
        self.starting = Some(task);
        if is_article_match(model) {
            return Command::None;
        }
        let key = model.key(Action::Open);
        Command::say(format!(
            "These are the article's decks. {key} goes back to yours."
        ))
        .and(Command::load(Target::Bundled(ARTICLE_DECKS[0]), Role::Edit))
    }

    /// Sets up the scenario that was asked for, once its first deck has arrived.
    pub fn begin(&mut self, model: &Model) -> Option<Command> {
        let has_arrived = model.workspace.file().origin == Origin::Bundled(ARTICLE_DECKS[0]);
        let task = self.starting.take_if(|_| has_arrived)?;
        (self.task, self.pricing) = (Some(task), None);
        let set_rules = Command::edit(SCENARIOS[task].name, move |edit| {
            for (rule, value) in SCENARIOS[task].rules {
                edit.set_rule(rule, value);
            }
        });
        if is_article_match(model) {
            return Some(set_rules);
        }
        let role = Role::OpponentOf(model.workspace.open);
        Some(Command::load(Target::Bundled(ARTICLE_DECKS[1]), role).and(set_rules))
    }

    /// Ticks a solved task, and notes a step in the prices.
    pub fn follow(&mut self, model: &Model) {
        let (rules, slot) = (&model.deck().rules, model.slot(SPLIT));
        if let Some(task) = self.task
            && let Some(split) = slot.fresh().filter(|_| slot.is_finished())
            && split.rate.balanced
            && split.rules == *rules
            && SCENARIOS[task].is_task
            && SCENARIOS[task].fits(rules)
            && is_article_match(model)
        {
            self.solved[task] = true;
        }
        let prices = |rules: &Rules| (rules.card_value, rules.mana_value);
        let last = self.pricing.as_ref().map(|(_, last)| last);
        if last.map(prices) != Some(prices(rules)) {
            self.pricing = Some((last.cloned(), rules.clone()));
        }
    }
}
