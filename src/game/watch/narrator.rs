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
    /// The player whose hand is not shown.
    pub hidden: Option<usize>,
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
            hidden: None,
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
        let mut table = table(game, marks);
        if let Some(player) = self.hidden.and_then(|hidden| table.players.get_mut(hidden)) {
            player.hidden = Some(std::mem::take(&mut player.hand).len());
            player.next_draw.clear();
        }
        Watched {
            shown: *shown,
            table,
            log: self.log,
            ..Watched::default()
        }
    }

    pub fn steps(&self) -> usize {
        self.log.len()
    }

    /// The log stops here, perhaps at a player's opening hand. Its last step shows the game as it is now.
    pub fn pause(&mut self, game: &Game, weighed: Option<(usize, &[CardId])>) {
        if let Some((player, hand)) = weighed {
            self.telling = Telling::default();
            (self.telling.marks.player, self.telling.marks.weighed) = (player, Some(hand.to_vec()));
            self.telling.facts.action = "hold";
            self.write(
                game,
                player,
                StepKind::Draw,
                sentences::weighing(game, player, hand),
            );
        } else if self.shown.0 + 1 == self.log.len() {
            self.show(game);
        }
    }

    /// Says how a solitaire game's aim came out.
    pub fn settle(&mut self, game: &Game, is_met: bool) {
        let (kind, action, text) = match is_met {
            true => (StepKind::Play, "aim met", "Your aim is met."),
            false => (StepKind::Loss, "aim missed", "Your aim is missed."),
        };
        (self.telling, self.series) = (Telling::default(), None);
        self.telling.facts.action = action;
        self.write(game, 0, kind, text.into());
    }

    fn write(&mut self, game: &Game, player: usize, kind: StepKind, text: String) {
        let (step, turn, facts) = (
            self.log.len(),
            game.turn,
            std::mem::take(&mut self.telling.facts),
        );
        self.log.push(Step {
            turn,
            player,
            kind,
            text,
            facts,
        });
        let is_shown = match self.moment {
            Moment::Step(wanted) => step <= wanted,
            Moment::EndOfTurn(wanted) => turn <= wanted,
        };
        if is_shown {
            self.shown.0 = step;
            self.shown.2.clone_from(&self.telling.marks);
            self.show(game);
        }
    }

    fn show(&mut self, game: &Game) {
        self.shown.1.copy_from(game);
        self.shown.1.pool.clone_from(&game.pool);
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
            Event::Dealt { player, mulligans } if self.telling.is_secret => {
                let replaced = self.replaced[player].len();
                (
                    StepKind::Draw,
                    sentences::dealt_in_secret(game, player, mulligans, replaced),
                )
            }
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
            Event::Created(..) => Some(Series::Tokens),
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
            self.telling.facts = self.log.pop().unwrap_or_default().facts;
        }
        self.series = series.filter(|_| !matches!(event, Event::HitFace(_)));
        self.telling.is_secret = self.hidden == Some(player) && is_private(event);
        self.telling.facts.add(game, event);
        if self.telling.is_secret {
            self.telling.facts.cards.clear();
        }
        if let Some((kind, text)) = self.tell(game, event) {
            self.write(game, player, kind, text);
        }
    }
}

/// Whether only its own player sees the event's cards.
fn is_private(event: Event) -> bool {
    let is_hidden = |place| {
        matches!(
            place,
            Place::Hand | Place::Pile | Place::Top | Place::Bottom
        )
    };
    match event {
        Event::Dealt { .. } | Event::Drew(_) | Event::Looked(_) | Event::Banked(_) => true,
        Event::Moved { from, to, .. } => is_hidden(from) && is_hidden(to),
        _ => false,
    }
}
