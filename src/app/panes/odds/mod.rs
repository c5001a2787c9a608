//! The Odds pane: the deck's questions, and the pages that work on them.

pub mod calculator;
pub mod how_many;

use crate::app::action::{Action, Motion, OddsAction};
use crate::app::command::{Change, Command, Component, Meaning};
use crate::app::common::figures::{
    FIGURES, Figures, PLAYED, all_questions, any_played, give_way, has_keys, leading,
};
use crate::app::common::knobs;
use crate::app::common::meanings;
use crate::app::jobs::{Lane, Planner, Reported, leaving_a_core};
use crate::app::message::Role;
use crate::app::model::{Model, Topic};
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Form, Item, Picker};
use crate::deck::{Deck, MAX_CARDS, SavedQuestion, Seat, Zone};
use crate::lab::odds::{self, Comparison, Consistency, Neighbours, Prized, Room, Total, Tuning};
use crate::report::{self, Report};
use crate::syntax::question::MAX_TURNS;
use calculator::{CALCULATED, FIELDS};
use how_many::{CHART, Range};

/// The figures of the pinned deck.
pub const FIGURES_BEFORE: Lane<Figures> = Lane::quick("figures_before");
pub const PLAYED_BEFORE: Lane<Figures> = Lane::slow("played_before");
pub const NEIGHBOURS: Lane<Neighbours> = Lane::quick("neighbours");
pub const COMPARISON: Lane<Reported<Vec<Comparison>>> = Lane::quick("comparison");
pub const TUNING: Lane<Reported<Tuning>> = Lane::slow("tuning");
pub const PRIZED: Lane<Reported<Vec<Prized>>> = Lane::quick("prized");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Questions,
    HowMany,
    Compare,
    Tune,
    Hands,
    Calculator,
}

impl Page {
    pub const ALL: [Self; 6] = [
        Self::Questions,
        Self::HowMany,
        Self::Compare,
        Self::Tune,
        Self::Hands,
        Self::Calculator,
    ];
    pub const NAMES: [&str; 6] = ["odds", "how many", "compare", "tune", "hands", "calculator"];
}

/// A row of the first page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Opening,
    Seen,
    InHand,
    Question(usize),
}

impl Line {
    pub fn all(deck: &Deck) -> Vec<Self> {
        let mut lines: Vec<_> = (0..deck.questions.len()).map(Self::Question).collect();
        match (has_keys(deck), deck.rules.chosen_hand) {
            (false, _) => {}
            // A hand that is chosen has no odds.
            (true, true) => lines.push(Self::Seen),
            (true, false) => lines.extend([Self::Opening, Self::Seen, Self::InHand]),
        }
        lines
    }

    /// Its place in [`all_questions`].
    pub fn place(self, deck: &Deck) -> usize {
        match self {
            Self::Question(index) => index,
            Self::Opening => deck.questions.len(),
            Self::Seen | Self::InHand => deck.questions.len() + 1,
        }
    }
}

#[derive(Default)]
pub struct OddsPane {
    pub page: Page,
    /// Until a row of the first page is chosen, the first question is.
    line: Option<Line>,
    /// The row of any other page.
    row: usize,
    /// The cards now held, once the user has said.
    in_hand: Option<u32>,
    room: Room,
    range: Option<Range>,
    /// The percentage that the chart marks, once the user has moved it.
    target: Option<u32>,
    /// The document compared with; else the pinned deck.
    pub rival: Option<usize>,
    pub calculator: calculator::Values,
}

/// The selected card, if one more or one fewer of it would change any odds.
pub fn tuned_card(model: &Model) -> Option<usize> {
    let (deck, card) = (model.deck(), model.card()?);
    (deck.cards[card].zone == Zone::Main && !Line::all(deck).is_empty()).then_some(card)
}

pub fn lacks_bounds(deck: &Deck) -> bool {
    !deck.questions.is_empty()
        && deck
            .main()
            .all(|(_, card)| card.entry.min.or(card.entry.max).is_none())
}

/// The rule that gives the opening hand in the seat shown.
fn hand_rule(model: &Model) -> &'static str {
    match (model.seat, model.deck().rules.hand_second) {
        (Seat::Second, Some(_)) => "hand_second",
        _ => "hand",
    }
}

