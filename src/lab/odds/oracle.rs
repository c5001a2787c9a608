//! A deck made ready for questions, and the choice between counting and sampling.

use std::cell::{Cell, OnceCell};

use super::matters::play_matters;
use crate::deal::{Policy, Query, Scope};
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::odds::{self, Budget, Openers};
use crate::stats::{Figure, Progress};
use crate::syntax::question::{Condition, Question, Term, check_turn};
use crate::syntax::{Mistake, Problem};

/// So many games give any chance a margin of one point or less.
pub const GAMES_FOR_A_POINT: u64 = 10_000;

/// The assumptions under which a question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The turn of terms that name none; 0 is the opening hand.
    pub turn: u32,
    pub seat: Seat,
    /// Ask about the top so many cards instead, with no mulligan.
    pub cards: Option<u32>,
    pub method: Method,
    /// Whatever the method, a question is answered from played games where play matters to it.
    pub follows_play: bool,
    /// For a sampled figure. Left out, 100,000, or fewer where games are very long.
    pub games: Option<u64>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// Exact within the budget, and sampled beyond it.
    #[default]
    Exact,
    /// From hands that are dealt and drawn to, with nothing played.
    Sampled,
    /// From solitaire games, in which effects, rocks and tapped lands count.
    Played,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            turn: 1,
            seat: Seat::First,
            cards: None,
            method: Method::Exact,
            follows_play: false,
            games: None,
            seed: 0,
        }
    }
}

impl Setting {
    pub(super) fn scope(&self) -> Scope {
        if self.cards.is_some() {
            Scope::Cards
        } else {
            Scope::Game
        }
    }

    /// The same on games of its own for each number; 0 leaves it as it is.
    pub fn apart(&self, number: u64) -> Self {
        Self {
            seed: self
                .seed
                .wrapping_mul(2 * number + 1)
                .wrapping_add(number << 53),
            ..*self
        }
    }

    /// The same from played games.
    pub fn played(&self) -> Self {
        Self {
            method: Method::Played,
            ..*self
        }
    }

    /// The same with played games where they matter, and unless their number is set, as many as give ±1 point.
    pub fn following_play(&self) -> Self {
        // Very long games are fewer, so that the work stays the same.
        let games = (GAMES_FOR_A_POINT * 10 / u64::from(self.turn.max(10))).max(100);
        Self {
            follows_play: true,
            games: self.games.or(Some(games)),
            ..*self
        }
    }

    /// Whether the question is answered from played games.
    pub(super) fn plays(&self, deck: &Deck, query: &Query) -> bool {
        let follows = self.follows_play && self.cards.is_none();
        self.method == Method::Played
            || query.needs_play()
            || follows && play_matters(deck, query, self.turn)
    }

    /// The same for a text, which is not played if it has a mistake.
    pub fn plays_question(&self, deck: &Deck, text: &str) -> bool {
        self.query(deck, text)
            .is_ok_and(|query| self.plays(deck, &query))
    }

    /// The same in the question's own seat, if it has one.
    pub fn for_question(&self, question: &SavedQuestion) -> Self {
        Self {
            seat: question.seat.unwrap_or(self.seat),
            ..*self
        }
    }

    /// The turn up to which cards are drawn: none are after the top cards.
    pub(super) fn drawing_turn(&self) -> u32 {
        if self.cards.is_some() { 0 } else { self.turn }
    }

    /// Refuses assumptions that contradict each other or pass a limit.
    pub(super) fn validate(&self) -> Result<(), Problem> {
        check_turn(self.turn)?;
        if self.games == Some(0) {
            return Err(Problem::new("a sample needs at least one game"));
        }
        if self.cards.is_some() && self.method == Method::Played {
            return Err(Problem::new(
                "the top cards cannot be played; ask about a turn",
            ));
        }
        Ok(())
    }

    /// Finds a question's mistake without answering it.
    pub fn check(&self, deck: &Deck, text: &str) -> Result<(), Problem> {
        self.query(deck, text).map(drop)
    }

