//! What holds only for a time: auras, and changes for the turn.

use smallvec::{SmallVec, smallvec};

use super::cards::{Action, Deed};
use super::event::{Event, Sink};
use super::layers::{Layer, Layers};
use super::minion::Minion;
use super::state::{Game, Source};
use crate::syntax::effect::Scope;

/// For each side, for each place on its board.
type Loans = [SmallVec<[Layer; 8]>; 2];

impl Game<'_> {
    /// Gives each minion what the auras in play now lend it.
    #[inline]
    pub(super) fn refresh_auras(&mut self, sink: &mut impl Sink) {
        while self.has_auras && self.lend(sink) {}
    }

    /// Says whether that killed a minion, whose own aura may then have ended.
    fn lend(&mut self, sink: &mut impl Sink) -> bool {
        let mut loans: Loans =
            (self.sides.each_ref()).map(|side| smallvec![Layer::default(); side.board.len()]);
        let arriving = self.arriving.take();
        for owner in 0..2 {
            self.as_player(owner, |game| game.add_loans(&mut loans));
        }
        self.arriving = arriving;
        self.restate(sink, |side, place, layers, minion| {
            layers.lend(minion, loans[side][place])
        })
    }

    fn add_loans(&self, loans: &mut Loans) {
        let me = self.me();
        for held in me.play.iter().filter(|held| !held.is_silenced) {
            let source = Source {
                card: held.card,
                id: Some(held.id),
            };
            for step in &me.spec(held.card).auras {
                let Action::Affect(deed, whom, only) = step.action else {
                    continue;
                };
                let count = |count| self.count_with(count, source, &[]);
                if (step.condition.as_ref())
                    .is_some_and(|test| !test.bound.holds(count(&test.count)))
                {
                    continue;
                }
                let times = step.each.as_ref().map_or(1, count);
                let (Deed::Change { change, .. }, 1..) = (deed.times(times), times) else {
                    continue;
                };
                debug_assert!(matches!(whom.scope, Scope::Every | Scope::This));
                self.visit_reached(source, (whom, None), &[], |aim, minion| {
                    if let ((side, Some(place)), Some(&minion)) = (self.locate(aim), minion) {
                        let holder = &self.sides[side];
                        if holder
                            .table
                            .reaches(only, &holder.layers[place].bare(minion))
                        {
                            loans[side][place].add(Layer::added_by(change));
                        }
                    }
                });
            }
        }
    }

    /// Ends the changes that were for the turn.
    pub(super) fn wear_off(&mut self, sink: &mut impl Sink) {
        self.restate(sink, |_, _, layers, minion| layers.wear_off(minion));
    }

    /// Lets `edit` change each minion, and tells of those that it does. Says whether any died.
    fn restate(
        &mut self,
        sink: &mut impl Sink,
        edit: impl Fn(usize, usize, &mut Layers, &mut Minion) -> bool,
    ) -> bool {
        let mut changed: SmallVec<[(usize, Minion); 4]> = SmallVec::new();
        for (player, side) in self.sides.iter_mut().enumerate() {
            for (place, (layers, minion)) in side.layers.iter_mut().zip(&mut side.board).enumerate()
            {
                let was = *minion;
                if edit(player, place, layers, minion) && was != *minion {
                    changed.push((player, was));
                }
            }
        }
        if changed.is_empty() {
            return false;
        }
        sink.note(self, Event::Restated(&changed));
        self.bury_the_dead(sink)
    }
}