impl OddsPane {
    pub fn line(&self, model: &Model) -> Option<Line> {
        let (lines, wanted) = (
            Line::all(model.deck()),
            self.line.unwrap_or(Line::Question(0)),
        );
        let last = model
            .deck()
            .questions
            .len()
            .checked_sub(1)
            .map(Line::Question);
        let likeliest = [Some(wanted), last, Some(Line::Seen)];
        likeliest
            .into_iter()
            .flatten()
            .find(|line| lines.contains(line))
    }

    pub fn question(&self, model: &Model) -> Option<SavedQuestion> {
        let place = self.line(model)?.place(model.deck());
        all_questions(model.deck()).into_iter().nth(place)
    }

    fn rows(&self, model: &Model) -> usize {
        let rows = match self.page {
            Page::Questions => None,
            Page::HowMany => self.range.as_ref().map(|range| range.totals.len()),
            Page::Compare => Some(all_questions(model.deck()).len()),
            Page::Tune => model.slot(TUNING).latest().map(|tuning| tuning.swaps.len()),
            Page::Hands => model.slot(PRIZED).latest().map(|prized| prized.len()),
            Page::Calculator => Some(FIELDS.len()),
        };
        rows.unwrap_or(0)
    }

    pub fn row(&self, model: &Model) -> usize {
        self.row.min(self.rows(model).saturating_sub(1))
    }

    pub fn target(&self) -> u32 {
        self.target.unwrap_or(90)
    }

