//! A kept game made ready: to be told, or to be played on from any of its choices.

use rand::Rng;

use crate::deal::{Query, Scope};
use crate::deck::{Deck, Pays};
use crate::game::duel::{self, Bot, Match, Referee};
use crate::game::kept::{Kept, Mode};
use crate::game::script::{Choice, PERSON};
use crate::game::seat::Playout;
use crate::game::solitaire::{self, Goal, Run, Solitaire};
use crate::game::view::{Moment, Watched};
use crate::lab::duel::pair;
use crate::lab::odds::{Oracle, Setting};
use crate::stats::{Progress, stream};
use crate::syntax::Problem;

/// Far from the lanes of the game itself.
const GUESS_LANE: u64 = 1 << 32;

pub struct Stage<'k> {
    kept: Kept<&'k Deck>,
    table: Table<'k>,
}

enum Table<'k> {
    Duel(Box<Match>),
    Solitaire {
        setup: Box<Solitaire<'k>>,
        aim: Option<Box<Query>>,
        turn: u32,
        last_turn: u32,
    },
}

/// A decision of the game: the choices before it, and its turn.
#[derive(Clone, Copy)]
pub struct Fork<'f> {
    pub past: &'f [Choice],
    pub turn: u32,
}

/// Plays a game on from one choice at a fork, on the guess of this number, for a result from 0 to 1.
/// All choices meet the same guesses, so that luck does not tell them apart.
pub type Trial<'t> = dyn FnMut(Fork, Choice, u64) -> Result<Option<f64>, Problem> + 't;

/// The game's log, and its table at `moment`.
pub fn watch(
    kept: &Kept<impl AsRef<Deck>>,
    moment: Moment,
    progress: &Progress,
) -> Result<Watched, Problem> {
    Ok(Stage::new(kept, progress)?.watch(moment))
}

impl<'k> Stage<'k> {
    pub fn new(kept: &'k Kept<impl AsRef<Deck>>, progress: &Progress) -> Result<Self, Problem> {
        let kept = kept.borrowed();
        let table = match &kept.mode {
            Mode::Duel { opponent, bots } => {
                Table::Duel(Box::new(pair(kept.deck, opponent, *bots)?))
            }
            &Mode::Solitaire {
                seat,
                ref toward,
                turn,
                last_turn,
            } => {
                let setting = Setting {
                    turn,
                    seat,
                    seed: kept.seed,
                    ..Setting::default()
                };
                let query = toward.as_ref().map(|question| {
                    Query::new(kept.deck, &question.ask, Scope::Game)
                        .map_err(|mistake| mistake.quoting(&question.ask))
                });
                let policy = Oracle::new(kept.deck, &setting, progress)?.policy;
                Table::Solitaire {
                    setup: Box::new(Solitaire::new(kept.deck, seat, policy)?),
                    aim: query.transpose()?.map(Box::new),
                    turn,
                    last_turn,
                }
            }
        };
        Ok(Self { kept, table })
    }

    fn goal(&self) -> Option<Goal<'_>> {
        match &self.table {
            Table::Solitaire {
                aim: Some(query),
                turn,
                ..
            } => Some(Goal { query, turn: *turn }),
            _ => None,
        }
    }

    fn aim(&self) -> Option<&str> {
        match &self.kept.mode {
            Mode::Solitaire { toward, .. } => toward.as_ref().map(|question| question.label()),
            Mode::Duel { .. } => None,
        }
    }

    pub fn watch(&self, moment: Moment) -> Watched {
        let (game, script) = ((self.kept.seed, self.kept.index), &self.kept.script);
        let mut watched = match &self.table {
            Table::Duel(duel) => duel::follow(duel, game, script, moment),
            Table::Solitaire {
                setup, last_turn, ..
            } => solitaire::follow(setup, self.goal(), game, script, moment, *last_turn),
        };
        let dealt = watched.log.iter_mut().rfind(|step| step.turn == 0);
        if let Some((step, aim)) = dealt.zip(self.aim()) {
            step.text += &format!(" Your aim: {aim}.");
        }
        watched
    }

    /// What a trial is the chance of.
    pub fn stake(&self) -> Result<String, Problem> {
        match (&self.table, self.aim()) {
            (Table::Duel(_), _) => Ok("a win".into()),
            (_, Some(aim)) => Ok(aim.into()),
            _ if self.kept.deck.rules.pays == Pays::Dice => Ok("no dead card in the round".into()),
            _ => Err(Problem::new("the coach needs a question to aim at")),
        }
    }

    /// The turn after which no move can change the stake.
    pub fn settled_on(&self) -> u32 {
        self.goal().map_or(u32::MAX, Goal::settled_on)
    }

    /// The expert plays on for the person, and for `search`, which is too slow.
    pub fn with_trial<T>(&self, progress: &Progress, work: impl FnOnce(&mut Trial) -> T) -> T {
        let (seed, index) = (self.kept.seed, self.kept.index);
        let guess = |fork: Fork, number| {
            stream(seed, number, GUESS_LANE + fork.past.len() as u64).next_u64()
        };
        match &self.table {
            Table::Duel(duel) => {
                let foe = Some(duel.bots[1 - PERSON]).filter(|bot| !bot.looks_ahead());
                let duel = duel.with_bots([Bot::Expert, foe.unwrap_or(Bot::Expert)]);
                let mut referee = Referee::new(&duel);
                work(&mut |fork, choice, number| {
                    progress.advance(1)?;
                    let playout = &mut Playout::new(fork.past, choice, guess(fork, number));
                    Ok(Some(
                        referee.play(seed, index, playout).points(PERSON) as f64 / 2.0,
                    ))
                })
            }
            Table::Solitaire { setup, .. } => {
                let goal = self.goal();
                let mut run = Run::new(setup, goal);
                work(&mut |fork, choice, number| {
                    progress.advance(1)?;
                    let playout = &mut Playout::new(fork.past, choice, guess(fork, number));
                    let last = goal.map_or(fork.turn.max(1), Goal::settled_on);
                    run.deal(seed, index, playout);
                    for turn in 1..=last {
                        run.play_turn(turn == last, playout);
                    }
                    let is_met = match goal {
                        Some(goal) => run.answer(goal.query, last),
                        None => Some(run.tally().dead == 0),
                    };
                    Ok(is_met.map(f64::from))
                })
            }
        }
    }
}

/// The choices that a game has come to.
pub fn choices(watched: &Watched) -> Vec<Choice> {
    let moves = watched.moves.iter().flatten();
    moves.filter_map(|made| made.entry.choice).collect()
}
