//! A duel's triggers. Each waits until the card or the attack that set it off is finished, and they
//! then resolve in the order in which they were set off.

use super::cards::When;
use super::choice::Player;
use super::event::{Event, Sink};
use super::minion::Minion;
use super::pile::CardId;
use super::state::{Game, Mark, Source, Waiting};
use crate::deck::Keywords;
use crate::syntax::effect::{Happening, Scope};

/// One card, attack or change of turn sets off no more, so that every loop ends.
pub const MOST_TRIGGERS: usize = 100;

/// Whom something has happened to: a player, or a card of theirs as it then was.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub side: usize,
    pub card: Option<Minion>,
}

impl Subject {
    pub fn player(side: usize) -> Self {
        Self { side, card: None }
    }

    pub fn minion(side: usize, minion: Minion) -> Self {
        let card = Some(minion);
        Self { side, card }
    }

    fn mark(self) -> Mark {
        Mark::new(self.side, self.card.map(|card| card.id))
    }
}

impl Game<'_> {
    /// A card of the active player, on the board or not.
    pub(super) fn subject(&self, Source { card, id }: Source) -> Subject {
        let me = self.me();
        let on_board = id
            .and_then(|id| me.place_of(id))
            .map(|place| me.board[place]);
        let elsewhere = || Minion {
            id: id.unwrap_or_default(),
            ..printed(card, me.spec(card).body, me.spec(card).keywords)
        };
        Subject::minion(self.active, on_board.unwrap_or_else(elsewhere))
    }

    /// Sets off the abilities that wait for this. `other` is the other party to an attack or to damage.
    #[inline]
    pub(super) fn notice(&mut self, what: Happening, subject: Subject, other: Option<Subject>) {
        if self.hears.has(what) {
            self.set_off(what, subject, other);
        }
    }

    /// The same for a card of the active player.
    #[inline]
    pub(super) fn notice_card(&mut self, what: Happening, card: Source) {
        if self.hears.has(what) {
            self.set_off(what, self.subject(card), None);
        }
    }

    /// A minion that is given up dies too. `place` is among the cards in play.
    pub(super) fn notice_sacrifice(&mut self, place: usize) {
        let held = self.me().play[place];
        if self.me().spec(held.card).body.is_some() {
            let (card, id) = (held.card, Some(held.id));
            self.notice_card(Happening::Dies, Source { card, id });
        }
    }

    #[inline]
    pub(super) fn notice_damage(&mut self, dealer: Subject, victim: Subject) {
        self.notice(Happening::DealsDamage, dealer, Some(victim));
        self.notice(Happening::Damaged, victim, Some(dealer));
    }

    /// The cards of the player whose turn it is come first, and each player's from oldest to newest.
    #[inline(never)]
    fn set_off(&mut self, what: Happening, subject: Subject, other: Option<Subject>) {
        let first = self.whose_turn();
        for owner in [first, 1 - first] {
            let side = &self.sides[owner];
            for held in &side.play {
                let spec = side.spec(held.card);
                if self.triggers.len() > MOST_TRIGGERS {
                    return;
                }
                if !spec.hears.has(what) || held.is_silenced {
                    continue;
                }
                let is_itself = subject.mark() == Mark::new(owner, Some(held.id));
                let is_dying = || {
                    side.place_of(held.id)
                        .is_some_and(|at| side.board[at].health == 0)
                };
                if what == Happening::Dies && !is_itself && is_dying() {
                    continue;
                }
                for (ability, rule) in spec.abilities.iter().enumerate() {
                    let When::On(awaited, whom, only) = rule.when else {
                        continue;
                    };
                    let is_meant = match whom.scope {
                        Scope::This => is_itself,
                        // No card hears itself played or summoned, unless it says `this`.
                        _ if is_itself && matches!(what, Happening::Played | Happening::Enters) => {
                            false
                        }
                        _ => whom.sides.has(subject.side == owner) && !(whom.is_other && is_itself),
                    };
                    let fits = || match &subject.card {
                        Some(card) => {
                            whom.minions && self.sides[subject.side].table.reaches(only, card)
                        }
                        None => whom.players && self.player_fits(subject.side, only),
                    };
                    if awaited == what && is_meant && fits() {
                        let means_other =
                            whom.scope == Scope::This || what == Happening::DealsDamage;
                        let it = other.filter(|_| means_other).unwrap_or(subject).mark();
                        let (card, id) = (held.card, Some(held.id));
                        self.triggers.push(Waiting {
                            owner,
                            source: Source { card, id },
                            ability,
                            it,
                        });
                    }
                }
            }
        }
    }

    /// Resolves all that waits, and what that sets off in turn. Only then can a player fall.
    #[inline]
    pub(super) fn settle(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        self.refresh_auras(sink);
        if !self.triggers.is_empty() {
            self.resolve_triggers(player, sink);
        }
        self.it.clear();
        self.judge();
    }

    #[inline(never)]
    fn resolve_triggers(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        let mut next = 0;
        while let Some(&waiting) = self.triggers.get(next) {
            if next == MOST_TRIGGERS {
                sink.note(self, Event::LoopCut);
                break;
            }
            next += 1;
            self.as_player(waiting.owner, |game| {
                let source = waiting.source;
                let ability = &game.me().spec(source.card).abilities[waiting.ability];
                game.it.clear();
                game.it.push(waiting.it);
                game.fire(source, ability, player, sink);
            });
            self.refresh_auras(sink);
        }
        self.triggers.clear();
    }
}

/// What descriptions see of a card that is not on the board.
fn printed(card: CardId, body: Option<Minion>, keywords: Keywords) -> Minion {
    body.unwrap_or_else(|| Minion::new(card, (0, 0), keywords))
}
