//! The pane of a deck without dice: its mana against its costs, and its tag totals.

use crate::app::action::{Action, Motion};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::cards::{change_counts, move_total};
use crate::app::common::figures::{all_questions, give_way};
use crate::app::common::meanings;
use crate::app::jobs::{Lane, Planner, Reported, leaving_a_core};
use crate::app::model::{Model, Topic};
use crate::app::snapshot::Snapshot;
use crate::deck::{Deck, Pays};
use crate::lab::odds::{self, OnCurve, Setting, Total};
use crate::report::{self, Report, Table};
use crate::stats::Progress;
use crate::syntax::Problem;

type Cards = Reported<Vec<OnCurve>>;

const ON_CURVE: Lane<Cards> = Lane::quick("on_curve");
const PLAYED_ON_CURVE: Lane<Cards> = Lane::slow("played_on_curve");

#[derive(Default)]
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

fn is_played(deck: &Deck) -> bool {
    deck.rules.pays == Pays::Lands
        && Setting::default()
            .following_play()
            .plays_question(deck, "pay(1)")
}

/// The played figures where play matters, once there are any.
pub fn on_curve_lane(model: &Model) -> Lane<Cards> {
    if model.slot(PLAYED_ON_CURVE).latest().is_some() && is_played(model.deck()) {
        PLAYED_ON_CURVE
    } else {
        ON_CURVE
    }
}

fn on_curve(
    (deck, setting): &(Snapshot, Setting),
    progress: &Progress,
    _: &mut dyn FnMut(&Cards),
) -> Result<Cards, Problem> {
    let mut cards = odds::on_curve(deck, setting, progress)?;
    cards.retain(|on_curve| deck.cards[on_curve.card].count > 0);
    cards.sort_by(|a, b| a.chance.value.total_cmp(&b.chance.value));
    let report = report::odds::on_curve(deck, setting, &cards);
    Ok(Reported::new(cards, report))
}

impl ManaPane {
    pub fn shows_tags(&self, model: &Model) -> bool {
        self.on_tags || !has_costs(model.deck())
    }

    fn rows(&self, model: &Model) -> usize {
        if self.shows_tags(model) {
            return model.deck().tag_totals().len();
        }
        model
            .slot(on_curve_lane(model))
            .latest()
            .map_or(0, |cards| cards.len())
    }

    pub fn row(&self, model: &Model) -> usize {
        self.row.min(self.rows(model).saturating_sub(1))
    }

    /// The tag whose total `+` and `-` change: the selected one, or beside the costs the lands.
    fn tag(&self, model: &Model) -> Option<String> {
        let mut tags = model.deck().tag_totals().into_iter().map(|total| total.tag);
        if self.shows_tags(model) {
            tags.nth(self.row(model))
        } else {
            tags.find(|tag| tag.eq_ignore_ascii_case("land"))
        }
    }
}

impl Component for ManaPane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        if self.shows_tags(model) {
            return;
        }
        let setting = Setting {
            turn: 1,
            ..model.setting()
        };
        planner.want(ON_CURVE, (model.deck().clone(), setting), on_curve);
        if is_played(model.deck()) {
            let inputs = (model.deck().clone(), setting.following_play());
            planner.want(PLAYED_ON_CURVE, inputs, |inputs, progress, _| {
                give_way(2);
                leaving_a_core(|_| on_curve(inputs, progress, &mut |_| {}), |()| {})
            });
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        match motion.around(0, 2) {
            Some(_) => (self.on_tags, self.row) = (!self.on_tags, 0),
            None => self.row = motion.from(self.row, self.rows(model)),
        }
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        if let Some(tag) = self.tag(model) {
            // The total keeps the pinned deck's proportions, which single steps would lose.
            let spared = all_questions(model.deck());
            return move_total(
                model,
                model.baseline(),
                &spared,
                &Total::Tag(tag),
                by.into(),
            );
        }
        let cards = model.slot(on_curve_lane(model)).fresh();
        match cards.and_then(|cards| cards.get(self.row(model))) {
            Some(&OnCurve { card, .. }) if !self.shows_tags(model) => {
                Command::select_card(Some(card)).and(change_counts(model.deck(), vec![card], by))
            }
            _ => Command::None,
        }
    }

    fn act(&mut self, model: &Model, _: Action) -> Command {
        let game = &model.deck().game.name;
        Command::say(format!("{game} is not played with dice."))
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn offers(&self, _: &Model) -> Vec<Action> {
        vec![
            Action::More,
            Motion::Right.into(),
            Action::NextPane,
            Action::Undo,
            Action::Copy,
        ]
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        (action == Action::More).then(|| match self.tag(model) {
            _ if self.shows_tags(model) => "total",
            Some(_) => "lands",
            None => "count",
        })
    }

    fn explain(&self, model: &Model) -> Option<Meaning> {
        Some(if self.shows_tags(model) {
            meanings::TAGS
        } else {
            meanings::ON_CURVE
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        if !self.shows_tags(model) {
            return model.slot(on_curve_lane(model)).report();
        }
        let (mut report, mut table) = (Report::about(model.deck()), Table::new(["tag", "cards"]));
        for total in model.deck().tag_totals() {
            table.row([total.tag, total.cards.to_string()]);
        }
        report.table(table);
        Some(report)
    }

    fn topic(&self, model: &Model) -> Option<Topic> {
        Some(self.tag(model).map_or(Topic::Deck, Topic::Tag))
    }
}
