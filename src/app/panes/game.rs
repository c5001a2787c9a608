//! The Game pane: which game is watched, at which moment, and the values turned in place.

use std::time::Duration;

use super::replay::Staged;
use super::split::{self, match_of};
use crate::app::App;
use crate::app::action::{Action, GameAction, Motion, Playback};
use crate::app::dialogs::{self, Field, Form, Item, Picker, Words, rules};
use crate::app::jobs::Planner;
use crate::app::results::lanes;
use crate::app::snapshot::Snapshot;
use crate::deck::Seat;
use crate::game::solitaire;
use crate::game::view::Moment;
use crate::lab::duel::{self, Bot};
use crate::report::{self, Report};
use crate::stats::{MAX_SEED, below, stream};

/// Steps a second.
const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

#[derive(Debug)]
pub struct GamePane {
    /// The seed of the watched game and of every sampled figure.
    pub seed: u64,
    pub moment: Moment,
    pub autoplay: bool,
    pub bots: [Bot; 2],
    /// A game from behind some figure, in place of the open match.
    pub staged: Option<Staged>,
    speed: usize,
    knob: usize,
}

impl GamePane {
    pub const START: Moment = Moment::EndOfTurn(0);

    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            moment: Self::START,
            autoplay: false,
            bots: [Bot::default(); 2],
            staged: None,
            speed: 2,
            knob: 0,
        }
    }

    pub fn rewind(&mut self) {
        (self.moment, self.autoplay, self.staged) = (Self::START, false, None);
    }
}

/// A value that `+` and `-` change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    /// A rule, what it is called here, and its step.
    Rule(&'static str, &'static str, f64),
    Speed,
}

pub const RULE_KNOBS: [Knob; 5] = [
    Knob::Rule("ratio", "ratio", 0.5),
    Knob::Rule("card_value", "card value", 0.25),
    Knob::Rule("mana_value", "mana value", 0.25),
    Knob::Rule("health", "health", 5.0),
    Knob::Rule("draw", "draws", 1.0),
];

impl Knob {
    pub fn label(self) -> &'static str {
        match self {
            Self::Rule(_, label, _) => label,
            Self::Speed => "speed",
        }
    }

    pub fn value(self, app: &App) -> String {
        match self {
            Self::Rule("ratio", ..) if !app.deck().rules.priced_by_ratio() => "off".into(),
            Self::Rule(name, ..) => rules::value_of(&app.deck().rules, name)
                .parse()
                .map(|value: f64| ((value * 100.0).round() / 100.0).to_string())
                .unwrap_or_default(),
            Self::Speed => format!("{}/s", SPEEDS[app.panes.game.speed]),
        }
    }

    pub fn turn(self, app: &mut App, by: i32) {
        match self {
            Self::Rule(name, _, step) => rules::step(app, name, step * f64::from(by)),
            Self::Speed => {
                app.panes.game.speed = app
                    .panes
                    .game
                    .speed
                    .saturating_add_signed(by as isize)
                    .min(SPEEDS.len() - 1)
            }
        }
    }
}

pub fn knobs(app: &App) -> Vec<Knob> {
    let rules = RULE_KNOBS
        .into_iter()
        .filter(|_| app.opponent().is_some() && app.panes.game.staged.is_none());
    rules.chain([Knob::Speed]).collect()
}

pub fn selected_knob(app: &App) -> Knob {
    knobs(app)
        .get(app.panes.game.knob)
        .copied()
        .unwrap_or(Knob::Speed)
}

/// The deck of a solitaire game, or both decks of a duel.
pub fn decks(app: &App) -> Vec<&Snapshot> {
    match &app.panes.game.staged {
        Some(staged) => staged.decks.iter().collect(),
        None => std::iter::once(app.deck()).chain(app.opponent()).collect(),
    }
}

/// The index of the watched game in its run. Deck A goes first in the even ones.
pub fn index(app: &App) -> u64 {
    app.panes
        .game
        .staged
        .as_ref()
        .map_or(u64::from(app.seat == Seat::Second), |staged| staged.index)
}

pub fn plan(app: &App, planner: &mut Planner) {
    let pane = &app.panes.game;
    let decks: Vec<Snapshot> = decks(app).into_iter().cloned().collect();
    let bots = pane.staged.as_ref().map_or(pane.bots, |staged| staged.bots);
    let inputs = (decks, bots, app.seat, (pane.seed, index(app)), pane.moment);
    planner.want(
        lanes::game(),
        inputs,
        |(decks, bots, seat, (seed, index), moment), _, _| match &decks[..] {
            [a, b] => Ok(duel::watch(
                &match_of(&[a.clone(), b.clone()], *bots)?,
                *seed,
                *index,
                *moment,
            )),
            _ => solitaire::watch(&decks[0], *seat, *seed, 0, *moment),
        },
    );
    split::plan(app, planner);
}

pub fn go(app: &mut App, motion: Motion) {
    let (knob, count) = (app.panes.game.knob, knobs(app).len());
    app.panes.game.knob = motion
        .around(knob, count)
        .unwrap_or_else(|| motion.from(knob, count));
}

