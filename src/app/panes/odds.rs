//! The Odds pane: the consistency figures and the deck's questions.

use super::{deck, odds_pages};
use crate::app::App;
use crate::app::action::{Action, Motion, OddsAction};
use crate::app::dialogs::{self, questions, rules};
use crate::app::jobs::{Planner, leaving_a_core};
use crate::app::message::Role;
use crate::app::results::lanes;
use crate::app::snapshot::Snapshot;
use crate::deck::{MAX_CARDS, SavedQuestion, Zone};
use crate::lab::odds::{self, Answer, Consistency, Method, Mulligans, Room, Setting};
use crate::report::{self, Report};
use crate::stats::Progress;
use crate::syntax::Problem;
use crate::syntax::question::MAX_TURNS;

/// Played games are slow beside exact answers, and a margin of 0.7 points is enough to see an effect.
const PLAYED_GAMES: u64 = 20_000;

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

#[derive(Debug, Default)]
pub struct OddsPane {
    pub page: Page,
    /// Until a row is chosen, the first question is.
    pub line: Option<Line>,
    /// The cards now held, once the user has said.
    pub in_hand: Option<u32>,
    pub room: Room,
    pub pages: odds_pages::Pages,
}

#[derive(Clone, Debug)]
pub struct Figures {
    /// `None` without key cards.
    pub consistency: Option<Consistency>,
    pub answers: Vec<(SavedQuestion, Result<Answer, Problem>)>,
    pub mulligans: Option<Mulligans>,
}

impl Figures {
    /// Found by what is asked, since the answers may be from before a question was added.
    pub fn answer(
        &self,
        index: usize,
        question: &SavedQuestion,
    ) -> Option<&Result<Answer, Problem>> {
        let is_it = |(asked, _): &&(SavedQuestion, _)| {
            asked.ask == question.ask && asked.seat == question.seat
        };
        self.answers
            .get(index)
            .filter(is_it)
            .or_else(|| self.answers.iter().find(is_it))
            .map(|(_, answer)| answer)
    }
}

pub fn setting(app: &App) -> Setting {
    Setting {
        turn: app.turn,
        seat: app.seat,
        seed: app.panes.game.seed,
        ..Setting::default()
    }
}

pub fn has_keys(deck: &crate::deck::Deck) -> bool {
    deck.main().any(|(_, card)| card.has_tag("key"))
}

pub fn lines(app: &App) -> Vec<Line> {
    let keys = [Line::Opening, Line::Seen, Line::InHand]
        .into_iter()
        .filter(|_| has_keys(app.deck()));
    keys.chain((0..app.deck().questions.len()).map(Line::Question))
        .collect()
}

pub fn selected(app: &App) -> Option<Line> {
    let lines = lines(app);
    let wanted = app.panes.odds.line.unwrap_or(Line::Question(0));
    let fallback = if app.deck().questions.is_empty() {
        lines.get(1)
    } else {
        lines.last()
    };
    lines
        .iter()
        .find(|&&line| line == wanted)
        .or(fallback)
        .copied()
}

/// The deck's questions, and after them the key card's if there are any.
pub fn all_questions(app: &App) -> Vec<SavedQuestion> {
    let named = |name: &str, ask: &str| SavedQuestion {
        name: Some(name.into()),
        ..SavedQuestion::new(ask)
    };
    let keys = [
        named("Key card in opener", "key in opener"),
        named("Key card", "key"),
    ]
    .into_iter()
    .filter(|_| has_keys(app.deck()));
    app.deck().questions.iter().cloned().chain(keys).collect()
}

/// A row's place in [`all_questions`].
pub fn place(app: &App, line: Line) -> usize {
    match line {
        Line::Question(index) => index,
        Line::Opening => app.deck().questions.len(),
        Line::Seen | Line::InHand => app.deck().questions.len() + 1,
    }
}

pub fn selected_question(app: &App) -> Option<SavedQuestion> {
    all_questions(app)
        .into_iter()
        .nth(place(app, selected(app)?))
}

pub fn in_hand(app: &App) -> u32 {
    app.panes
        .odds
        .in_hand
        .unwrap_or(app.deck().rules.opening_hand(app.seat))
}

type Inputs = (Snapshot, Vec<SavedQuestion>, Setting, u32);

fn figures(
    (deck, questions, setting, in_hand): &Inputs,
    progress: &Progress,
    _: &mut dyn FnMut(&Figures),
) -> Result<Figures, Problem> {
    let answers = questions
        .iter()
        .cloned()
        .zip(odds::answer_all(deck, questions, setting, progress)?)
        .collect();
    let consistency = has_keys(deck)
        .then(|| odds::consistency(deck, setting, Some(*in_hand), progress))
        .transpose()?;
    Ok(Figures {
        answers,
        consistency,
        mulligans: odds::mulligans(deck, setting, progress).ok(),
    })
}

