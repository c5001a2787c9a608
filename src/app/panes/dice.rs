//! The Dice pane: the pool against the deck's costs, the best dice, and the First Five's swaps.

use crate::app::action::{Action, DiceAction, Motion};
use crate::app::command::{Change, Command, Component, Meaning};
use crate::app::common::dice::{EQUATION, is_in_use};
use crate::app::common::knobs;
use crate::app::common::meanings;
use crate::app::jobs::{Lane, Planner};
use crate::app::model::{Model, Topic};
use crate::app::snapshot::AnyDice;
use crate::app::widgets::{Field, Form, Item, Picker, Words};
use crate::deck::MAX_DICE;
use crate::dice::{self, Best, Exact, Swaps};
use crate::lab::rounds::{self, Rounds, USUAL_GAMES, USUAL_ROUNDS};
use crate::report::{self, Report};

pub const EXACT: Lane<Exact> = Lane::quick("exact");
/// The same for the pinned deck.
pub const EXACT_BEFORE: Lane<Exact> = Lane::quick("exact_before");
pub const BEST: Lane<Best> = Lane::slow("best");
pub const SWAPS: Lane<Swaps> = Lane::slow("swaps");
pub const ROUNDS: Lane<Rounds> = Lane::slow("rounds");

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

#[derive(Default)]
pub struct DicePane {
    pub page: Page,
    row: usize,
    /// Types that have had a row. They keep it, so that `-` and then `+` finds the same die.
    seen: Vec<usize>,
}

impl DicePane {
    /// The types that have a row, in the rules' order. The ratio has the row after them.
    pub fn types(&self, model: &Model) -> Vec<usize> {
        let is_shown = |&kind: &usize| is_in_use(model, kind) || self.seen.contains(&kind);
        (0..model.deck().dice.len()).filter(is_shown).collect()
    }

    fn rows(&self, model: &Model) -> usize {
        let rows = match self.page {
            Page::Pool => Some(self.types(model).len() + 1),
            Page::Best => model.slot(BEST).latest().map(|best| best.ranked.len()),
            Page::Swaps => model.slot(SWAPS).latest().map(|all| all.ranked.len()),
            Page::Rounds => model.slot(ROUNDS).latest().map(|all| all.rounds.len()),
        };
        rows.unwrap_or(0)
    }

    pub fn row(&self, model: &Model) -> usize {
        self.row.min(self.rows(model).saturating_sub(1))
    }

    fn show(&mut self, page: Page) -> Command {
        (self.page, self.row) = (page, 0);
        Command::None
    }

    fn toggle(&mut self, page: Page) -> Command {
        self.show(if self.page == page { Page::Pool } else { page })
    }

    fn add(&mut self, model: &Model, kind: usize, by: i32) -> Command {
        let (deck, mut dice) = (model.deck(), model.deck().dice.clone());
        dice[kind] = dice[kind].saturating_add_signed(by).min(MAX_DICE);
        let label = format!("{by:+} {} die", deck.rules.dice_types[kind].name);
        let change = self.use_dice(model, &label, dice);
        self.row = self.seen.iter().filter(|&&other| other < kind).count();
        Command::Edit(change)
    }

    fn use_dice(&mut self, model: &Model, label: &str, dice: Vec<u32>) -> Change {
        self.seen = self.types(model);
        Change::new(label, move |edit| edit.set_dice(&dice))
    }

    fn use_ranked(&mut self, model: &Model, row: usize) -> Command {
        let slot = model.slot(BEST);
        let Some(ranked) = slot.fresh().and_then(|best| best.ranked.get(row)) else {
            return Command::say(match slot.problem() {
                Some(problem) => problem.headline(),
                None => "The best dice are still being worked out.".into(),
            });
        };
        let words = dice::pool_in_words(&model.deck().rules, &ranked.dice);
        if ranked.dice == model.deck().dice {
            return Command::say(format!("The pool is {words} already."));
        }
        let change = self.use_dice(model, "the best dice", ranked.dice.clone());
        change.announced(model, &format!("Now {words}"))
    }

    fn follow_advice(&mut self, model: &Model) -> Command {
        if self.row(model) == self.types(model).len() {
            return Command::EditRule("dice_ratio");
        }
        if let Some(equation) = model.slot(EQUATION).fresh()
            && let Some(advised) = &equation.verdict.best_move
            && let Some(advice) = &equation.verdict.advice
        {
            let dice = advised.applied(&model.deck().dice);
            return Command::Edit(self.use_dice(model, advice, dice));
        }
        Command::say("The equation advises no move.")
    }
}

