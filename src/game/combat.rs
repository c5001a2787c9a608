//! Attacks, and the keywords that bear on them.

use std::ops::Range;

use super::event::{Event, Sink};
use super::state::Game;
use crate::deck::{Keyword, Keywords};

impl Game<'_> {
    /// The active player's minion at `attacker` attacks the other's at `defender`.
    #[inline]
    pub(super) fn fight(&mut self, attacker: usize, defender: usize, sink: &mut impl Sink) {
        let (ours, theirs) = (self.me().board[attacker], self.foe().board[defender]);
        debug_assert!(!self.over && ours.can_attack());
        debug_assert!(theirs.has(Keyword::Taunt) || !self.foe().has_taunt());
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
        self.bury(self.waiting(), defender, sink);
        self.bury(self.active, attacker, sink);
        self.steal_life(self.active, dealt.into(), ours.keywords, sink);
        self.steal_life(self.waiting(), taken.into(), theirs.keywords, sink);
    }

    /// Each minion in `places` that can attack the face does so, up to `most` times.
    #[inline]
    pub(super) fn attack_face(&mut self, places: Range<usize>, most: u8, sink: &mut impl Sink) {
        debug_assert!(!self.over && !self.foe().has_taunt());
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
    #[inline]
    pub(super) fn bury(&mut self, player: usize, place: usize, sink: &mut impl Sink) {
        let side = &mut self.sides[player & 1];
        if side.board[place].health == 0 {
            let minion = side.board.swap_remove(place);
            side.discard.push(minion.card);
            if side.table.is_rich {
                side.play.retain(|twin| twin.id != minion.id);
            }
            sink.note(self, Event::Died { player, minion });
        }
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
        let health = &mut self.sides[player].status.health;
        let healed = (i64::from(self.rules.health) - *health).min(amount as i64);
        if healed > 0 && *health > 0 {
            *health += healed;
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