    pub(super) fn query(&self, deck: &Deck, text: &str) -> Result<Query, Problem> {
        Query::new(deck, text, self.scope()).map_err(|mistake| mistake.quoting(text))
    }
}

/// A figure for each turn asked; `None` where `given` does not hold.
pub type Figures = Vec<Option<Figure>>;

pub struct Oracle<'a> {
    pub deck: &'a Deck,
    pub setting: Setting,
    pub policy: Policy,
    pub progress: &'a Progress,
    openers: [OnceCell<Option<Openers>>; 2],
    /// The work done so far, in the steps of the exact budget.
    pub steps: Cell<u64>,
}

impl<'a> Oracle<'a> {
    /// Asks under this policy, whatever the deck says.
    pub fn under(
        deck: &'a Deck,
        policy: Policy,
        setting: &Setting,
        progress: &'a Progress,
    ) -> Self {
        Self {
            deck,
            setting: *setting,
            policy,
            progress,
            openers: Default::default(),
            steps: Cell::new(0),
        }
    }

    /// The outcomes of the mulligans, if they are to be counted and can be.
    pub fn openers(&self, seat: Seat) -> Option<&Openers> {
        let list = || {
            self.within_budget(|budget| Openers::new(self.deck, &self.policy, seat, budget).ok())
        };
        self.openers[seat as usize]
            .get_or_init(|| (self.setting.method == Method::Exact).then(list)?)
            .as_ref()
    }

    pub fn within_budget<T>(&self, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = Budget::new(self.progress);
        let result = work(&mut budget);
        self.steps.set(self.steps.get() + budget.spent() as u64);
        result
    }

    pub fn exact(&self, query: &Query, seat: Seat, turns: &[u32]) -> Option<Figures> {
        if self.plays(query) {
            return None;
        }
        let openers = self.openers(seat)?;
        let chances = self
            .within_budget(|budget| odds::chances(self.deck, openers, query, turns, budget))
            .ok()?;
        Some(
            chances
                .into_iter()
                .map(|chance| chance.map(Figure::exact))
                .collect(),
        )
    }

    /// The same, with every question played.
    pub(super) fn playing(&self) -> Self {
        let setting = self.setting.played();
        Self::under(self.deck, self.policy.clone(), &setting, self.progress)
    }

    /// Whether the question is answered from played games.
    pub fn plays(&self, query: &Query) -> bool {
        self.setting.plays(self.deck, query)
    }

    /// Samples the question: from played games if it needs them, whatever the method.
    pub fn estimate(
        &self,
        query: &Query,
        seat: Seat,
        turns: &[u32],
        partial: &mut dyn FnMut(Figures),
    ) -> Result<Figures, Problem> {
        if self.setting.method == Method::Played || !self.plays(query) {
            return self.sampled(query, seat, turns, partial);
        }
        let player = self.playing();
        let figures = player.sampled(query, seat, turns, partial);
        self.steps
            .set(self.steps.get().saturating_add(player.steps.get()));
        figures
    }

    /// The chance on one turn.
    pub fn figure_on(
        &self,
        query: &Query,
        seat: Seat,
        turn: u32,
    ) -> Result<Option<Figure>, Problem> {
        match self.exact(query, seat, &[turn]) {
            Some(figures) => Ok(figures[0]),
            None => Ok(self.estimate(query, seat, &[turn], &mut |_| {})?[0]),
        }
    }

    /// The chance on the turn asked.
    pub fn figure(&self, query: &Query, seat: Seat) -> Result<Option<Figure>, Problem> {
        self.figure_on(query, seat, self.setting.drawing_turn())
    }

    /// The question that one test asks, or that it asks given another.
    pub fn query_of(&self, tests: impl IntoIterator<Item = Term>) -> Result<Query, Mistake> {
        let terms: Vec<Term> = tests.into_iter().collect();
        let given = (terms.len() > 1).then_some((Condition::Term(1), 0..0));
        Query::compile(
            self.deck,
            Question {
                terms,
                ask: Condition::Term(0),
                given,
            },
            self.setting.scope(),
        )
    }
}