pub fn plan(app: &App, planner: &mut Planner) {
    let (deck, setting) = (app.deck(), setting(app));
    let inputs = |deck: &Snapshot, setting: Setting| {
        (
            deck.clone(),
            app.deck().questions.clone(),
            setting,
            in_hand(app),
        )
    };
    planner.want(lanes::figures(), inputs(deck, setting), figures);
    if app.panes.odds.page != Page::Questions {
        return odds_pages::plan(app, planner);
    }
    if let Some(baseline) = super::baseline_to_work_out(app, planner, lanes::figures_before()) {
        planner.want(lanes::figures_before(), inputs(baseline, setting), figures);
    }
    if is_played_too(app) {
        let setting = Setting {
            method: Method::Played,
            games: Some(PLAYED_GAMES),
            ..setting
        };
        let inputs = (deck.clone(), deck.questions.clone(), setting);
        planner.want(
            lanes::played(),
            inputs,
            |(deck, questions, setting), progress, _| {
                // Each edit starts these games, and the next edit often comes while they run.
                let figures = leaving_a_core(|| odds::figures(deck, questions, setting, progress))?;
                Ok(questions.iter().cloned().zip(figures).collect())
            },
        );
    }
    if let Some(card) = tuned_card(app) {
        let inputs = (
            deck.clone(),
            card,
            all_questions(app),
            app.panes.odds.room,
            setting,
        );
        planner.want(
            lanes::neighbours(),
            inputs,
            |(deck, card, questions, room, setting), progress, _| {
                odds::neighbours(deck, *card, questions, *room, setting, progress)
            },
        );
    }
}

/// Whether playing the cards can give another answer than drawing them.
pub fn is_played_too(app: &App) -> bool {
    let deck = app.deck();
    let changes_mana = || {
        deck.main().any(|(_, card)| {
            card.entry.tapped == Some(true) || (!card.is_land() && !card.makes.is_empty())
        })
    };
    odds::has_draw_effects(deck)
        || (deck
            .questions
            .iter()
            .any(|question| question.ask.to_lowercase().contains("pay("))
            && changes_mana())
}

/// The selected card, if one more or one fewer of it would change any odds.
pub fn tuned_card(app: &App) -> Option<usize> {
    deck::selected(app)
        .filter(|&card| app.deck().cards[card].zone == Zone::Main && selected(app).is_some())
}

pub fn show(app: &mut App, page: Page) {
    app.panes.odds.page = page;
    odds_pages::enter(app);
}

pub fn go(app: &mut App, motion: Motion) {
    let (page, lines) = (app.panes.odds.page, lines(app));
    match motion.around(page as usize, Page::ALL.len()) {
        Some(page) => show(app, Page::ALL[page]),
        None if page != Page::Questions => odds_pages::go(app, motion),
        None => {
            let row = lines
                .iter()
                .position(|&line| Some(line) == selected(app))
                .unwrap_or(0);
            app.panes.odds.line = lines.get(motion.from(row, lines.len())).copied();
        }
    }
}

pub fn shift_turn(app: &mut App, by: i32) {
    app.turn = app.turn.saturating_add_signed(by).min(MAX_TURNS);
}

/// The rule that gives the opening hand in the seat shown.
fn hand_rule(app: &App) -> &'static str {
    if app.seat == crate::deck::Seat::Second && app.deck().rules.hand_second.is_some() {
        "hand_second"
    } else {
        "hand"
    }
}

pub fn adjust(app: &mut App, by: i32) {
    match selected(app) {
        _ if app.panes.odds.page != Page::Questions => odds_pages::adjust(app, by),
        Some(Line::Opening) => rules::step(app, hand_rule(app), by.into()),
        Some(Line::InHand) => {
            app.panes.odds.in_hand = Some(in_hand(app).saturating_add_signed(by).min(MAX_CARDS))
        }
        _ => shift_turn(app, by),
    }
}

pub fn adjusts(app: &App) -> &'static str {
    match (app.panes.odds.page, selected(app)) {
        (Page::Questions, Some(Line::Opening)) => "hand size",
        (Page::Questions, Some(Line::InHand)) => "in hand",
        (Page::Calculator, _) => "value",
        (Page::HowMany, _) => "target",
        _ => app.deck().rules.turn_word(),
    }
}

pub fn compare_with(app: &mut App, document: Option<usize>) {
    app.panes.odds.pages.rival = document;
    show(app, Page::Compare);
}