pub fn play(app: &mut App, playback: Playback) {
    let log = app
        .results
        .game
        .latest()
        .map_or(&[][..], |watched| &watched.log);
    let pane = &mut app.panes.game;
    // Keys can outrun the job, so the step is worked out from the moment and not from the table shown.
    let step = match pane.moment {
        Moment::Step(step) => step.min(log.len().saturating_sub(1)),
        Moment::EndOfTurn(turn) => log.iter().rposition(|step| step.turn <= turn).unwrap_or(0),
    };
    let (turn, is_over) = (
        log.get(step).map_or(0, |step| step.turn),
        step + 1 >= log.len(),
    );
    pane.autoplay &= matches!(playback, Playback::Autoplay | Playback::NewSeed);
    match playback {
        Playback::NextTurn | Playback::NextStep if is_over && !log.is_empty() => {
            app.say(format!(
                "The game is over. {} deals a new one.",
                app.key(Playback::NewSeed)
            ));
        }
        Playback::NextTurn => {
            let turn_after = if let Moment::EndOfTurn(turn) = pane.moment {
                turn + 1
            } else {
                0
            };
            pane.moment = Moment::EndOfTurn(log.get(step + 1).map_or(turn_after, |next| next.turn));
        }
        Playback::PreviousTurn => pane.moment = Moment::EndOfTurn(turn.saturating_sub(1)),
        Playback::NextStep => pane.moment = Moment::Step(step + 1),
        Playback::PreviousStep => pane.moment = Moment::Step(step.saturating_sub(1)),
        Playback::Autoplay => {
            pane.autoplay = !pane.autoplay;
            pane.moment = Moment::Step(if is_over && pane.autoplay { 0 } else { step });
        }
        Playback::NewSeed => {
            let seed = below(&mut stream(pane.seed, 0, u64::MAX), 100_000) as u64;
            deal(app, seed);
        }
    }
}

fn deal(app: &mut App, seed: u64) {
    let pane = &mut app.panes.game;
    (pane.seed, pane.moment, pane.staged) = (seed, GamePane::START, None);
}

/// The time to autoplay's next step, unless it is off or the last step is still being worked out.
pub fn beat(app: &App) -> Option<Duration> {
    let is_ready =
        app.results.game.fresh().is_some() && app.view == crate::app::action::View::Table;
    (app.panes.game.autoplay && is_ready)
        .then(|| Duration::from_secs_f64(1.0 / SPEEDS[app.panes.game.speed]))
}

pub fn tick(app: &mut App) {
    if let Some(watched) = app.results.game.fresh().filter(|_| app.panes.game.autoplay) {
        app.panes.game.moment = Moment::Step(watched.shown + 1);
        app.panes.game.autoplay = watched.shown + 2 < watched.log.len();
    }
}

pub fn act(app: &mut App, action: GameAction) {
    match (action, selected_knob(app)) {
        (GameAction::TypeValue, Knob::Rule(name, ..)) => rules::type_value(app, name),
        (GameAction::TypeValue, Knob::Speed) => play(app, Playback::Autoplay),
        (GameAction::Restart, _) => app.panes.game.moment = Moment::Step(0),
        (GameAction::TypeSeed, _) => {
            let field = Field::new("seed", app.panes.game.seed.to_string())
                .words(Words::Number)
                .hint("The same seed deals the same game, here and in `decklab play`");
            dialogs::open_form(
                app,
                Form::new("Seed", vec![field], |app, form| {
                    form.number("seed", 0..=MAX_SEED)
                        .map(|seed| deal(app, seed))
                }),
            );
        }
    }
}

pub fn choose_bots(app: &mut App) {
    fn picker(title: String, now: Bot, chosen: fn(&mut App, Bot)) -> Picker {
        let items =
            Bot::ALL.map(|bot| Item::new(bot.name(), bot.about(), move |app| chosen(app, bot)));
        Picker::new(title, items.into()).starting_at(Bot::ALL.iter().position(|&bot| bot == now))
    }
    let first = picker(
        format!("The bot that plays {}", app.deck().name),
        app.panes.game.bots[0],
        |app, bot| {
            app.panes.game.bots[0] = bot;
            let title = format!(
                "The bot that plays {}",
                app.opponent().map_or("the opponent", |deck| &deck.name)
            );
            dialogs::pick(
                app,
                picker(title, app.panes.game.bots[1], |app, bot| {
                    app.panes.game.bots[1] = bot
                }),
            );
        },
    );
    dialogs::pick(app, first);
}

/// The win split, and the game as far as it is shown.
pub fn report(app: &App) -> Option<Report> {
    let (watched, pane) = (app.results.game.fresh()?, &app.panes.game);
    let [a, b] = match decks(app)[..] {
        [a, b] => [a.clone(), b.clone()],
        _ => {
            return Some(report::play::solitaire(
                app.deck(),
                app.seat,
                pane.seed,
                0,
                watched,
            ));
        }
    };
    let duel = match_of(
        &[a.clone(), b.clone()],
        pane.staged.as_ref().map_or(pane.bots, |staged| staged.bots),
    )
    .ok()?;
    let split = app
        .results
        .split
        .report()
        .filter(|_| pane.staged.is_none())
        .cloned();
    split
        .into_iter()
        .chain([report::play::duel(
            [&a, &b],
            &duel,
            pane.seed,
            index(app),
            watched,
        )])
        .reduce(Report::followed_by)
}

pub fn offers(app: &App) -> Vec<Action> {
    let mut offers: Vec<Action> = [Playback::NextTurn, Playback::NextStep, Playback::Autoplay]
        .map(Into::into)
        .into();
    offers.extend([Action::More, Playback::NewSeed.into()]);
    offers.extend(app.deck().rules.combat.then_some(Action::Opponent));
    offers.extend(app.opponent().map(|_| Action::Bots));
    offers.extend([GameAction::TypeSeed.into(), Action::Rules, Action::Zoom]);
    offers
}
