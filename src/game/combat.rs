//! Attacks, and the keywords that bear on them.

use std::ops::Range;

use smallvec::SmallVec;

use super::choice::{Aim, Player};
use super::event::{Event, Sink};
use super::state::Game;
use super::triggers::Subject;
use crate::deck::{Keyword, Keywords};
use crate::syntax::effect::Happening;

/// An attack with everything stops after so many single ones, in case each brings a new attacker.
const MOST_ATTACKS: usize = 500;

impl Game<'_> {
    /// One attack of a rich duel: its triggers, then the blows, then what those set off.
    #[inline(never)]
    pub(super) fn attack(
        &mut self,
        attacker: usize,
        aim: Aim,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let marks = [Aim::Friend(attacker), aim].map(|aim| self.mark(aim));
        let subject = |game: &Self, aim| {
            let (side, place) = game.locate(aim);
            let card = place.map(|place| game.sides[side].board[place]);
            Subject { side, card }
        };
        self.notice(
            Happening::Attacks,
            subject(self, Aim::Friend(attacker)),
            Some(subject(self, aim)),
        );
        if !self.triggers.is_empty() {
            self.settle(player, sink);
        }
        let [Some(Aim::Friend(attacker)), aim] = marks.map(|mark| self.aim_of(mark)) else {
            return;
        };
        let ours = self.me().board[attacker];
        self.commit(attacker, 1);
        match aim.filter(|_| ours.can_attack() && !self.over) {
            Some(Aim::Minion(defender)) => {
                let theirs = self.foe().board[defender];
                self.fight(attacker, defender, sink);
                let excess = ours.attack.saturating_sub(theirs.health);
                if ours.has(Keyword::Breakthrough) && excess > 0 && !theirs.has(Keyword::Shield) {
                    let (source, player, damage) = (ours.card, self.waiting(), excess);
                    self.foe_mut().status.health -= i64::from(excess);
                    sink.note(
                        self,
                        Event::BurnedFace {
                            source,
                            player,
                            damage,
                        },
                    );
                    self.notice_damage(Subject::minion(self.active, ours), Subject::player(player));
                }
            }
            Some(_) => {
                self.notice_damage(
                    Subject::minion(self.active, ours),
                    Subject::player(self.waiting()),
                );
                self.attack_face(attacker..attacker + 1, 1, sink);
            }
            None => self.me_mut().board[attacker].attacks = ours.attacks.saturating_sub(1),
        }
        self.settle(player, sink);
    }

    /// Each minion that can attacks the face, for as long as the way is clear.
    #[inline(never)]
    pub(super) fn attack_with_all(&mut self, player: &mut dyn Player, sink: &mut impl Sink) {
        let watched = [
            Happening::Attacks,
            Happening::DealsDamage,
            Happening::Damaged,
            Happening::Healed,
        ];
        let is_watched = watched.into_iter().any(|what| self.hears.has(what));
        for _ in 0..MOST_ATTACKS {
            let mut board = self.me().board.iter();
            let next = board.position(|minion| minion.can_attack() && !minion.minions_only);
            let Some(next) = next.filter(|_| !self.over && !self.foe().has_taunt()) else {
                return;
            };
            if is_watched {
                self.attack(next, Aim::Face, player, sink);
                continue;
            }
            let places = next..self.me().board.len();
            for place in places.clone() {
                let minion = self.me().board[place];
                self.commit(place, minion.face_strikes() * u8::from(minion.can_attack()));
            }
            self.attack_face(places, u8::MAX, sink);
            return self.settle(player, sink);
        }
    }

    /// Counts a minion's attacks, which give it away.
    fn commit(&mut self, place: usize, strikes: u8) {
        let me = self.me_mut();
        if strikes > 0 {
            me.layers[place].strikes = me.layers[place].strikes.saturating_add(strikes);
            me.board[place].keywords = me.board[place].keywords.without(Keyword::Stealth);
        }
    }

    /// The active player's minion at `attacker` attacks the other's at `defender`.
    #[inline]
    pub(super) fn fight(&mut self, attacker: usize, defender: usize, sink: &mut impl Sink) {
        let (ours, theirs) = (self.me().board[attacker], self.foe().board[defender]);
        debug_assert!(!self.over && ours.can_attack());
        debug_assert!(self.hears.has(Happening::Attacks) || theirs.is_open(self.foe().has_taunt()));
        let dealt = self.foe_mut().board[defender].suffer(ours.attack, ours.keywords);
        let striker = &mut self.me_mut().board[attacker];
        striker.attacks -= 1;
        let taken = striker.suffer(theirs.attack, theirs.keywords);
        sink.note(
            self,
            Event::Fought {
                attacker: ours,
                defender: theirs,
            },
        );
        if self.is_rich {
            self.notice_blows([attacker, defender], [dealt, taken]);
        }
        self.bury(self.waiting(), defender, sink);
        self.bury(self.active, attacker, sink);
        self.steal_life(self.active, dealt.into(), ours.keywords, sink);
        self.steal_life(self.waiting(), taken.into(), theirs.keywords, sink);
    }

    #[inline(never)]
    fn notice_blows(&mut self, [attacker, defender]: [usize; 2], [dealt, taken]: [u32; 2]) {
        let ours = Subject::minion(self.active, self.me().board[attacker]);
        let theirs = Subject::minion(self.waiting(), self.foe().board[defender]);
        for (dealer, victim, damage) in [(ours, theirs, dealt), (theirs, ours, taken)] {
            if damage > 0 {
                self.notice_damage(dealer, victim);
            }
        }
    }

    /// Each minion in `places` that can attack the face does so, up to `most` times.
    #[inline]
    pub(super) fn attack_face(&mut self, places: Range<usize>, most: u8, sink: &mut impl Sink) {
        debug_assert!(
            !self.over && (self.hears.has(Happening::Attacks) || !self.foe().has_taunt())
        );
        let (mut damage, mut stolen) = (0, 0);
        for place in places {
            let minion = self.me().board[place];
            let strikes = minion.face_strikes().min(most);
            let dealt = u64::from(minion.attack) * u64::from(strikes);
            self.me_mut().board[place].attacks -= strikes;
            damage += dealt;
            stolen += dealt * u64::from(minion.has(Keyword::Lifesteal));
            if dealt > 0 {
                sink.note(self, Event::Charged(minion, strikes));
            }
        }
        self.foe_mut().status.health -= damage as i64;
        self.over = self.foe().status.health <= 0;
        if damage > 0 {
            sink.note(self, Event::HitFace(damage));
        }
        if stolen > 0 {
            self.heal(self.active, stolen, sink);
        }
    }

    /// Takes the minion at `place` off the board if it is dead; the board's last takes its place.
    #[inline(always)]
    pub(super) fn bury(&mut self, player: usize, place: usize, sink: &mut impl Sink) {
        let side = &mut self.sides[player & 1];
        if side.board[place].health == 0 {
            let minion = side.board[place];
            if self.is_rich {
                self.bury_twin(player, place);
            } else {
                side.board.swap_remove(place);
                side.discard.push(minion.card);
            }
            sink.note(self, Event::Died { player, minion });
        }
    }

    #[inline(never)]
    fn bury_twin(&mut self, player: usize, place: usize) {
        let minion = self.sides[player].board[place];
        self.notice(Happening::Dies, Subject::minion(player, minion), None);
        let side = &mut self.sides[player];
        side.board.swap_remove(place);
        side.layers.swap_remove(place);
        side.play.retain(|twin| twin.id != minion.id);
        side.discard.extend(side.table.spec(minion.card).card);
    }

    /// Buries all that are dead, and says whether there were any. Where deaths set something off,
    /// those of the player whose turn it is come first, and the oldest first.
    pub(super) fn bury_the_dead(&mut self, sink: &mut impl Sink) -> bool {
        let standing = |game: &Self| game.sides[0].board.len() + game.sides[1].board.len();
        let (before, first) = (standing(self), self.whose_turn());
        if self.hears.has(Happening::Dies) {
            for player in [first, 1 - first] {
                let board = self.sides[player].board.iter();
                let mut dead: SmallVec<[u16; 8]> = board
                    .filter(|minion| minion.health == 0)
                    .map(|minion| minion.id)
                    .collect();
                dead.sort_unstable();
                for id in dead {
                    if let Some(place) = self.sides[player].place_of(id) {
                        self.bury(player, place, sink);
                    }
                }
            }
        } else {
            for player in [1 - first, first] {
                for place in (0..self.sides[player].board.len()).rev() {
                    self.bury(player, place, sink);
                }
            }
        }
        standing(self) < before
    }

    #[inline]
    pub(super) fn steal_life(
        &mut self,
        player: usize,
        dealt: u64,
        source: Keywords,
        sink: &mut impl Sink,
    ) {
        if source.has(Keyword::Lifesteal) {
            self.heal(player, dealt, sink);
        }
    }

    /// Health never rises above what it started at.
    pub(super) fn heal(&mut self, player: usize, amount: u64, sink: &mut impl Sink) {
        let status = &mut self.sides[player].status;
        let health = status.bare_health();
        let healed = (i64::from(self.rules.health) - health).min(amount as i64);
        if healed > 0 && health > 0 {
            status.set_bare_health(health + healed);
            self.notice(Happening::Healed, Subject::player(player), None);
            sink.note(
                self,
                Event::Healed {
                    player,
                    amount: healed as u32,
                },
            );
        }
    }
}
