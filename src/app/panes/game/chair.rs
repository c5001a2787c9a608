//! Playing by hand: joining a game, choosing, taking back, and keeping it.

use std::collections::VecDeque;

use super::shown::{self, GAME};
use crate::app::action::{Action, GameAction, Motion, Playback};
use crate::app::command::Command;
use crate::app::files::export;
use crate::app::model::Model;
use crate::app::snapshot::Snapshot;
use crate::app::widgets::{Confirm, Item, Picker};
use crate::deck::{Pays, SavedQuestion};
use crate::formats::Written;
use crate::game::kept::{Kept, Mode};
use crate::game::script::{Choice, Entry, Script};
use crate::game::view::{Made, Moment, Offered, Watched};
use crate::lab::duel::Bot;
use crate::store::kept;
use crate::syntax::Problem;

/// Keys that come while a move is being worked out wait for it, up to so many.
const MOST_WAITING: usize = 256;

#[derive(Default)]
pub struct Chair {
    pub cursor: usize,
    pub is_coached: bool,
    waiting: VecDeque<Action>,
    /// The move that was taken back, on which the cursor is to stand.
    taken_back: Option<String>,
}

impl Chair {
    pub fn press(&mut self, action: Action) -> Command {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(action);
        }
        Command::None
    }

    pub fn will_change_seat(&self) -> bool {
        let joins = self
            .waiting
            .iter()
            .filter(|&&action| action == Action::Join);
        joins.count() % 2 == 1
    }

    /// Acts on the next key, if the game has caught up with those before it.
    pub fn next(&mut self, model: &Model, moment: &mut Moment) -> Option<Command> {
        if self.waiting.is_empty() && self.taken_back.is_none() {
            return None;
        }
        let Some(watched) = shown::current(model, *moment) else {
            if model.slot(GAME).problem().is_some() {
                self.waiting.clear();
            }
            return None;
        };
        let options = watched
            .prompt
            .as_ref()
            .map_or(&[][..], |prompt| &prompt.options);
        if let Some(words) = self.taken_back.take() {
            let place = options
                .iter()
                .position(|option| option.entry.words == words);
            self.cursor = place.unwrap_or(0);
        }
        let action = self.waiting.pop_front()?;
        let moves = match watched.moves() {
            Ok(moves) => moves,
            Err(problem) => return Some(Command::Fail(problem)),
        };
        let chosen = match action {
            Action::Join => return Some(self.join(model, watched, moves, moment)),
            Action::Game(GameAction::Keep) => {
                return Some(keep(model, watched).unwrap_or_else(Command::Fail));
            }
            Action::Play(Playback::PreviousTurn) => {
                return Some(self.take_back(model, moves, moment));
            }
            Action::Move(motion) => {
                self.cursor = moved(self.cursor, motion, options);
                return Some(Command::None);
            }
            Action::Play(_) => options
                .iter()
                .find(|option| option.entry.choice == Some(Choice::End)),
            _ => options.get(self.cursor),
        };
        let is_looking_back = watched.shown + 1 < watched.log.len();
        *moment = Moment::NOW;
        Some(match chosen {
            _ if is_looking_back => Command::None,
            Some(option) => {
                self.cursor = 0;
                let mut entries = entries(moves);
                entries.push(option.entry.clone());
                sit(shown::game(model), entries, true)
            }
            None if options.is_empty() => {
                let (back, new) = (
                    model.key(Playback::PreviousTurn),
                    model.key(Playback::NewSeed),
                );
                Command::say(format!(
                    "The game is over. {back} takes a move back, and {new} deals a new one."
                ))
            }
            None => Command::say(format!(
                "Choose first, with {}.",
                model.key(GameAction::TypeValue)
            )),
        })
    }

    /// Takes the game over at the person's next decision after the step shown, or hands it back.
    fn join(
        &mut self,
        model: &Model,
        watched: &Watched,
        moves: &[Made],
        moment: &mut Moment,
    ) -> Command {
        let (mut game, key) = (shown::game(model), model.key(Action::Join));
        if game.script.is_seated {
            *moment = Moment::Step(watched.shown);
            return sit(game, entries(moves), false).and(Command::say(format!(
                "The bot plays on. {key} takes over again."
            )));
        }
        // A game that is joined at the deal starts with the person's own mulligan.
        let is_dealing = watched.log[watched.shown].turn == 0;
        let next = moves
            .iter()
            .position(|made| made.is_persons && (is_dealing || made.step > watched.shown));
        let mut said = format!("Your game. {key} hands it back.");
        if let Mode::Duel { bots, .. } = &mut game.mode {
            if *bots == [Bot::default(); 2] && model.sitting().is_none() {
                *bots = [Bot::Expert; 2];
            }
            let (bot, other) = (bots[1].name(), model.key(Action::Bots));
            said = format!(
                "You play against `{bot}`; {other} changes that. {key} hands the game back."
            );
        }
        (*moment, self.cursor) = (Moment::NOW, 0);
        sit(game, entries(&moves[..next.unwrap_or(moves.len())]), true)
            .and(Command::Replay(None))
            .and(Command::say(said))
    }

    fn take_back(&mut self, model: &Model, moves: &[Made], moment: &mut Moment) -> Command {
        let Some(last) = moves.iter().rposition(|made| made.is_persons) else {
            return Command::say("There is no move to take back.");
        };
        (*moment, self.taken_back) = (Moment::NOW, Some(moves[last].entry.words.clone()));
        sit(shown::game(model), entries(&moves[..last]), true)
    }

    /// Turns the coach on or off. In solitaire it needs something to aim at.
    pub fn toggle_coach(&mut self, model: &Model) -> Command {
        let (game, joins) = (
            shown::game(model),
            !model.is_seated() && !self.will_change_seat(),
        );
        self.is_coached = joins || !self.is_coached;
        let join = if joins {
            Command::Act(Action::Join)
        } else {
            Command::None
        };
        let is_aimless = matches!(game.mode, Mode::Solitaire { toward: None, .. });
        if self.is_coached && is_aimless && game.deck.rules.pays != Pays::Dice {
            return join.and(choose_aim(model));
        }
        join
    }

    pub fn forget_keys(&mut self) {
        self.waiting.clear();
        (self.cursor, self.taken_back) = (0, None);
    }
}

