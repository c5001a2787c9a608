//! Gathers a game's events into the steps of its log.

use super::table::table;
use super::words::{Marks, Telling, does};
use super::{combat, dice, sentences};
use crate::deal;
use crate::deck::Pays;
use crate::game::event::{Event, Sink};
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::{Moment, Step, StepKind, Watched};
use crate::syntax::effect::Place;

/// Past so many steps only the turns and the end are told.
const MOST_STEPS: usize = 20_000;

pub struct Narrator<'a> {
    /// How many cards of an opening hand the player picks.
    pub chosen_cards: usize,
    log: Vec<Step>,
    moment: Moment,
    /// The last step up to the moment, the game after it, and the cards in it.
    shown: (usize, Game<'a>, Marks),
    telling: Telling,
    series: Option<Series>,
    /// The cards that each player's mulligan replaced.
    replaced: [Vec<CardId>; 2],
    /// The turn has seen more than a land.
    is_busy: bool,
}

/// Events of one of these kinds in a row share a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Series {
    Draws,
    Burns,
    Moves(Place, Place),
    Tokens,
    Untaps,
    Deaths,
    Attackers,
}

impl<'a> Narrator<'a> {
    /// `blank` is a game of the same decks, in which the moment is kept.
    pub fn new(blank: Game<'a>, moment: Moment) -> Self {
        Self {
            chosen_cards: 0,
            log: Vec::new(),
            moment,
            shown: (0, blank, Marks::default()),
            telling: Telling::default(),
            series: None,
            replaced: Default::default(),
            is_busy: false,
        }
    }

    pub fn watched(self) -> Watched {
        let (shown, game, marks) = &self.shown;
        Watched {
            shown: *shown,
            table: table(game, marks),
            log: self.log,
        }
    }

    fn tell(&mut self, game: &Game, event: Event) -> Option<(StepKind, String)> {
        match event {
            Event::Opening {
                player,
                step: deal::Step::Replaced(cards),
            } => self.replaced[player] = cards.to_vec(),
            Event::TurnBegan => self.is_busy = false,
            Event::Played { card, .. }
            | Event::Used {
                card,
                mana: Some(_),
                ..
            } => self.is_busy |= !game.me().spec(card).is_land,
            Event::Fought { .. } | Event::HitFace(_) | Event::SpentCoin => self.is_busy = true,
            _ => {}
        }
        Some(match event {
            Event::Dealt { player, mulligans } => {
                let text = sentences::dealt(
                    game,
                    player,
                    mulligans,
                    self.chosen_cards,
                    &self.replaced[player],
                );
                (StepKind::Draw, text)
            }
            Event::TurnEnded if game.rules.pays == Pays::Dice => dice::round_ended(game),
            Event::TurnEnded if self.is_busy || game.is_over() => return None,
            Event::TurnEnded if game.is_duel => {
                (StepKind::Play, format!("{}.", does(game, "pass")))
            }
            Event::TurnEnded => (StepKind::Loss, sentences::idled(game)),
            Event::Ended if game.is_duel => (StepKind::End, combat::ending(game)),
            Event::Ended => (StepKind::End, sentences::stopped(game)),
            _ => return self.telling.tell(game, event),
        })
    }
}

impl Sink for Narrator<'_> {
    fn note(&mut self, game: &Game, event: Event) {
        let is_told =
            self.log.len() < MOST_STEPS || matches!(event, Event::TurnBegan | Event::Ended);
        if !is_told || matches!(event, Event::Chose(_)) {
            return;
        }
        let series = match event {
            Event::Drew(_) => Some(Series::Draws),
            Event::Burned(_) => Some(Series::Burns),
            // Each land that is fetched may enter in its own way.
            Event::Moved { from, to, .. } if to != Place::Play => Some(Series::Moves(from, to)),
            Event::Created(_) => Some(Series::Tokens),
            Event::Untapped(_) => Some(Series::Untaps),
            Event::Died { .. } => Some(Series::Deaths),
            Event::Charged(..) | Event::HitFace(_) => Some(Series::Attackers),
            _ => None,
        };
        let player = match event {
            Event::Dealt { player, .. } | Event::Healed { player, .. } => player,
            Event::Ended if game.is_duel => game.finish().winner.unwrap_or(game.active),
            _ => game.active,
        };
        if series.is_none() || series != self.series || player != self.telling.marks.player {
            self.telling = Telling::default();
            self.telling.marks.player = player;
        } else if series != Some(Series::Attackers) {
            self.log.pop();
        }
        self.series = series.filter(|_| !matches!(event, Event::HitFace(_)));
        let Some((kind, text)) = self.tell(game, event) else {
            return;
        };
        let (step, turn) = (self.log.len(), game.turn);
        self.log.push(Step {
            turn,
            player,
            kind,
            text,
        });
        let is_shown = match self.moment {
            Moment::Step(wanted) => step <= wanted,
            Moment::EndOfTurn(wanted) => turn <= wanted,
        };
        if is_shown {
            self.shown.0 = step;
            self.shown.1.copy_from(game);
            self.shown.1.pool.clone_from(&game.pool);
            self.shown.2.clone_from(&self.telling.marks);
        }
    }
}
