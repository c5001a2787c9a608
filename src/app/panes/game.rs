//! The Game pane: which game is watched, at which moment, and the values turned in place.

use std::time::Duration;

use crate::app::action::{Action, GameAction, Motion, Pane, Playback, View};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::knobs::{KNOBS, Knob};
use crate::app::common::meanings;
use crate::app::common::split::{self, Pairing, SPLIT};
use crate::app::jobs::{Lane, Planner};
use crate::app::model::Topic;
use crate::app::model::{Model, Replay};
use crate::app::widgets::{Field, Form, Words};
use crate::game::solitaire::USUAL_TURNS;
use crate::game::view::{Moment, Watched};
use crate::lab::duel::{self, USUAL_GAMES, Wanted};
use crate::lab::odds;
use crate::report::{self, Report};
use crate::stats::{MAX_SEED, below, stream};

pub const GAME: Lane<Watched> = Lane::quick("game");
/// The index of the game that was searched for, if there is one.
pub const FOUND: Lane<Option<u64>> = Lane::quick("replay");

const THE_DEAL: Moment = Moment::EndOfTurn(0);
/// Steps a second.
const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub struct GamePane {
    moment: Moment,
    pub autoplay: bool,
    /// A game that is being looked for; its index is not yet known.
    pub search: Option<(Box<Replay>, Wanted)>,
    speed: usize,
    /// One of the knobs, or after them the speed.
    row: usize,
}

impl Default for GamePane {
    fn default() -> Self {
        Self {
            moment: THE_DEAL,
            autoplay: false,
            search: None,
            speed: 2,
            row: 0,
        }
    }
}

/// The rules that can be turned here.
pub fn knobs(model: &Model) -> &'static [Knob] {
    let is_open_match = model.opponent().is_some() && model.replay.is_none();
    if is_open_match { &KNOBS } else { &[] }
}