fn entries(moves: &[Made]) -> Vec<Entry> {
    moves.iter().map(|made| made.entry.clone()).collect()
}

fn sit(game: Kept<Snapshot>, entries: Vec<Entry>, is_seated: bool) -> Command {
    let script = Script { entries, is_seated };
    Command::Sit(Some(Box::new(Kept { script, ..game })))
}

/// Up and down go round. Sideways goes to the next run of options, such as one minion's attacks.
fn moved(cursor: usize, motion: Motion, options: &[Offered]) -> usize {
    let rows = options.len();
    let group = |row: usize| {
        let words = &options[row].entry.words;
        words
            .split_once(" attacks ")
            .or(words.split_once(' '))
            .map(|(start, _)| start)
    };
    let mut starts = (0..rows).filter(|&row| row == 0 || group(row) != group(row - 1));
    match motion {
        Motion::Up => Motion::Left.around(cursor, rows),
        Motion::Down => Motion::Right.around(cursor, rows),
        Motion::Right => starts.find(|&row| row > cursor),
        Motion::Left => starts.rfind(|&row| row < cursor || cursor == 0),
        _ => Some(motion.from(cursor, rows)),
    }
    .unwrap_or(0)
}

fn keep(model: &Model, watched: &Watched) -> Result<Command, Problem> {
    let game = Kept {
        script: watched.script()?,
        ..shown::game(model)
    };
    let ending = format!("{}.{}", game.seed, kept::ENDING);
    let (text, warnings) = (kept::write(&game)?, Vec::new());
    Ok(Command::open(export::to_file(
        model,
        "Keep the game in",
        Written { text, warnings },
        &ending,
    )))
}

/// A new deal for someone who is seated: of the open decks, if the game was of them.
pub fn deal_again(model: &Model, seed: u64) -> Command {
    let Some(old) = model.sitting().filter(|game| game.script.is_seated) else {
        return Command::Sit(None);
    };
    let (mut game, live) = (old.clone(), shown::live(model));
    let names = |game: &Kept<Snapshot>| {
        game.decks()
            .map(|deck| deck.name.clone())
            .collect::<Vec<_>>()
    };
    if names(&live) == names(old) {
        (game.deck, game.index) = (live.deck, live.index);
        match (&mut game.mode, live.mode) {
            (Mode::Duel { opponent, .. }, Mode::Duel { opponent: open, .. }) => *opponent = open,
            (Mode::Solitaire { seat, toward, .. }, _) => {
                *seat = toward
                    .as_ref()
                    .and_then(|asked| asked.seat)
                    .unwrap_or(model.seat);
            }
            _ => {}
        }
    }
    sit(Kept { seed, ..game }, Vec::new(), true)
}

pub fn restart(model: &Model) -> Command {
    sit(shown::game(model), Vec::new(), true)
}

/// Goes back to the game of the open decks, asking first if that would lose one under way.
pub fn leave(model: &Model, game: &Kept<Snapshot>, leave: Command) -> Command {
    let is_waiting = model
        .slot(GAME)
        .latest()
        .is_some_and(|watched| watched.prompt.is_some());
    if !is_waiting || !game.script.has_moves_by_hand() {
        return leave;
    }
    let answers = vec![
        ('l', "leave it", leave),
        (
            'k',
            "keep it in a file",
            Command::Act(GameAction::Keep.into()),
        ),
    ];
    Confirm::ask("This game is not over.", answers)
}

/// Asks which question a solitaire game is played toward.
pub fn choose_aim(model: &Model) -> Command {
    let game = shown::game(model);
    if game.opponent().is_some() {
        return Command::say("A duel is played to be won.");
    }
    let is_sound = |asked: &&SavedQuestion| model.setting().check(&game.deck, &asked.ask).is_ok();
    let aim_at = |asked: &SavedQuestion| {
        let aimed = asked.clone();
        let aim = move |model: &Model| {
            let mut game = shown::game(model);
            if let Mode::Solitaire { toward, .. } = &mut game.mode {
                *toward = Some(aimed);
            }
            Command::Sit(Some(Box::new(game)))
        };
        let ask = asked.name.as_ref().map_or("", |_| &asked.ask);
        Item::new(asked.label(), ask, Command::later(aim))
    };
    // The open deck may have gained questions since the game began.
    let open = model
        .deck()
        .questions
        .iter()
        .filter(|asked| !game.deck.questions.contains(asked));
    let items: Vec<Item> = game
        .deck
        .questions
        .iter()
        .chain(open)
        .filter(is_sound)
        .map(aim_at)
        .collect();
    if items.is_empty() {
        let key = model.key(Action::Starter);
        return Command::say(format!(
            "There is no question to aim at. {key} adds the game's usual ones."
        ));
    }
    Command::open(Picker::new("Play toward", items))
}