    pub fn rival<'a>(&self, model: &'a Model) -> &'a Snapshot {
        let documents = &model.workspace.documents;
        match self.rival {
            Some(rival) => &documents[rival].deck,
            None if model.deck().plan().is_some() => &model.workspace.document().main_list,
            None => model.baseline(),
        }
    }

    fn in_hand(&self, model: &Model) -> u32 {
        let opener = model.deck().rules.opening_hand(model.seat);
        self.in_hand.unwrap_or(opener)
    }

    /// The consistency figures, whose score counts the cards in hand only once the user has given them.
    pub fn consistency(&self, figures: &Figures) -> Option<Consistency> {
        let mut all = figures.consistency.clone()?;
        all.in_hand.take_if(|_| self.in_hand.is_none());
        Some(all)
    }

    pub fn compare_with(&mut self, rival: Option<usize>) {
        (self.rival, self.page, self.row) = (rival, Page::Compare, 0);
    }

    pub fn show_questions(&mut self) {
        self.page = Page::Questions;
    }

    fn show(&mut self, model: &Model, page: Page) {
        (self.page, self.row, self.range) = (page, 0, None);
        if page == Page::HowMany
            && let Some(total) = self.candidates(model).into_iter().next()
        {
            self.chart_over(model, total);
        }
    }

    fn toggle(&mut self, model: &Model, page: Page) {
        let page = if self.page == page {
            Page::Questions
        } else {
            page
        };
        self.show(model, page);
    }

    fn candidates(&self, model: &Model) -> Vec<Total> {
        let ask = self.question(model).map(|question| question.ask);
        how_many::candidates(model.deck(), &ask.unwrap_or_default())
    }

    fn chart_over(&mut self, model: &Model, total: Total) {
        let (range, row) = Range::around(model.deck(), total);
        (self.page, self.range, self.row) = (Page::HowMany, Some(range), row);
    }

    fn chart_later(total: Total) -> Command {
        Command::reply(|pane: &mut Self, model| {
            pane.chart_over(model, total);
            Command::None
        })
    }

    fn choose_total(&self, model: &Model, question: &SavedQuestion) -> Command {
        let items = self.candidates(model).into_iter().map(|total| {
            let kind = if matches!(total, Total::Tag(_)) {
                "a tag"
            } else {
                "a card"
            };
            let now = how_many::listed(model.deck(), &total).to_string();
            Item::new(total.name().to_owned(), kind, Self::chart_later(total)).note(now)
        });
        let title = format!("How many of what, for: {}", question.label());
        Command::open(Picker::new(title, items))
    }

    fn start_on(&mut self, index: usize) {
        (self.page, self.line) = (Page::Questions, Some(Line::Question(index)));
    }

    fn edit_question(&mut self, index: usize) -> Command {
        self.start_on(index);
        Command::EditQuestion(index)
    }

    fn choose(&mut self, model: &Model) -> Option<Command> {
        let row = self.row(model);
        Some(match (self.page, self.line(model)) {
            (Page::Questions, Some(Line::Question(index))) => self.edit_question(index),
            (Page::Questions, Some(Line::Opening)) => Command::EditRule(hand_rule(model)),
            (Page::Questions, Some(Line::Seen)) => {
                Form::ask_number("turn", model.turn, MAX_TURNS, Command::Turn)
            }
            (Page::Questions, Some(Line::InHand)) => {
                let set = |cards| Command::set(move |pane: &mut Self| pane.in_hand = Some(cards));
                Form::ask_number("cards in hand", self.in_hand(model), MAX_CARDS, set)
            }
            (Page::Questions, None) => self.edit_question(0),
            (Page::HowMany, _) => {
                let range = self.range.as_ref()?;
                let take = range.take(model, self.question(model)?, row);
                take.and(Self::chart_later(range.total.clone()))
            }
            (Page::Compare, _) => Command::ChooseDeck(Role::Compare),
            (Page::Tune, _) if lacks_bounds(model.deck()) => loosen(),
            (Page::Tune, _) => {
                let changes = model.slot(TUNING).fresh()?.changes.clone();
                let change = Change::new("tune", |edit| {
                    for change in changes {
                        edit.set_count(change.card, change.to);
                    }
                });
                let undo = model.key(Action::Undo);
                let said = format!("The swaps are made. {undo} takes them back.");
                Command::Edit(change.then(Command::say(said)))
            }
            (Page::Hands, _) => Command::Act(Action::Mulligan),
            (Page::Calculator, _) => {
                let set = |value| {
                    Command::set(move |pane: &mut Self| pane.calculator.set(pane.row, value))
                };
                Form::ask_number(FIELDS[row].0, self.calculator.get(row), FIELDS[row].1, set)
            }
        })
    }

    fn plan_questions(&self, model: &Model, planner: &mut Planner) {
        let (deck, setting) = (model.deck(), model.setting());
        if let Some(baseline) = model.baseline_for(FIGURES_BEFORE) {
            let inputs = (
                baseline.clone(),
                deck.questions.clone(),
                setting,
                self.in_hand(model),
            );
            planner.want(FIGURES_BEFORE, inputs, Figures::work_out);
        }
        let setting = setting.following_play();
        let played = |deck: &Snapshot| {
            let decks = [deck.clone(), model.baseline().clone()];
            (decks, model.deck().questions.clone(), setting)
        };
        planner.want(PLAYED, played(deck), Figures::play);
        if let Some(baseline) = model.baseline_for(PLAYED_BEFORE) {
            planner.want(PLAYED_BEFORE, played(baseline), |inputs, progress, _| {
                if any_played(&inputs.0[0], &inputs.1, &inputs.2) {
                    give_way(0);
                }
                Figures::play(inputs, progress, &mut |_| {})
            });
        }
        if let Some(card) = tuned_card(model) {
            let inputs = (deck.clone(), card, all_questions(deck), self.room, setting);
            planner.want(NEIGHBOURS, inputs, |inputs, progress, _| {
                let (deck, card, questions, room, setting) = inputs;
                let work = || odds::neighbours(deck, *card, questions, *room, setting, progress);
                if !any_played(deck, questions, setting) {
                    return work();
                }
                give_way(1);
                leaving_a_core(|_| work(), |()| {})
            });
        }
    }
}

/// A question's chance as a number of games, how it was read, and what that leaves out.
fn in_words(model: &Model, index: usize) -> Option<Vec<String>> {
    let question = &model.deck().questions[index];
    let both = [FIGURES, PLAYED].map(|lane| model.slot(lane).fresh());
    let answer = leading(both, index, question)?.as_ref().ok()?;
    let (chance, games) = (
        report::Cell::chance(answer.figure),
        answer.figure.value * 100.0,
    );
    let mut lines = vec![
        format!(
            "{}: {chance}, or about {games:.0} games in 100.",
            question.label()
        ),
        format!("Read as: {}.", answer.reading),
    ];
    lines.extend(answer.notes.iter().map(|note| format!("Note: {note}.")));
    Some(lines)
}

/// Lets `tune` move each count by one.
fn loosen() -> Command {
    Command::edit("bounds for tune", |edit| {
        for (index, card) in edit.deck.main() {
            let count = card.entry.count();
            let least = count.saturating_sub(1);
            let most = count + edit.deck.room_for(card).map_or(1, |room| room.min(1));
            edit.set_field(index, "min", Some(i64::from(least).into()));
            edit.set_field(index, "max", Some(i64::from(most).into()));
        }
    })
}

