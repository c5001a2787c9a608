//! The pages of the Advice view, and what keys do on each.

use super::drill::Drill;
use super::findings::{follow, make};
use super::jobs::{self, CHECK, LANDS, POLICY, VERDICT, policy};
use crate::app::action::{Action, AdviceAction, Motion};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::meanings;
use crate::app::jobs::Planner;
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words};
use crate::deck::Mulligan;
use crate::lab::advice::{Fix, read_hand, write_hand};
use crate::report::Report;
use crate::syntax::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Check,
    Mulligan,
    Hand,
    Drill,
    Lands,
}

impl Page {
    const ALL: [Self; 5] = [
        Self::Check,
        Self::Mulligan,
        Self::Hand,
        Self::Drill,
        Self::Lands,
    ];

    pub fn name(self) -> &'static str {
        ["Check", "Mulligan", "Hand", "Drill", "Lands"][self as usize]
    }

    fn applies(self, model: &Model) -> bool {
        match self {
            Self::Check => true,
            Self::Lands => model.applies(AdviceAction::FromPool.into()),
            _ => model.applies(AdviceAction::Deal.into()),
        }
    }
}

#[derive(Default)]
pub struct AdvicePane {
    pub page: Page,
    /// The selected finding, or the first line that is shown.
    pub row: usize,
    /// The last line that can be first, which only drawing finds out.
    pub last_row: std::cell::Cell<usize>,
    /// The policy is judged in played games, even where it could be counted.
    pub played: bool,
    /// The lands of the card pool are candidates too.
    pub from_pool: bool,
    /// The hand to judge, and the mulligans before it.
    pub hand: Option<String>,
    pub taken: u32,
    dealt: u64,
    pub drill: Drill,
}

impl AdvicePane {
    /// The pages that mean something in this game, and the place of the one shown, which is always among them.
    pub fn pages(&self, model: &Model) -> (Vec<Page>, usize) {
        let mut pages = Page::ALL.to_vec();
        pages.retain(|&page| page == self.page || page.applies(model));
        let shown = pages.iter().position(|&page| page == self.page);
        (pages, shown.unwrap_or(0))
    }

    fn show(&mut self, page: Page) {
        if page != self.page {
            (self.page, self.row) = (page, 0);
        }
    }

    fn choose(&mut self, model: &Model) -> Command {
        let not_yet = || Command::say("There is nothing to apply yet.");
        match self.page {
            Page::Check => {
                let findings = model.slot(CHECK).fresh();
                let finding =
                    findings.and_then(|findings| findings.get(self.row).or(findings.last()));
                let Some(remedy) = finding.and_then(|finding| finding.remedy.as_ref()) else {
                    return Command::None;
                };
                follow(model, remedy).unwrap_or_else(|| {
                    self.show(Page::Lands);
                    Command::None
                })
            }
            Page::Mulligan if model.deck().follows_best_policy() => {
                let written = Mulligan {
                    best: false,
                    ..model.deck().mulligan.clone().unwrap_or_default()
                };
                make(model, Fix::KeepRule(written))
            }
            Page::Mulligan => {
                policy(model).map_or_else(not_yet, |_| make(model, Fix::best_policy(model.deck())))
            }
            Page::Hand => self.deal(model),
            Page::Drill => {
                self.drill.next();
                Command::None
            }
            Page::Lands => {
                let confirmed = model
                    .slot(LANDS)
                    .fresh()
                    .filter(|advice| advice.after.is_some());
                confirmed
                    .and_then(|advice| advice.fix())
                    .map_or_else(not_yet, |fix| make(model, fix))
            }
        }
    }

    fn deal(&mut self, model: &Model) -> Command {
        self.show(Page::Hand);
        if let Some(advice) = policy(model) {
            let hand = advice.deal(model.deck(), model.seed, self.dealt);
            self.hand = Some(write_hand(model.deck(), &hand));
            self.dealt += 1;
        }
        Command::None
    }

    fn ask_for_hand(&mut self, model: &Model) -> Command {
        self.show(Page::Hand);
        let held = model.deck().main().filter(|(_, card)| card.count > 0);
        let names = held.map(|(_, card)| format!("{}; ", card.name()));
        let fields = vec![
            Field::new("hand", self.hand.clone().unwrap_or_default())
                .words(Words::Copies(names.collect()))
                .replaced_by_typing()
                .hint("The cards as dealt, as in: 2 Island; Opt; 4 Mount"),
            Field::new("mulligans", self.taken.to_string())
                .words(Words::Number)
                .hint("The mulligans taken before this hand"),
        ];
        let title = format!("Keep or mulligan, going {}", model.seat.name());
        Command::open(Form::new(title, fields, |model, form| {
            let (text, taken) = (form.required("hand")?, form.number("mulligans", 0..=100)?);
            let hand = read_hand(model.deck(), text).map_err(|mistake| mistake.quoting(text))?;
            if let Some(advice) = policy(model) {
                advice.check_hand(model.deck(), &hand, taken)?;
            }
            let hand = Some(write_hand(model.deck(), &hand));
            Ok::<_, Problem>(Command::set(move |pane: &mut Self| {
                (pane.hand, pane.taken) = (hand, taken)
            }))
        }))
    }
}