impl GamePane {
    pub fn row(&self, model: &Model) -> usize {
        self.row.min(knobs(model).len())
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// The search runs in whichever view asked for it.
    pub fn plan_search(&self, model: &Model, planner: &mut Planner) {
        let Some((replay, wanted)) = &self.search else {
            return;
        };
        let pairing = Pairing::new(model, replay.decks.clone(), replay.bots);
        planner.want(
            FOUND,
            (pairing, *wanted),
            |(pairing, wanted), progress, _| {
                let duel = pairing.duel()?;
                let games = duel.affordable_games(USUAL_GAMES);
                let found = duel::find_games(&duel, pairing.seed, games, &[*wanted], progress)?;
                Ok(found.into_iter().flatten().next().map(|game| game.index))
            },
        );
    }

    pub fn play(&mut self, model: &Model, playback: Playback) -> Command {
        let log = model.slot(GAME).latest().map_or(&[][..], |game| &game.log);
        // Keys can outrun the job, so the step is worked out from the moment and not from the table shown.
        let step = match self.moment {
            Moment::Step(step) => step.min(log.len().saturating_sub(1)),
            Moment::EndOfTurn(turn) => log.iter().rposition(|step| step.turn <= turn).unwrap_or(0),
        };
        let turn = log.get(step).map_or(0, |step| step.turn);
        let is_over = step + 1 >= log.len();
        self.autoplay &= matches!(playback, Playback::Autoplay | Playback::NewSeed);
        self.moment = match playback {
            Playback::NextTurn | Playback::NextStep if is_over && !log.is_empty() => {
                let key = model.key(Playback::NewSeed);
                return Command::say(format!("The game is over. {key} deals a new one."));
            }
            Playback::NextTurn => match (log.get(step + 1), self.moment) {
                (Some(next), _) => Moment::EndOfTurn(next.turn),
                (None, Moment::EndOfTurn(turn)) => Moment::EndOfTurn(turn + 1),
                (None, Moment::Step(_)) => THE_DEAL,
            },
            Playback::PreviousTurn => Moment::EndOfTurn(turn.saturating_sub(1)),
            Playback::NextStep => Moment::Step(step + 1),
            Playback::PreviousStep => Moment::Step(step.saturating_sub(1)),
            Playback::Autoplay => {
                self.autoplay = !self.autoplay;
                Moment::Step(if is_over && self.autoplay { 0 } else { step })
            }
            Playback::NewSeed => {
                return deal(below(&mut stream(model.seed, 0, u64::MAX), 100_000) as u64);
            }
        };
        Command::None
    }

    /// The time to autoplay's next step, unless it is off or the last step is still being worked out.
    pub fn beat(&self, model: &Model) -> Option<Duration> {
        let is_ready = model.slot(GAME).fresh().is_some() && model.view == View::Table;
        (self.autoplay && is_ready).then(|| Duration::from_secs_f64(1.0 / self.speed()))
    }

    pub fn tick(&mut self, model: &Model) {
        if let Some(watched) = model.slot(GAME).fresh().filter(|_| self.autoplay) {
            self.moment = Moment::Step(watched.shown + 1);
            self.autoplay = watched.shown + 2 < watched.log.len();
        }
    }
}

fn deal(seed: u64) -> Command {
    let rewind = Command::set(|pane: &mut GamePane| pane.moment = THE_DEAL);
    rewind.and(Command::Seed(seed)).and(Command::Replay(None))
}

impl Component for GamePane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        split::plan(model, planner);
        if let Some(game) = Pairing::watched(model) {
            planner.want(
                GAME,
                (game, self.moment),
                |((pairing, index), moment), _, _| {
                    Ok(duel::watch(&pairing.duel()?, pairing.seed, *index, *moment))
                },
            );
        } else {
            let question = match model.topic {
                Topic::Question(question) => model.deck().questions.get(question),
                _ => None,
            };
            let setting = model.setting();
            // A question with a mistake is the Odds pane's to report.
            let question = question.filter(|asked| setting.check(model.deck(), &asked.ask).is_ok());
            let inputs = (
                model.deck().clone(),
                setting,
                question.cloned(),
                self.moment,
            );
            planner.want(
                GAME,
                inputs,
                |(deck, setting, question, moment), progress, _| {
                    odds::watch(
                        deck,
                        setting,
                        question.as_ref(),
                        0,
                        *moment,
                        USUAL_TURNS,
                        progress,
                    )
                },
            );
        }
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        let (row, rows) = (self.row(model), knobs(model).len() + 1);
        self.row = motion.around(row, rows).unwrap_or(motion.from(row, rows));
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        if let Some(knob) = knobs(model).get(self.row) {
            return knob.turn(&model.deck().rules, by);
        }
        self.speed = Motion::by(by).from(self.speed, SPEEDS.len());
        Command::None
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        match (action, knobs(model).get(self.row)) {
            (Action::Game(GameAction::TypeValue), Some(knob)) => Command::EditRule(knob.rule),
            (Action::Game(GameAction::TypeValue), None) => self.play(model, Playback::Autoplay),
            (Action::Game(GameAction::Restart), _) => {
                Command::set(|pane: &mut Self| pane.moment = Moment::Step(0))
            }
            (Action::Game(GameAction::TypeSeed), _) => {
                let field = Field::new("seed", model.seed.to_string())
                    .words(Words::Number)
                    .hint("The same seed deals the same game, here and in `decklab play`");
                Command::open(Form::new("Seed", vec![field], |_, form| {
                    form.number("seed", 0..=MAX_SEED).map(deal)
                }))
            }
            _ => Command::None,
        }
    }

    fn back(&mut self, model: &Model) -> Option<Command> {
        let from = model.replay.as_ref()?.from;
        self.reset();
        Some(Command::Replay(None).and(Command::Focus(from)))
    }

    /// Shows the game that was searched for, once it is found.
    fn sync(&mut self, model: &Model) -> Command {
        let slot = model.slot(FOUND);
        let Some((mut replay, _)) = self.search.take_if(|_| slot.is_finished()) else {
            return Command::None;
        };
        match (slot.latest(), slot.problem()) {
            (Some(&Some(index)), _) => {
                (replay.index, self.moment) = (index, THE_DEAL);
                Command::Replay(Some(replay)).and(Command::Focus(Pane::Game))
            }
            (_, Some(problem)) => Command::Fail(problem.clone()),
            _ => Command::say(format!(
                "No game of the run is one of these: {}.",
                replay.label
            )),
        }
    }

    fn reset(&mut self) {
        (self.moment, self.autoplay, self.search) = (THE_DEAL, false, None);
    }

    fn offers(&self, model: &Model) -> Vec<Action> {
        use Playback::{Autoplay, NewSeed, NextStep, NextTurn};
        let mut offers = [NextTurn, NextStep, Autoplay].map(Action::Play).to_vec();
        offers.extend([Action::More, NewSeed.into()]);
        offers.extend(model.deck().rules.combat.then_some(Action::Opponent));
        offers.extend(model.opponent().map(|_| Action::Bots));
        offers.extend([GameAction::TypeSeed.into(), Action::Rules, Action::Zoom]);
        offers
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        let knob = knobs(model).get(self.row);
        (action == Action::More).then(|| knob.map_or("speed", |knob| knob.label))
    }

    fn explain(&self, _: &Model) -> Option<Meaning> {
        Some(meanings::GAME)
    }

    /// The win split, and the game as far as it is shown.
    fn report(&self, model: &Model) -> Option<Report> {
        let (watched, seed) = (model.slot(GAME).fresh()?, model.seed);
        let Some((pairing, index)) = Pairing::watched(model) else {
            return Some(report::play::solitaire(
                model.deck(),
                model.seat,
                seed,
                0,
                watched,
            ));
        };
        let duel = pairing.duel().ok()?;
        let game = report::play::duel(pairing.decks(), &duel, seed, index, watched);
        Some(match model.slot(SPLIT).report() {
            Some(split) if model.replay.is_none() => split.followed_by(game),
            _ => game,
        })
    }
}