pub fn act(app: &mut App, action: OddsAction) {
    let page = app.panes.odds.page;
    let toggled = |wanted: Page| {
        if page == wanted {
            Page::Questions
        } else {
            wanted
        }
    };
    match (action, selected(app)) {
        (OddsAction::Add, _) => questions::edit(app, app.deck().questions.len()),
        (OddsAction::HowMany, _) => odds_pages::choose_total(app),
        (OddsAction::Compare, _) => dialogs::decks::choose(app, Role::Compare),
        (OddsAction::Tune, _) => show(app, toggled(Page::Tune)),
        (OddsAction::Hands, _) => show(app, toggled(Page::Hands)),
        (OddsAction::Calculator, _) => show(app, toggled(Page::Calculator)),
        (OddsAction::Grow, _) => {
            app.panes.odds.room = if app.panes.odds.room == Room::Swap {
                Room::Grow
            } else {
                Room::Swap
            }
        }
        (OddsAction::Reset, _) if page == Page::Calculator => {
            odds_pages::set_calculator(app, Default::default())
        }
        (OddsAction::Reset, _) => {
            (app.turn, app.panes.odds.in_hand) = (app.deck().game.starter.turn.unwrap_or(1), None)
        }
        (OddsAction::Choose, _) if page != Page::Questions => odds_pages::choose(app),
        (OddsAction::Choose, Some(Line::Question(index))) => questions::edit(app, index),
        (OddsAction::Choose, Some(Line::Opening)) => rules::type_value(app, hand_rule(app)),
        (OddsAction::Choose, Some(Line::Seen)) => {
            dialogs::ask_number(app, "turn", app.turn, MAX_TURNS, |app, turn| {
                app.turn = turn
            })
        }
        (OddsAction::Choose, Some(Line::InHand)) => dialogs::ask_number(
            app,
            "cards in hand",
            in_hand(app),
            MAX_CARDS,
            |app, cards| app.panes.odds.in_hand = Some(cards),
        ),
        (OddsAction::Choose, None) => questions::edit(app, 0),
        (OddsAction::Remove, Some(Line::Question(index))) if page == Page::Questions => {
            if app.edit("remove a question", |edit| edit.remove_question(index)) {
                app.say(format!(
                    "Removed the question. {} brings it back.",
                    app.key(Action::Undo)
                ));
            }
        }
        (OddsAction::Remove, _) => app.say("Select a question to remove it."),
    }
}

/// The consistency figures, whose score counts the cards in hand only once the user has given them.
pub fn consistency(app: &App, figures: &Figures) -> Option<Consistency> {
    figures.consistency.clone().map(|all| Consistency {
        in_hand: all.in_hand.filter(|_| app.panes.odds.in_hand.is_some()),
        ..all
    })
}

pub fn report(app: &App) -> Option<Report> {
    if app.panes.odds.page != Page::Questions {
        return odds_pages::report(app);
    }
    let (figures, setting) = (app.results.figures.fresh()?, setting(app));
    let answered: Vec<_> = figures
        .answers
        .iter()
        .filter_map(|(question, answer)| Some((question, answer.as_ref().ok()?)))
        .collect();
    let keys = consistency(app, figures)
        .map(|figures| report::odds::consistency(Some(app.deck()), &setting, &figures));
    let answers =
        (!answered.is_empty()).then(|| report::odds::answers(app.deck(), &setting, &answered));
    keys.into_iter().chain(answers).reduce(Report::followed_by)
}

pub fn offers(app: &App) -> Vec<Action> {
    let own: &[Action] = match app.panes.odds.page {
        Page::Questions => &[
            OddsAction::Add.into(),
            OddsAction::Choose.into(),
            Action::More,
            Motion::Right.into(),
            Action::Mulligan,
            Action::OtherSeat,
            OddsAction::HowMany.into(),
            Action::Pin,
            OddsAction::Grow.into(),
        ],
        Page::HowMany => &[
            OddsAction::HowMany.into(),
            Action::More,
            Action::LaterTurn,
            Motion::Right.into(),
            Action::Mulligan,
        ],
        Page::Compare => &[
            OddsAction::Compare.into(),
            Action::Pin,
            Action::LaterTurn,
            Motion::Right.into(),
        ],
        Page::Tune => &[Action::Undo, Motion::Right.into()],
        Page::Hands => &[Action::Mulligan, Action::Starter, Motion::Right.into()],
        Page::Calculator => &[
            Action::More,
            OddsAction::Choose.into(),
            OddsAction::Reset.into(),
            Action::Copy,
            Motion::Right.into(),
        ],
    };
    let has_prizes = app.deck().rules.prizes > 0 && app.panes.odds.page == Page::Questions;
    let applies = |action: &Action| *action != Action::Mulligan || questions::may_mulligan(app);
    let own = own.iter().copied().filter(applies);
    has_prizes
        .then_some(OddsAction::Hands.into())
        .into_iter()
        .chain(own)
        .chain([Action::Copy])
        .collect()
}
