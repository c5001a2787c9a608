//! The Game pane: which game is watched, at which moment, and the values turned in place.

mod chair;
mod shown;

use std::time::Duration;

use crate::app::action::{Action, GameAction, Motion, Pane, Playback, View};
use crate::app::command::{Command, Component, Meaning};
use crate::app::common::knobs::{KNOBS, Knob};
use crate::app::common::meanings;
use crate::app::common::split::{self, Pairing, SPLIT};
use crate::app::jobs::{Lane, Planner};
use crate::app::model::{Model, Replay};
use crate::app::widgets::{Field, Form, Words};
use crate::game::view::{Moment, Watched};
use crate::lab::duel::{self, USUAL_GAMES, Wanted};
use crate::report::Report;
use crate::stats::{MAX_SEED, below, stream};
pub use chair::Chair;
pub use shown::{COACH, GAME, REVIEW, decks, is_reviewed};

/// The index of the game that was searched for, if there is one.
pub const FOUND: Lane<Option<u64>> = Lane::quick("replay");

const THE_DEAL: Moment = Moment::EndOfTurn(0);
/// Steps a second.
const SPEEDS: [f64; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub struct GamePane {
    moment: Moment,
    pub chair: Chair,
    pub autoplay: bool,
    /// A game that is being looked for; its index is not yet known.
    pub search: Option<(Box<Replay>, Wanted)>,
    /// It has been reset, and has yet to see the model.
    is_fresh: bool,
    speed: usize,
    /// One of the knobs, or after them the speed.
    row: usize,
}

impl Default for GamePane {
    fn default() -> Self {
        Self {
            moment: THE_DEAL,
            chair: Chair::default(),
            autoplay: false,
            search: None,
            is_fresh: true,
            speed: 2,
            row: 0,
        }
    }
}

/// Whether the game on the screen is that of the open decks.
pub fn is_live(model: &Model) -> bool {
    model.replay.is_none() && model.sitting.is_none()
}

/// Whether the pane shows more than a game: the legal moves, a review, or why a file does not fit.
pub fn needs_room(model: &Model) -> bool {
    let has_more = |watched: &Watched| {
        is_reviewed(model, watched)
            || watched.misfit.is_some() && watched.shown + 1 == watched.log.len()
    };
    model.focus == Pane::Game
        && (model.is_seated()
            || model
                .slot(GAME)
                .latest()
                .is_some_and(|shown| has_more(shown)))
}

/// The seed of the game on the screen.
pub fn seed(model: &Model) -> u64 {
    model.sitting().map_or(model.seed, |game| game.seed)
}

/// The rules that can be turned here.
pub fn knobs(model: &Model) -> &'static [Knob] {
    let is_open_match = model.opponent().is_some() && is_live(model);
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

    pub fn join(&mut self) -> Command {
        self.autoplay = false;
        self.chair.press(Action::Join)
    }

    /// Whether a key is for the person's moves, who may still be on the way to the seat.
    fn is_by_hand(&self, model: &Model) -> bool {
        model.is_seated() != self.chair.will_change_seat()
    }

    pub fn play(&mut self, model: &Model, playback: Playback) -> Command {
        match playback {
            _ if !self.is_by_hand(model) => {}
            Playback::NextTurn | Playback::PreviousTurn => {
                return self.chair.press(playback.into());
            }
            Playback::Autoplay => {
                let key = model.key(Action::Join);
                return Command::say(format!("It is your game. {key} hands it back to the bot."));
            }
            _ => {}
        }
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
            Playback::NextStep if model.is_seated() && step + 2 >= log.len() => Moment::NOW,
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
                return deal(
                    model,
                    below(&mut stream(seed(model), 0, u64::MAX), 100_000) as u64,
                );
            }
        };
        Command::None
    }

    fn rewind(&mut self, model: &Model) {
        self.moment = if model.is_seated() {
            Moment::NOW
        } else {
            THE_DEAL
        };
        self.chair.forget_keys();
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

fn deal(model: &Model, seed: u64) -> Command {
    let rewind = Command::reply(|pane: &mut GamePane, model| {
        pane.rewind(model);
        Command::None
    });
    let dealt = chair::deal_again(model, seed).and(Command::Seed(seed));
    dealt.and(Command::Replay(None)).and(rewind)
}

impl Component for GamePane {
    fn plan(&self, model: &Model, planner: &mut Planner) {
        if !model.is_seated() {
            split::plan(model, planner);
        }
        shown::plan(model, planner, self.moment, self.chair.is_coached);
    }

    fn go(&mut self, model: &Model, motion: Motion) -> Command {
        if self.is_by_hand(model) {
            return self.chair.press(motion.into());
        }
        let (row, rows) = (self.row(model), knobs(model).len() + 1);
        self.row = motion.around(row, rows).unwrap_or(motion.from(row, rows));
        Command::None
    }

    fn adjust(&mut self, model: &Model, by: i32) -> Command {
        if self.is_by_hand(model) {
            return self.go(model, Motion::by(by));
        }
        if let Some(knob) = knobs(model).get(self.row) {
            return knob.turn(&model.deck().rules, by);
        }
        self.speed = Motion::by(by).from(self.speed, SPEEDS.len());
        Command::None
    }

    fn act(&mut self, model: &Model, action: Action) -> Command {
        match (action, knobs(model).get(self.row)) {
            (Action::Game(GameAction::TypeValue), _) if self.is_by_hand(model) => {
                self.chair.press(action)
            }
            (Action::Game(GameAction::Keep), _) => self.chair.press(action),
            (Action::Game(GameAction::Coach), _) => self.chair.toggle_coach(model),
            (Action::Game(GameAction::Aim), _) => chair::choose_aim(model),
            (Action::Game(GameAction::Restart), _) if model.is_seated() => {
                self.rewind(model);
                chair::restart(model)
            }
            (Action::Game(GameAction::TypeValue), Some(knob)) => Command::EditRule(knob.rule),
            (Action::Game(GameAction::TypeValue), None) => self.play(model, Playback::Autoplay),
            (Action::Game(GameAction::Restart), _) => {
                Command::set(|pane: &mut Self| pane.moment = Moment::Step(0))
            }
            (Action::Game(GameAction::TypeSeed), _) => {
                let field = Field::new("seed", seed(model).to_string())
                    .words(Words::Number)
                    .hint("The same seed deals the same game, here and in `decklab play`");
                Command::open(Form::new("Seed", vec![field], |model, form| {
                    form.number("seed", 0..=MAX_SEED)
                        .map(|seed| deal(model, seed))
                }))
            }
            _ => Command::None,
        }
    }

    fn back(&mut self, model: &Model) -> Option<Command> {
        if let Some(replay) = &model.replay {
            self.reset();
            return Some(Command::Replay(None).and(Command::Focus(replay.from)));
        }
        let game = model.sitting().filter(|_| !self.autoplay)?;
        self.chair.forget_keys();
        Some(chair::leave(
            model,
            game,
            Command::Sit(None).and(Command::set(Self::reset)),
        ))
    }

    /// Shows the game that was searched for, once it is found.
    fn sync(&mut self, model: &Model) -> Command {
        // A game that has just been opened, or come back to, stands at the person's move.
        if std::mem::take(&mut self.is_fresh) && model.is_seated() {
            self.moment = Moment::NOW;
        }
        if let Some(command) = self.chair.next(model, &mut self.moment) {
            return command.and(Command::reply(Self::sync));
        }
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
        self.is_fresh = true;
        self.chair.forget_keys();
    }

    fn offers(&self, model: &Model) -> Vec<Action> {
        use Playback::{Autoplay, NewSeed, NextStep, NextTurn};
        if model.is_seated() {
            let mut offers = vec![
                GameAction::TypeValue.into(),
                NextTurn.into(),
                Playback::PreviousTurn.into(),
            ];
            offers.extend([
                GameAction::Coach.into(),
                GameAction::Keep.into(),
                Action::Join,
                NewSeed.into(),
                NextStep.into(),
            ]);
            offers.extend([Action::Cancel]);
            return offers;
        }
        let mut offers = vec![
            NextTurn.into(),
            NextStep.into(),
            Action::Join,
            Autoplay.into(),
        ];
        offers.extend([Action::More, NewSeed.into()]);
        offers.extend(model.deck().rules.combat.then_some(Action::Opponent));
        offers.extend(model.opponent().map(|_| Action::Bots));
        offers.extend([GameAction::TypeSeed.into(), Action::Rules, Action::Zoom]);
        offers
    }

    fn word(&self, model: &Model, action: Action) -> Option<&'static str> {
        let knob = knobs(model).get(self.row);
        Some(match action {
            Action::More => knob.map_or("speed", |knob| knob.label),
            _ if !model.is_seated() => return None,
            Action::Game(GameAction::TypeValue) => "choose",
            Action::Play(Playback::NextTurn) => "end",
            Action::Play(Playback::PreviousTurn) => "undo",
            Action::Join => "hand back",
            Action::Cancel => "leave",
            _ => return None,
        })
    }

    fn explain(&self, _: &Model) -> Option<Meaning> {
        Some(meanings::GAME)
    }

    /// The win split, and the game as far as it is shown.
    fn report(&self, model: &Model) -> Option<Report> {
        let game = shown::report(model, model.slot(GAME).fresh()?)?;
        Some(match model.slot(SPLIT).report() {
            Some(split) if is_live(model) && model.opponent().is_some() => split.followed_by(game),
            _ => game,
        })
    }
}
