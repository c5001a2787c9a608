//! Whom a step of a duel reaches, and what it counts among them.

use smallvec::SmallVec;

use super::cards::{Action, Set};
use super::choice::Aim;
use super::minion::Minion;
use super::state::{Game, Mark, Source};
use crate::deck::Keyword;
use crate::syntax::effect::{Measure, Scope, Whom};

pub type Aims = SmallVec<[Aim; 16]>;

impl Game<'_> {
    /// The side of a target, and if it is a minion its place there.
    #[inline]
    pub(super) fn locate(&self, aim: Aim) -> (usize, Option<usize>) {
        match aim {
            Aim::Face => (self.waiting(), None),
            Aim::Minion(place) => (self.waiting(), Some(place)),
            Aim::You => (self.active & 1, None),
            Aim::Friend(place) => (self.active & 1, Some(place)),
        }
    }

    #[inline]
    fn aim_at(&self, side: usize, place: Option<usize>) -> Aim {
        if side == self.active {
            place.map_or(Aim::You, Aim::Friend)
        } else {
            place.map_or(Aim::Face, Aim::Minion)
        }
    }

    pub(super) fn mark(&self, aim: Aim) -> Mark {
        let (side, place) = self.locate(aim);
        Mark::new(side, place.map(|place| self.sides[side].board[place].id))
    }

    /// A card of the active player in play.
    pub(super) fn mark_of(&self, id: u16) -> Mark {
        Mark::new(self.active, Some(id))
    }

    /// Where it is now; nowhere if it has left the board.
    pub(super) fn aim_of(&self, mark: Mark) -> Option<Aim> {
        let side = usize::from(mark.side);
        let place = match mark.id {
            Some(id) => Some(self.sides[side].place_of(id)?),
            None => None,
        };
        Some(self.aim_at(side, place))
    }

    /// Visits all that fit, the enemy's side first. `it` is what that word stands for.
    #[inline(always)]
    pub(super) fn visit_reached(
        &self,
        source: Source,
        (whom, only): (Whom, Option<Set>),
        it: &[Mark],
        mut visit: impl FnMut(Aim, Option<&Minion>),
    ) {
        let itself = source.id.map(|id| self.mark_of(id));
        if let Scope::This | Scope::It = whom.scope {
            let is_it = whom.scope == Scope::It;
            let marks = if is_it { it } else { itself.as_slice() };
            for aim in marks.iter().filter_map(|&mark| self.aim_of(mark)) {
                let (side, place) = self.locate(aim);
                let minion = place.map(|place| &self.sides[side].board[place]);
                if only.is_none()
                    || minion.is_some_and(|one| self.sides[side].table.reaches(only, one))
                {
                    visit(aim, minion);
                }
            }
            return;
        }
        for side in [self.waiting(), self.active & 1] {
            let (is_friendly, table) = (side == self.active, self.sides[side].table);
            if !whom.sides.has(is_friendly) {
                continue;
            }
            let is_passed = |id| {
                let mark = Mark::new(side, id);
                whom.is_other && (itself == Some(mark) || whom.passes_it && it.contains(&mark))
            };
            if whom.players && !is_passed(None) && self.player_fits(side, only) {
                visit(self.aim_at(side, None), None);
            }
            if !whom.minions {
                continue;
            }
            let arriving = self.arriving.filter(|_| is_friendly);
            let may_hide = whom.scope == Scope::Chosen && !is_friendly;
            for (place, minion) in self.sides[side].board.iter().enumerate() {
                let is_out =
                    (may_hide && minion.has(Keyword::Stealth)) || Some(minion.id) == arriving;
                if !is_out && !is_passed(Some(minion.id)) && table.reaches(only, minion) {
                    visit(self.aim_at(side, Some(place)), Some(minion));
                }
            }
        }
    }

    /// A description is of minions, and lets any player through. Only `[damaged]` is asked of both.
    #[inline]
    pub(super) fn player_fits(&self, side: usize, only: Option<Set>) -> bool {
        !self.sides[side].table.asks_for_damage(only) || self.wounds(side, None) > 0
    }

    pub(super) fn reached(&self, source: Source, reach: (Whom, Option<Set>)) -> Aims {
        let mut aims = Aims::new();
        self.visit_reached(source, reach, &self.it, |aim, _| aims.push(aim));
        aims
    }

    /// Every target that the action could be given; none if it takes none.
    pub(super) fn aims(&self, source: Source, action: &Action) -> Aims {
        match *action {
            Action::Affect(_, whom, only) if whom.scope == Scope::Chosen => {
                self.reached(source, (whom, only))
            }
            _ => Aims::new(),
        }
    }

    /// The health that a minion or a player is missing.
    #[inline]
    pub(super) fn wounds(&self, side: usize, place: Option<usize>) -> u32 {
        let side = &self.sides[side & 1];
        match place {
            Some(place) => side.layers[place].most_health() - side.board[place].health,
            None => (i64::from(self.rules.health) - side.status.bare_health()).max(0) as u32,
        }
    }

    /// Adds up a measure over all that fit. Without a duel there are none.
    pub(super) fn measure(
        &self,
        source: Source,
        reach: (Whom, Option<Set>),
        measure: Measure,
        it: &[Mark],
    ) -> u32 {
        if measure == Measure::Gone {
            return it
                .iter()
                .filter(|&&mark| self.aim_of(mark).is_none())
                .count() as u32;
        }
        let mut total = 0_u32;
        self.visit_reached(source, reach, it, |aim, minion| {
            let (side, place) = self.locate(aim);
            total = total.saturating_add(match (measure, minion) {
                (Measure::Attack, _) => minion.map_or(0, |minion| minion.attack),
                (Measure::Health, Some(minion)) => minion.health,
                (Measure::Health, None) => self.sides[side].status.bare_health().max(0) as u32,
                (Measure::Damage, _) => self.wounds(side, place),
                (Measure::Number | Measure::Gone, _) => 1,
            });
        });
        total * u32::from(self.is_duel)
    }
}
