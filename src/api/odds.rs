//! Asking a question about a deck's draws.

use super::{Deck, Error};
use crate::deck::Seat;
use crate::lab::odds::{self as lab, Method, Setting};
use crate::stats::{Progress, fresh_seed};

/// A question about a deck's draws, under its mulligan. The language is that of `decklab odds`.
///
/// ```
/// use decklab::{Deck, Question};
///
/// let deck = Deck::parse("cards = [{name = 'Opt', count = 12}, {name = 'Other', count = 48}]")?;
/// let answer = Question::new(&deck, "Opt").turn(0).ask()?;
/// assert!(answer.exact && (answer.probability - 0.809_353).abs() < 1e-6);
///
/// let dealt = Question::new(&deck, "Opt").turn(0).sampled(20_000).seed(1).ask()?;
/// assert!((dealt.probability - answer.probability).abs() < 2.0 * dealt.margin);
/// # Ok::<(), decklab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is worked out until `ask`"]
pub struct Question<'a> {
    deck: &'a Deck,
    text: &'a str,
    setting: Setting,
    seed: Option<u64>,
}

/// The answer to a [`Question`]. Probabilities run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// On the turn asked. If exact, it is 0 or 1 only for a certainty.
    pub probability: f64,
    /// Whether `probability` was counted, and not sampled.
    pub exact: bool,
    /// The lowest and the highest that `probability` is likely to be, at 95%.
    pub interval: (f64, f64),
    /// The distance to the further end of `interval`; 0 if exact.
    pub margin: f64,
    /// For each turn from 0 to at least 10; `None` where the condition after `given` does not hold.
    pub by_turn: Vec<Option<f64>>,
    /// How the question was read, for a person.
    pub reading: String,
    /// What the answer leaves out, and what undermines it.
    pub notes: Vec<String>,
    /// The seed that repeats this answer within a release, if any of it was sampled.
    pub seed: Option<u64>,
}

impl<'a> Question<'a> {
    /// The question on turn 1, going first. It is answered exactly unless that is too much work.
    pub fn new(deck: &'a Deck, text: &'a str) -> Self {
        Self {
            deck,
            text,
            setting: Setting::default(),
            seed: None,
        }
    }

    /// Sets the turn of terms that name none; 0 is the opening hand.
    pub fn turn(mut self, turn: u32) -> Self {
        self.setting.turn = turn;
        self
    }

    /// Goes second.
    pub fn second(mut self) -> Self {
        self.setting.seat = Seat::Second;
        self
    }

    /// Asks about the top cards of the shuffled deck, with no mulligan.
    pub fn cards(mut self, cards: u32) -> Self {
        self.setting.cards = Some(cards);
        self
    }

    /// Deals so many hands in place of counting, on the current rayon thread pool.
    pub fn sampled(mut self, hands: u64) -> Self {
        (self.setting.method, self.setting.games) = (Method::Sampled, Some(hands));
        self
    }

    /// Plays so many solitaire games, in which effects, mana rocks and tapped lands count.
    pub fn played(mut self, games: u64) -> Self {
        (self.setting.method, self.setting.games) = (Method::Played, Some(games));
        self
    }

    /// Sets the seed of a sample; left out, a new one is made.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Answers the question. It fails on a mistake in the text or in the deck's mulligan rule.
    pub fn ask(&self) -> Result<Answer, Error> {
        let setting = Setting {
            seed: self.seed.unwrap_or_else(fresh_seed),
            ..self.setting
        };
        let answer = lab::answer(
            &self.deck.0,
            self.text,
            &setting,
            &Progress::default(),
            &mut |_| {},
        );
        let lab::Answer {
            figure,
            by_turn,
            reading,
            notes,
            ..
        } = answer.map_err(Error::new)?;
        Ok(Answer {
            probability: figure.value,
            exact: !figure.sampled,
            interval: (figure.low, figure.high),
            margin: figure.margin(),
            seed: by_turn
                .iter()
                .flatten()
                .any(|figure| figure.sampled)
                .then_some(setting.seed),
            by_turn: by_turn
                .into_iter()
                .map(|figure| figure.map(|figure| figure.value))
                .collect(),
            reading,
            notes,
        })
    }
}