impl Component for OddsPane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        let (deck, setting) = (model.deck().clone(), model.setting());
        let asked = deck.questions.clone();
        let inputs = (deck.clone(), asked.clone(), setting, self.in_hand(model));
        planner.want(FIGURES, inputs, Figures::work_out);
        match self.page {
            Page::Questions => self.plan_questions(model, planner),
            Page::HowMany => {
                if let (Some(range), Some(question)) = (&self.range, self.question(model)) {
                    range.plan(model, planner, question, self.target(), self.row(model));
                }
            }
            Page::Compare => {
                let inputs = (
                    all_questions(&deck),
                    [deck, self.rival(model).clone()],
                    setting.following_play(),
                );
                planner.want(
                    COMPARISON,
                    inputs,
                    |(asked, [a, b], setting), progress, _| {
                        let rows = odds::compare([a, b], asked, setting, progress)?;
                        let report = report::odds::comparison([a, b], setting, &rows);
                        Ok(Reported::new(rows, report))
                    },
                );
            }
            Page::Tune => planner.want(
                TUNING,
                (deck, asked, setting.following_play()),
                |inputs, progress, _| {
                    let (deck, _, setting) = inputs;
                    let tuning = odds::tune(deck, setting, progress)?;
                    let report = report::odds::tuning(deck, setting, &tuning);
                    Ok(Reported::new(tuning, report))
                },
            ),
            Page::Hands => planner.want(PRIZED, (deck, setting), |(deck, setting), progress, _| {
                let prized = odds::prized(deck, setting, progress)?;
                let report = report::odds::prized(deck, setting, &prized);
                Ok(Reported::new(prized, report))
            }),
            Page::Calculator => self.calculator.plan(planner, setting),
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        match motion.around(self.page as usize, Page::ALL.len()) {
            Some(page) => self.show(model, Page::ALL[page]),
            None if self.page == Page::Questions => {
                let (lines, now) = (Line::all(model.deck()), self.line(model));
                let row = lines.iter().position(|&line| Some(line) == now);
                self.line = lines
                    .get(motion.from(row.unwrap_or(0), lines.len()))
                    .copied();
            }
            None => self.row = motion.from(self.row, self.rows(model)),
        }
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        let step = |now: u32| now.saturating_add_signed(by);
        match (self.page, self.line(model)) {
            (Page::Questions, Some(Line::Opening)) => {
                return knobs::step(&model.deck().rules, hand_rule(model), by.into());
            }
            (Page::Questions, Some(Line::InHand)) => {
                self.in_hand = Some(step(self.in_hand(model)).min(MAX_CARDS))
            }
            (Page::HowMany, _) => self.target = Some(step(self.target()).clamp(1, 100)),
            (Page::Calculator, _) => self
                .calculator
                .set(self.row, step(self.calculator.get(self.row))),
            _ => return Command::Turn(step(model.turn)),
        }
        Command::None
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        let Action::Odds(action) = action else {
            return Command::None;
        };
        match action {
            OddsAction::Add => return self.edit_question(model.deck().questions.len()),
            OddsAction::Build => {
                self.start_on(model.deck().questions.len());
                return Command::BuildQuestion;
            }
            OddsAction::HowMany => match self.question(model) {
                Some(question) => return self.choose_total(model, &question),
                None => self.show(model, Page::HowMany),
            },
            OddsAction::Compare => return Command::ChooseDeck(Role::Compare),
            OddsAction::Tune => self.toggle(model, Page::Tune),
            OddsAction::Hands => self.toggle(model, Page::Hands),
            OddsAction::Calculator => self.toggle(model, Page::Calculator),
            OddsAction::Grow if self.room == Room::Swap => self.room = Room::Grow,
            OddsAction::Grow => self.room = Room::Swap,
            OddsAction::Reset if self.page == Page::Calculator => self.calculator.reset(),
            OddsAction::Reset => {
                self.in_hand = None;
                return Command::Turn(model.deck().game.starter.turn.unwrap_or(1));
            }
            OddsAction::Choose => return self.choose(model).unwrap_or_default(),
            OddsAction::Remove => {
                let (Page::Questions, Some(Line::Question(index))) = (self.page, self.line(model))
                else {
                    return Command::say("Select a question to remove it.");
                };
                let undo = model.key(Action::Undo);
                let said = Command::say(format!("Removed the question. {undo} brings it back."));
                let change =
                    Change::new("remove a question", move |edit| edit.remove_question(index));
                return Command::Edit(change.then(said));
            }
        }
        Command::None
    }

    fn back(&mut self, _: &Model) -> Option<Command> {
        (std::mem::take(&mut self.page) != Page::Questions).then_some(Command::None)
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn offers(&self, model: &Model) -> Vec<Action> {
        use Action::{Copy, LaterTurn, More, Mulligan, Odds, OtherSeat, Pin, Starter, Undo};
        use OddsAction::{Add, Build, Choose, Compare, Grow, Hands, HowMany, Reset};
        let (rules, next) = (&model.deck().rules, Motion::Right.into());
        let mut offers = match self.page {
            Page::Questions => vec![
                Odds(Hands),
                Odds(Build),
                Odds(Choose),
                More,
                Odds(Add),
                next,
                Mulligan,
                OtherSeat,
                Odds(HowMany),
                Pin,
                Odds(Grow),
            ],
            Page::HowMany => vec![Odds(HowMany), More, LaterTurn, next, Mulligan],
            Page::Compare => vec![Odds(Compare), Pin, LaterTurn, next],
            Page::Tune => vec![Undo, next],
            Page::Hands => vec![Mulligan, Starter, next],
            Page::Calculator => vec![More, Odds(Choose), Odds(Reset), Copy, next],
        };

        offers.retain(|&action| action != Odds(Hands) || rules.prizes > 0);
        offers.push(Copy);
        offers
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        (action == Action::More).then(|| match (self.page, self.line(model)) {
            (Page::Questions, Some(Line::Opening)) => "hand size",
            (Page::Questions, Some(Line::InHand)) => "in hand",
            (Page::Calculator, _) => "value",
            (Page::HowMany, _) => "target",
            _ => model.deck().rules.turn_word(),
        })
    }

    fn explain(&self, model: &Model) -> Option<Meaning> {
        Some(match (self.page, self.line(model)) {
            (Page::Questions, Some(Line::Question(index))) => Meaning {
                now: in_words(model, index).unwrap_or_default(),
                ..meanings::QUESTION
            },
            (Page::Questions | Page::Calculator, _) => meanings::KEY_CARDS,
            (Page::HowMany, _) => meanings::HOW_MANY,
            (Page::Compare, _) => meanings::COMPARE,
            (Page::Tune, _) => meanings::TUNE,
            (Page::Hands, _) => meanings::HANDS,
        })
    }

    fn report(&self, model: &Model) -> Option<Report> {
        let (deck, setting) = (model.deck(), model.setting());
        match self.page {
            Page::Questions => {
                let figures = model.slot(FIGURES).fresh()?;
                let played = model.slot(PLAYED);
                let both = [
                    Some(figures),
                    played.fresh().filter(|_| played.is_finished()),
                ];
                let (mut answered, mut beside) = (Vec::new(), Vec::new());
                for (index, question) in deck.questions.iter().enumerate() {
                    if let Some(Ok(answer)) = leading(both, index, question) {
                        answered.push((question, answer));
                        let unplayed = figures.answer(index, question).filter(|_| answer.is_played);
                        beside.push(unplayed.and_then(|answer| answer.clone().ok()));
                    }
                }
                let keys = self.consistency(figures);
                let keys = keys.map(|keys| report::odds::consistency(Some(deck), &setting, &keys));
                let answers = (!answered.is_empty())
                    .then(|| report::odds::answers(deck, &setting, &answered, &beside));
                keys.into_iter().chain(answers).reduce(Report::followed_by)
            }
            Page::HowMany => model.slot(CHART).report(),
            Page::Compare => model.slot(COMPARISON).report(),
            Page::Tune => model.slot(TUNING).report(),
            Page::Calculator => model.slot(CALCULATED).report(),
            Page::Hands => {
                let prized = model.slot(PRIZED).report();
                let mut report = prized.filter(|_| deck.rules.prizes > 0).unwrap_or_default();
                let mulligans = model.slot(FIGURES).fresh()?.mulligans.as_ref()?;
                report::odds::add_mulligans(&mut report, mulligans);
                Some(report)
            }
        }
    }

    fn topic(&self, model: &Model) -> Option<Topic> {
        Some(match self.line(model) {
            Some(Line::Question(index)) => Topic::Question(index),
            _ => Topic::Deck,
        })
    }
}