impl Component for AdvicePane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        match self.page {
            Page::Check => jobs::want_check(model, planner),
            Page::Lands => jobs::want_lands(model, self.from_pool, planner),
            Page::Mulligan | Page::Hand | Page::Drill => {
                jobs::want_policy(model, self.played, planner)
            }
        }
        if let (Page::Hand, Some(hand)) = (self.page, &self.hand) {
            jobs::want_verdict(model, hand, self.taken, planner);
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let (pages, shown) = self.pages(model);
        match (motion.around(shown, pages.len()), self.page) {
            (Some(page), _) => self.show(pages[page]),
            (_, Page::Check) => {
                let findings = model
                    .slot(CHECK)
                    .latest()
                    .map_or(0, |findings| findings.len());
                self.row = motion.from(self.row, findings);
            }
            (_, Page::Drill) => {
                let cards = policy(model).map_or(0, |advice| advice.hand_size());
                self.drill.cursor = motion.from(self.drill.cursor, cards as usize);
            }
            _ => self.row = motion.from(self.row, self.last_row.get() + 1),
        }
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        match policy(model).filter(|_| self.page == Page::Hand) {
            Some(advice) => {
                let most = advice.hands.len() as u32 - 1;
                self.taken = self.taken.saturating_add_signed(by).min(most);
                Command::None
            }
            None => self.go(model, Motion::by(by)),
        }
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let Action::Advice(action) = action else {
            return Command::None;
        };
        match (action, self.page) {
            (AdviceAction::Choose, _) => return self.choose(model),
            (AdviceAction::TypeHand, _) => return self.ask_for_hand(model),
            (AdviceAction::Deal, _) => return self.deal(model),
            (AdviceAction::Again, _) => return Command::Restart,
            (AdviceAction::Keep, Page::Drill) => self.drill.keep(model),
            (AdviceAction::Throw, Page::Drill) => self.drill.throw(model),
            (AdviceAction::Keep | AdviceAction::Throw, _) => self.show(Page::Drill),
            (AdviceAction::Played, Page::Check | Page::Lands) => self.show(Page::Mulligan),
            (AdviceAction::Played, _) => self.played = !self.played,
            (AdviceAction::FromPool, _) => {
                self.show(Page::Lands);
                self.from_pool = !self.from_pool && Page::Lands.applies(model);
            }
        }
        Command::None
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn explain(&self, _: &Model) -> Option<Meaning> {
        Some(match self.page {
            Page::Check => meanings::FINDINGS,
            Page::Mulligan => meanings::POLICY,
            Page::Hand | Page::Drill => meanings::VERDICT,
            Page::Lands => meanings::LANDS,
        })
    }

    fn offers(&self, model: &Model) -> Vec<Action> {
        use AdviceAction::{Choose, FromPool, Keep, Played, Throw, TypeHand};
        let mut offers: Vec<Action> = match self.page {
            Page::Check => vec![Choose.into(), Motion::Down.into()],
            Page::Mulligan => vec![
                Choose.into(),
                Played.into(),
                Action::LaterTurn,
                Action::OtherSeat,
            ],
            Page::Hand => vec![
                TypeHand.into(),
                Choose.into(),
                Action::More,
                Action::OtherSeat,
            ],
            Page::Drill => vec![Keep.into(), Throw.into(), Choose.into()],
            Page::Lands => vec![Choose.into(), FromPool.into(), Action::Undo],
        };
        if self.pages(model).0.len() > 1 {
            offers.insert(1, Motion::Right.into());
        }
        offers.push(Action::Copy);
        offers
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        let replaces = || policy(model).is_some_and(|advice| advice.replaces());
        Some(match (action, self.page) {
            (Action::Advice(AdviceAction::Choose), Page::Check) => "mend",
            (Action::Advice(AdviceAction::Choose), Page::Hand) => "deal",
            (Action::Advice(AdviceAction::Choose), Page::Drill) => "next hand",
            (Action::Advice(AdviceAction::Throw), _) if replaces() => "throw back",
            (Action::Advice(AdviceAction::Played), _) if self.played => "exact",
            (Action::More, Page::Hand) => "mulligans",
            _ => return None,
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        match self.page {
            Page::Check => model.slot(CHECK).report(),
            Page::Mulligan | Page::Drill => model.slot(POLICY).report(),
            Page::Hand => model.slot(VERDICT).report(),
            Page::Lands => model.slot(LANDS).report(),
        }
    }
}
