//! The effects of combat: damage, healing and buffs.

use super::cards::{Action, Set};
use super::choice::{Aim, Choice, Player};
use super::event::{Event, Sink};
use super::minion::MAX_STAT;
use super::pile::CardId;
use super::state::Game;
use crate::syntax::effect::Target;

impl Game<'_> {
    /// Every target that the action could be given; none if it takes none.
    pub(super) fn aims(&self, action: &Action) -> impl Iterator<Item = Aim> {
        let (player, only, face) = match (action, action.harm()) {
            (_, Some((_, Target::Minion, only))) => (self.waiting(), Some(only), None),
            (_, Some((_, Target::Any, only))) => (self.waiting(), Some(only), Some(Aim::Face)),
            (&Action::Buff(_, _, only), _) => (self.active, Some(only), None),
            _ => (self.active, None, None),
        };
        let (table, minions) = (self.table(), self.targets(player).iter().enumerate());
        let fitting = minions.filter(move |(_, minion)| {
            only.is_some_and(|only| table.reaches(only, player, minion))
        });
        face.into_iter()
            .chain(fitting.map(|(place, _)| Aim::Minion(place)))
    }

    pub(super) fn do_combat(
        &mut self,
        source: CardId,
        action: &Action,
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let mut aim = || {
            let aim = player.aim(self, source, action);
            sink.note(self, Event::Chose(Choice::Aim(aim)));
            aim
        };
        match (action, action.harm()) {
            (_, Some((damage, Target::Face, _))) => {
                self.strike(source, damage, Some(Aim::Face), sink)
            }
            (_, Some((damage, Target::Minion | Target::Any, _))) => {
                let aim = aim();
                self.strike(source, damage, aim, sink);
            }
            (_, Some((damage, target, only))) => self.sweep(source, damage, target, only, sink),
            (&Action::Heal(amount), _) => self.heal(self.active, amount.into(), sink),
            (&Action::Buff(attack, health, _), _) => {
                let aim = aim();
                self.buff(source, (attack, health), aim, sink);
            }
            _ => {}
        }
    }

    fn strike(
        &mut self,
        source: CardId,
        damage: Option<u32>,
        aim: Option<Aim>,
        sink: &mut impl Sink,
    ) {
        let keywords = self.me().spec(source).keywords;
        let dealt = match (aim, damage) {
            (Some(Aim::Face), Some(damage)) => {
                self.foe_mut().status.health -= i64::from(damage);
                sink.note(self, Event::BurnedFace { source, damage });
                damage
            }
            (Some(Aim::Minion(place)), _) => {
                let minion = &mut self.foe_mut().board[place];
                let target = *minion;
                let dealt = minion.harm(damage, keywords);
                sink.note(
                    self,
                    Event::Struck {
                        source,
                        target,
                        damage,
                    },
                );
                self.bury(self.waiting(), place, sink);
                dealt
            }
            _ => 0,
        };
        self.steal_life(self.active, dealt.into(), keywords, sink);
    }

    /// The players whose minions a board clear reaches.
    pub(super) fn swept_players(
        &self,
        target: Target,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        [self.waiting(), self.active]
            .into_iter()
            .take(1 + usize::from(target == Target::All))
    }

    fn sweep(
        &mut self,
        source: CardId,
        damage: Option<u32>,
        target: Target,
        only: Option<Set>,
        sink: &mut impl Sink,
    ) {
        let keywords = self.me().spec(source).keywords;
        let table = self.table();
        let (mut minions, mut dealt) = (0, 0);
        for player in self.swept_players(target) {
            let reached = self.targets(player).len();
            let board = self.sides[player].board[..reached].iter_mut();
            for minion in board.filter(|minion| table.reaches(only, player, minion)) {
                minions += 1;
                dealt += u64::from(minion.harm(damage, keywords));
            }
        }
        sink.note(
            self,
            Event::Swept {
                source,
                minions,
                damage,
            },
        );
        for player in self.swept_players(target) {
            for place in (0..self.targets(player).len()).rev() {
                if self.sides[player].board[place].health == 0 {
                    // A minion that is being played has to stay last.
                    let last = self.targets(player).len() - 1;
                    self.sides[player].board.swap(place, last);
                    self.bury(player, last, sink);
                }
            }
        }
        self.steal_life(self.active, dealt, keywords, sink);
    }

    fn buff(
        &mut self,
        source: CardId,
        (attack, health): (u32, u32),
        aim: Option<Aim>,
        sink: &mut impl Sink,
    ) {
        let Some(Aim::Minion(place)) = aim else {
            return;
        };
        let minion = &mut self.me_mut().board[place];
        let target = *minion;
        minion.attack = (minion.attack + attack).min(MAX_STAT);
        minion.health = (minion.health + health).min(MAX_STAT);
        sink.note(self, Event::Buffed { source, target });
    }
}
