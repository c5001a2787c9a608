//! Follows a script through a game, notes every choice, and stops where the person has to make one.

use super::wording::{offered, question, words};
use crate::game::choice::{About, Ask, Choice};
use crate::game::event::{Event, Sink};
use crate::game::script::{Entry, PERSON, Script};
use crate::game::state::Game;
use crate::game::view::{Made, Moment, Prompt, Watched};
use crate::game::watch::{Narrator, spots};
use crate::syntax::listed;

/// A longer game is still told, but cannot be joined or kept.
const MOST_MOVES: usize = 20_000;

pub struct Session<'s, 'a> {
    pub narrator: Narrator<'a>,
    script: &'s Script,
    made: Vec<Made>,
    /// The decision under way.
    pending: Option<Pending>,
    state: State,
}

struct Pending {
    player: usize,
    /// With their words. A move needs no ask to be worded, and is not among them.
    options: Vec<(Choice, String)>,
    is_open: bool,
    by_hand: bool,
    /// For one made by hand: all that was offered.
    offered: Vec<Entry>,
}

enum State {
    Playing,
    Waiting(Prompt),
    /// The person has ended a solitaire game.
    Left,
    Misfit(String),
}

impl<'s, 'a> Session<'s, 'a> {
    /// `blank` is a game of the same decks.
    pub fn new(blank: Game<'a>, script: &'s Script, moment: Moment) -> Self {
        let mut narrator = Narrator::new(blank, moment);
        narrator.hidden = script.is_seated.then_some(1 - PERSON);
        Self {
            narrator,
            script,
            made: Vec::new(),
            pending: None,
            state: State::Playing,
        }
    }

    pub fn watched(mut self) -> Watched {
        let is_whole = self.made.len() < MOST_MOVES;
        if let Some(entry) = self.next().filter(|_| is_whole)
            && !matches!(self.state, State::Misfit(_))
        {
            self.state = State::Misfit(self.misfit(entry, "the game is over by then"));
        }
        let mut watched = self.narrator.watched();
        watched.moves = is_whole.then_some(self.made);
        match self.state {
            State::Waiting(prompt) => watched.prompt = Some(prompt),
            State::Misfit(cause) => watched.misfit = Some(cause),
            State::Playing | State::Left => {}
        }
        watched
    }

    fn next(&self) -> Option<&'s Entry> {
        self.script.entries.get(self.made.len())
    }

    fn misfit(&self, entry: &Entry, cause: &str) -> String {
        let (number, words) = (self.made.len() + 1, &entry.words);
        format!("move {number}, `{words}`, does not fit: {cause}")
    }

    /// The choice that an entry stands for.
    fn find(&self, entry: &Entry, game: &Game, ask: &Ask) -> Result<Choice, String> {
        const MOST_NAMED: usize = 4;
        if let Some(choice) = entry.choice {
            return Ok(choice);
        }
        let worded = |&choice: &Choice| words(game, Some(ask), choice);
        let mut legal = ask.options.iter();
        let found = legal.find(|choice| worded(choice).eq_ignore_ascii_case(entry.words.trim()));
        found.copied().ok_or_else(|| {
            let named = ask.options.iter().take(MOST_NAMED);
            let mut names: Vec<_> = named
                .map(|choice| format!("`{}`", worded(choice)))
                .collect();
            let more = ask.options.len() - names.len();
            names.extend((more > 0).then(|| format!("{more} more")));
            let (word, turn) = (game.rules.turn_word(), game.turn);
            self.misfit(
                entry,
                &format!("in {word} {turn} the legal ones are {}", listed(names)),
            )
        })
    }

    fn stop(&mut self, game: &Game, ask: &Ask, state: State) {
        let weighed = match ask.about {
            About::Keep { hand, .. } | About::SendBack { hand, .. } => Some((ask.player, hand)),
            _ => None,
        };
        self.narrator.pause(game, weighed);
        self.state = state;
        if let State::Waiting(prompt) = &mut self.state {
            for option in &mut prompt.options {
                option.lit = spots(game, weighed, &option.subjects);
            }
        }
    }

    fn record(&mut self, game: &Game, choice: Choice) {
        let pending = self.pending.take();
        let known = pending.iter().flat_map(|pending| &pending.options);
        let known = { known }.find(|(option, _)| *option == choice);
        let entry = Entry {
            words: known.map_or_else(|| words(game, None, choice), |(_, words)| words.clone()),
            choice: Some(choice),
            by_hand: pending.as_ref().is_some_and(|pending| pending.by_hand),
        };
        let (player, is_open, mut rivals) = match pending {
            Some(pending) => (pending.player, pending.is_open, pending.offered),
            None => (game.active, true, Vec::new()),
        };
        rivals.retain(|rival| rival.words != entry.words);
        self.made.push(Made {
            rivals,
            entry,
            is_persons: player == PERSON && is_open,
            step: self.narrator.steps(),
            turn: game.turn,
        });
    }
}

impl Sink for Session<'_, '_> {
    fn note(&mut self, game: &Game, event: Event) {
        match (event, &self.state) {
            (Event::Chose(choice), State::Playing) if self.steps_in() => self.record(game, choice),
            (_, State::Playing) | (Event::Ended, State::Left) => self.narrator.note(game, event),
            _ => {}
        }
    }

    fn has_left(&self) -> bool {
        !matches!(self.state, State::Playing)
    }

    fn steps_in(&self) -> bool {
        self.made.len() < MOST_MOVES
    }

    fn answer(&mut self, game: &Game, ask: &Ask) -> Option<Choice> {
        if self.has_left() {
            return None;
        }
        let is_move = matches!(ask.about, About::Move);
        let mut options = ask.options.to_vec();
        options.extend((is_move && !game.is_duel).then_some(Choice::Leave));
        let ask = &Ask {
            options: &options,
            ..*ask
        };
        let worded = options.iter().filter(|_| !is_move);
        let worded: Vec<_> = worded
            .map(|&choice| (choice, words(game, Some(ask), choice)))
            .collect();
        let is_open = is_move || worded.iter().any(|(_, words)| *words != worded[0].1);
        let entry = self.next();
        let by_hand = entry.is_some_and(|entry| entry.by_hand);
        let rivals = by_hand.then(|| offered(game, ask)).into_iter().flatten();
        self.pending = Some(Pending {
            offered: rivals.map(|option| option.entry).collect(),
            player: ask.player,
            options: worded,
            is_open,
            by_hand,
        });
        match entry.map(|entry| self.find(entry, game, ask)) {
            Some(Ok(Choice::Leave)) => {
                self.record(game, Choice::Leave);
                self.state = State::Left;
            }
            Some(Ok(choice)) => return Some(choice),
            Some(Err(cause)) => self.stop(game, ask, State::Misfit(cause)),
            None if !self.script.is_seated || ask.player != PERSON => {}
            None if !is_open => return options.first().copied(),
            None => {
                let prompt = Prompt {
                    question: question(game, ask),
                    options: offered(game, ask),
                };
                self.stop(game, ask, State::Waiting(prompt));
            }
        }
        None
    }
}
