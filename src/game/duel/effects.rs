//! What cards do on being played.

use smallvec::SmallVec;

use super::army::{Action, Condition, Spec};
use super::state::{Game, MAX_STAT};
use super::{Event, Sink};
use crate::game::seat::CardId;
use crate::syntax::effect::Target;

/// The target of an effect: a minion is the enemy's if it is harmed, and one's own if it is buffed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Face,
    Minion(usize),
}

impl Game<'_> {
    /// Every target that the effect could be given; none if it takes none.
    pub(super) fn aims(&self, action: &Action) -> impl Iterator<Item = Aim> {
        let (player, only, face) = match action {
            Action::Harm(_, Target::Minion, only) => (self.waiting(), Some(only), None),
            Action::Harm(_, Target::Any, only) => (self.waiting(), Some(only), Some(Aim::Face)),
            Action::Buff(_, _, only) => (self.active, Some(only), None),
            _ => (self.active, None, None),
        };
        let minions = self.settled(player).iter().enumerate();
        let fitting =
            minions.filter(move |(_, minion)| only.is_some_and(|only| only.holds(player, minion)));
        face.into_iter()
            .chain(fitting.map(|(place, _)| Aim::Minion(place)))
    }

    /// Carries out a card's effects in order. Only then does anyone lose, so both can die together.
    pub(super) fn resolve(
        &mut self,
        source: CardId,
        mut aim: impl FnMut(&Game, &Spec, &Action) -> Option<Aim>,
        sink: &mut impl Sink,
    ) {
        let spec = self.me().spec(source);
        self.arriving = spec.body.is_some();
        for action in &spec.actions {
            match *action {
                Action::Draw(cards) => self.draw(cards, sink),
                Action::Find(depth, ref fits) => self.find(depth, fits, sink),
                Action::Harm(damage, Target::Face, _) => {
                    self.strike(source, damage, Some(Aim::Face), sink)
                }
                Action::Harm(damage, Target::Minion | Target::Any, _) => {
                    self.strike(source, damage, aim(self, spec, action), sink);
                }
                Action::Harm(damage, target, ref only) => {
                    self.sweep(source, damage, target, only, sink)
                }
                Action::Heal(amount) => self.heal(self.active, amount.into(), sink),
                Action::Buff(attack, health, _) => {
                    self.buff(source, (attack, health), aim(self, spec, action), sink);
                }
                Action::Ramp(mana) => {
                    let gauges = &mut self.me_mut().gauges;
                    gauges.ramp = gauges.ramp.saturating_add(mana);
                    sink.note(self, Event::Ramped(mana));
                }
            }
        }
        self.arriving = false;
        self.over = self.sides.iter().any(|side| side.has_lost());
    }

    fn find(&mut self, depth: Option<u32>, fits: &[bool], sink: &mut impl Sink) {
        let has_room = self.hand_room() > 0;
        let me = self.me_mut();
        let mut unseen: SmallVec<[u16; 64]> = SmallVec::from_elem(0, fits.len());
        for card in me.cards.in_pile().chain(me.cards.prizes().iter().copied()) {
            unseen[usize::from(card)] += 1;
        }
        let army = me.army;
        let fits = |card| fits[usize::from(card)];
        let fresh = |card| u32::from(unseen[usize::from(card)]) >= army.spec(card).count;
        let found = match depth {
            Some(depth) => me.cards.dig(depth, fits, fresh),
            None => me.cards.search(fits, fresh),
        };
        let lost = found
            .filter(|_| !has_room)
            .and_then(|_| me.cards.hand.pop());
        sink.note(self, lost.map_or(Event::Found(found), Event::Burned));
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
                self.foe_mut().gauges.health -= i64::from(damage);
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
        only: &Condition,
        sink: &mut impl Sink,
    ) {
        let keywords = self.me().spec(source).keywords;
        let (mut minions, mut dealt) = (0, 0);
        for player in self.swept_players(target) {
            let settled = self.settled(player).len();
            let board = self.sides[player].board[..settled].iter_mut();
            for minion in board.filter(|minion| only.holds(player, minion)) {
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
            for place in (0..self.settled(player).len()).rev() {
                if self.sides[player].board[place].health == 0 {
                    // A minion that is being played has to stay last.
                    let last = self.settled(player).len() - 1;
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