impl Component for DicePane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        let (deck, any_dice) = (model.deck(), || AnyDice(model.deck().clone()));
        planner.want(EQUATION, deck.clone(), |deck, _, _| dice::equation(deck));
        planner.want(EXACT, deck.clone(), |deck, progress, _| {
            dice::exact(deck, progress)
        });
        if let Some(baseline) = model.baseline_for(EXACT_BEFORE) {
            planner.want(EXACT_BEFORE, baseline.clone(), |deck, progress, _| {
                dice::exact(deck, progress)
            });
        }
        planner.want(BEST, any_dice(), |input, progress, partial| {
            dice::best_dice(&input.deck(), RUNNERS_UP, progress, partial)
        });
        match self.page {
            Page::Pool | Page::Best => {}
            Page::Swaps => planner.want(SWAPS, any_dice(), |input, progress, partial| {
                dice::swaps(&input.deck(), progress, partial)
            }),
            Page::Rounds => {
                let inputs = (deck.clone(), model.seed);
                planner.want(ROUNDS, inputs, |(deck, seed), progress, partial| {
                    rounds::rounds(deck, USUAL_ROUNDS, *seed, USUAL_GAMES, progress, partial)
                });
            }
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        match motion.around(self.page as usize, Page::ALL.len()) {
            Some(page) => return self.show(Page::ALL[page]),
            None => self.row = motion.from(self.row, self.rows(model)),
        }
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        match self.types(model).get(self.row(model)) {
            _ if self.page != Page::Pool => self.go(model, Motion::by(by)),
            Some(&kind) => self.add(model, kind, by),
            None => knobs::step(&model.deck().rules, "dice_ratio", 0.5 * f64::from(by)),
        }
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let (Action::Dice(action), row) = (action, self.row(model)) else {
            return Command::None;
        };
        match (action, self.page) {
            (DiceAction::ApplyBest, _) => self.use_ranked(model, 0),
            (DiceAction::Best, _) => self.toggle(Page::Best),
            (DiceAction::Swaps, _) => self.toggle(Page::Swaps),
            (DiceAction::Rounds, _) => self.toggle(Page::Rounds),
            (DiceAction::Choose, Page::Pool) => self.follow_advice(model),
            (DiceAction::Choose, Page::Best) => self.use_ranked(model, row),
            (DiceAction::Choose, Page::Swaps) => use_swap(model, row).unwrap_or_default(),
            (DiceAction::Choose, Page::Rounds) => Command::None,
            (DiceAction::AddType, _) => self.show(Page::Pool).and(choose_type(model)),
            (DiceAction::Risk, _) => ask_for_risk(),
        }
    }

    fn back(&mut self, _: &Model) -> Option<Command> {
        (self.page != Page::Pool).then(|| self.show(Page::Pool))
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn offers(&self, _: &Model) -> Vec<Action> {
        let next_page = Motion::Right.into();
        let own: &[Action] = match self.page {
            Page::Pool => &[
                Action::More,
                DiceAction::ApplyBest.into(),
                next_page,
                DiceAction::AddType.into(),
                DiceAction::Risk.into(),
            ],
            Page::Best | Page::Swaps => &[DiceAction::Choose.into(), next_page, Action::Cancel],
            Page::Rounds => &[next_page, Action::Cancel],
        };
        [own, &[Action::NextPane, Action::Undo, Action::Copy]].concat()
    }

    fn word(&self, _: &Model, action: Action) -> Option<&'static str> {
        (action == Action::More).then_some("dice")
    }

    fn explain(&self, model: &Model) -> Option<Meaning> {
        let now = model.slot(EXACT).fresh().map(|exact| {
            let dead = exact.round_two.dead_cards;
            format!(
                "In 100 rounds you would hold about {:.0} cards that these dice cannot pay for.",
                dead.value * 100.0
            )
        });
        Some(match self.page {
            Page::Pool => meanings::DEAD_CARDS.of(now),
            Page::Best | Page::Swaps => meanings::BEST_DICE,
            Page::Rounds => meanings::ROUNDS,
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        use report::dice::{add_best, add_exact, add_rounds, add_swaps};
        let (deck, equation) = (model.deck(), model.slot(EQUATION).fresh()?);
        let mut report = report::dice::equation(deck, equation);
        if let Some(exact) = model.slot(EXACT).fresh() {
            add_exact(&mut report, deck, equation, exact);
        }
        match self.page {
            Page::Pool => {}
            Page::Best => add_best(&mut report, deck, model.slot(BEST).fresh()?, RUNNERS_UP),
            Page::Swaps => add_swaps(&mut report, deck, model.slot(SWAPS).fresh()?, RUNNERS_UP),
            Page::Rounds => add_rounds(&mut report, model.slot(ROUNDS).fresh()?),
        }
        Some(report)
    }

    fn topic(&self, model: &Model) -> Option<Topic> {
        let types = self.types(model);
        let row = if self.page == Page::Pool { self.row } else { 0 };
        let kind = types.get(row).or(types.last());
        Some(kind.map_or(Topic::Deck, |&kind| Topic::Die(kind)))
    }
}

fn use_swap(model: &Model, row: usize) -> Option<Command> {
    let swap = model.slot(SWAPS).fresh()?.ranked.get(row)?.clone();
    let [into, out] = [swap.into, swap.out].map(|card| model.deck().cards[card].name());
    let change = Change::new(format!("{into} for {out}"), move |edit| {
        edit.set_field(swap.out, "first", None);
        edit.set_field(swap.into, "first", Some(true.into()));
        edit.set_dice(&swap.best.dice);
    });
    let done = format!("Swapped in {into} for {out}, with its best dice");
    Some(change.announced(model, &done))
}

fn choose_type(model: &Model) -> Command {
    let types = model.deck().rules.dice_types.iter().enumerate();
    let items = types.map(|(kind, dice_type)| {
        let add = Command::reply(move |pane: &mut DicePane, model| pane.add(model, kind, 1));
        Item::new(&dice_type.name, "", add).note(model.deck().dice[kind].to_string())
    });
    Command::open(Picker::new("Add a die", items))
}

fn ask_for_risk() -> Command {
    let field = Field::new("risk", "")
        .words(Words::Number)
        .hint("The percentage of a second card of a type in round 2; the essay suggests 15");
    let form = Form::live("Ratio from a risk", vec![field], |model, form| {
        let ratio = dice::ratio_for_risk(model.deck(), form.number("risk", 0.0..=100.0)?)?;
        let ratio = ((ratio * 1e6).round() / 1e6).to_string();
        Ok(Change::new("dice ratio", move |edit| {
            edit.set_rule("dice_ratio", &ratio)
        }))
    });
    Command::open(form.echo(|model| {
        let ratio = model.deck().rules.dice_ratio;
        Some(format!("The ratio is {ratio} costs a die."))
    }))
}
