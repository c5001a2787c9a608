//! What a deed is worth on each target, and where to aim it.

use std::hint::select_unpredictable as select;

use super::appraise::{Appraiser, DECISIVE, Guess};
use crate::deck::{Keyword, Keywords};
use crate::game::cards::{Action, Deed, Spec, Step};
use crate::game::choice::Aim;
use crate::game::layers::Layers;
use crate::game::merit::helps;
use crate::game::minion::Minion;
use crate::game::state::Source;
use crate::syntax::effect::{Change, Scope};

impl Appraiser<'_, '_> {
    /// The worth of doing the deed of the first of these steps so many times.
    #[inline]
    pub fn deed(
        &self,
        source: Source,
        deed: Deed,
        steps: &[Step],
        guess: Option<Guess>,
        times: u32,
    ) -> i64 {
        let Action::Affect(_, whom, only) = steps[0].action else {
            return 0;
        };
        let (game, times) = (self.game, i64::from(times));
        match whom.scope {
            Scope::Chosen => {
                return times * self.best(source, deed, steps).map_or(0, |(worth, _)| worth);
            }
            Scope::This if source.id.is_none() => return times * self.on_arrival(source, deed),
            Scope::It if guess.is_some_and(|guess| guess.is_gone) => return 0,
            _ => {}
        }
        let it = guess.map(|guess| guess.it);
        let it = if it.is_some() {
            it.as_slice()
        } else {
            &game.it
        };
        let (mut total, mut reached, mut burst) = (0, 0, 0);
        game.visit_reached(source, (whom, only), it, |aim, minion| {
            total += self.on_target(source, deed, &steps[1..], aim, minion);
            reached += 1;
            if let (Aim::Friend(_), Some(minion)) = (aim, minion) {
                burst += added_damage(deed, minion);
            }
        });
        match whom.scope {
            Scope::Random(most) => total * times * i64::from(most).min(reached) / reached.max(1),
            _ if self.wins_with(burst) => DECISIVE,
            _ => total * times,
        }
    }

    /// The best target for the first of these steps, which is under way.
    pub fn aim(&self, source: Source, steps: &[Step]) -> Option<Aim> {
        let step = &steps[0];
        let Action::Affect(deed, ..) = step.action else {
            return None;
        };
        if !self.game.is_rich
            && let Some((_, aim)) = self.plain_harm(self.game.me().spec(source.card), step)
        {
            return aim;
        }
        let count = step.each.map_or(1, |each| self.count(&each, source, None));
        let (deed, _) = self.game.extent(source, step, deed, count);
        self.best(source, deed, steps).map(|(_, aim)| aim)
    }

    /// The worth of a step of harm and its best target, in a duel of simple cards. It is what the
    /// rest of this file comes to there, and most of what such a duel costs.
    #[inline(always)]
    pub fn plain_harm(&self, spec: &Spec, step: &Step) -> Option<(i64, Option<Aim>)> {
        let (damage, whom, only) = match step.action {
            _ if step.condition.is_some() => return None,
            Action::Affect(Deed::Damage(damage), whom, only) => (Some(damage), whom, only),
            Action::Affect(Deed::Destroy, whom, only) => (None, whom, only),
            _ => return None,
        };
        let (me, foe) = (self.game.me(), self.game.foe());
        let loss = |minion: &Minion| match damage {
            Some(damage) => harm(minion, minion.worth(), damage, spec.keywords),
            None => minion.worth().into(),
        };
        let face = damage
            .filter(|_| whom.players)
            .map(|damage| match i64::from(damage) {
                damage if damage >= foe.status.health => DECISIVE,
                damage => (damage + 1) / 2,
            });
        if whom.scope == Scope::Every {
            let mut worth = face.unwrap_or(0);
            for (side, sign) in [
                (foe, i64::from(whom.minions)),
                (me, -i64::from(whom.sides.has(true))),
            ] {
                for minion in &side.board[..side.board.len() * usize::from(sign != 0)] {
                    if side.table.reaches(only, minion) {
                        worth += sign * loss(minion);
                    }
                }
            }
            return Some((worth, None));
        }
        let (mut best, mut found) = (-1, 0);
        for (place, minion) in foe.board[..foe.board.len() * usize::from(whom.minions)]
            .iter()
            .enumerate()
        {
            if foe.table.reaches(only, minion) {
                let rank = loss(minion) << 32 | i64::from(minion.attack);
                found = select(rank >= best, place, found);
                best = best.max(rank);
            }
        }
        let face = face
            .map(|worth| worth * i64::from(self.goes_face || worth == DECISIVE || !whom.minions));
        Some(match face {
            Some(worth) if worth >= best >> 32 => (worth, Some(Aim::Face)),
            _ => (best.max(0) >> 32, (best >= 0).then_some(Aim::Minion(found))),
        })
    }

    /// Among targets worth the same it takes the face, then the most dangerous enemy or the best friend.
    fn best(&self, source: Source, deed: Deed, steps: &[Step]) -> Option<(i64, Aim)> {
        let Action::Affect(_, whom, only) = steps[0].action else {
            return None;
        };
        let (mut best, mut found) = (i64::MIN, Aim::Face);
        self.game
            .visit_reached(source, (whom, only), &self.game.it, |aim, minion| {
                let mut worth = self.on_target(source, deed, &steps[1..], aim, minion);
                let tie_break = match (aim, minion) {
                    (Aim::Minion(_), Some(minion)) => 1 + minion.attack,
                    (Aim::Friend(_), Some(minion)) => {
                        worth += DECISIVE * i64::from(self.wins_with(added_damage(deed, minion)));
                        (1 + minion.worth()) * u32::from(helps(deed))
                    }
                    (Aim::Face, _) if matches!(deed, Deed::Damage(_)) => {
                        worth *=
                            i64::from(self.goes_face || worth >= DECISIVE / 2 || !whom.minions);
                        u32::MAX
                    }
                    _ => 0,
                };
                let rank =
                    worth.clamp(i32::MIN.into(), i32::MAX.into()) << 32 | i64::from(tie_break);
                if rank >= best {
                    (best, found) = (rank, aim);
                }
            });
        (best > i64::MIN).then_some((best >> 32, found))
    }

    /// Whether so much more damage from the board makes the difference between a win now and none.
    #[inline]
    fn wins_with(&self, burst: i64) -> bool {
        let (me, foe) = (self.game.me(), self.game.foe());
        burst > 0
            && self.game.is_rich
            && self.game.active == self.game.whose_turn()
            && !foe.has_taunt()
            && (1..=burst).contains(&(foe.status.health - me.face_damage() as i64))
    }

    /// What the active player gains by a deed on one target, and by the `later` steps about it.
    #[inline(always)]
    fn on_target(
        &self,
        source: Source,
        deed: Deed,
        later: &[Step],
        aim: Aim,
        minion: Option<&Minion>,
    ) -> i64 {
        let game = self.game;
        let (side, place) = game.locate(aim);
        let keywords = game.me().spec(source.card).keywords;
        let gain = match (place, minion, deed) {
            (Some(place), Some(minion), Deed::Damage(damage)) => {
                -harm(minion, game.sides[side].worth(place), damage, keywords)
            }
            (Some(place), _, Deed::Destroy) => -i64::from(game.sides[side].worth(place)),
            (Some(place), Some(minion), _) => {
                self.on_minion(side, deed, *minion, game.sides[side].layers.get(place))
            }
            _ => self.on_player(side, deed),
        };
        let worth = if side == game.active { gain } else { -gain };
        if later.is_empty() || !game.is_rich {
            return worth;
        }
        let is_gone = minion.is_some_and(|minion| match deed {
            Deed::Damage(damage) => minion.would_die_of(damage, keywords),
            deed => matches!(deed, Deed::Destroy | Deed::Bounce),
        });
        let it = game.mark(aim);
        worth + self.sequel(source, later, Guess { it, is_gone })
    }

    /// For `this` on a minion that is still in the hand.
    fn on_arrival(&self, source: Source, deed: Deed) -> i64 {
        let Some(mut body) = self.game.me().spec(source.card).body else {
            return 0;
        };
        let layers = Layers::new(&mut body, 0);
        match deed {
            Deed::Damage(damage) => -i64::from(damage),
            Deed::Destroy => -i64::from(body.worth()),
            deed => self.on_minion(self.game.active, deed, body, Some(&layers)),
        }
    }

    /// What a minion's owner gains by anything but harm: it is tried on a copy.
    #[inline(never)]
    fn on_minion(&self, side: usize, deed: Deed, was: Minion, layers: Option<&Layers>) -> i64 {
        let (table, mut minion) = (self.game.sides[side].table, was);
        let (has_layers, mut layers) = (layers.is_some(), layers.copied().unwrap_or_default());
        let worth = |minion: &Minion, layers: &Layers| match minion.health {
            0 => 0,
            _ => i64::from(minion.worth()) + i64::from(layers.promise),
        };
        let (before, printed) = (worth(&was, &layers), table.spec(was.card));
        match deed {
            Deed::Change {
                change: Change::Buff(attack, health),
                ..
            } if !has_layers => {
                return i64::from(attack + health) + i64::from(attack) * i64::from(was.attacks) / 2;
            }
            Deed::Change {
                change,
                is_for_the_turn,
            } => layers.change(&mut minion, change, is_for_the_turn),
            Deed::Heal(amount) => layers.set_health(&mut minion, was.health + amount),
            Deed::Silence => layers.silence(&mut minion, &printed.body.unwrap_or(was)),
            // The card can be played again, at its price.
            Deed::Bounce => {
                return i64::from(printed.merit.worth / 2) * i64::from(printed.card.is_some())
                    - before;
            }
            Deed::Transform(token) => {
                let shape = table.token(token).map(|token| table.spec(token).merit);
                return shape.map_or(0, |merit| i64::from(merit.worth) + i64::from(merit.promise))
                    - before;
            }
            Deed::Damage(_) | Deed::Destroy | Deed::Choose => {}
        }
        let blows = |minion: &Minion| i64::from(minion.attack) * i64::from(minion.attacks);
        let at_once = (blows(&minion) - blows(&was)) * i64::from(side == self.game.whose_turn());
        match deed {
            Deed::Change {
                is_for_the_turn: true,
                ..
            } if minion.health > 0 => at_once * 2 / 3,
            _ => worth(&minion, &layers) - before + at_once / 2,
        }
    }

    /// What a player gains by it.
    #[inline]
    fn on_player(&self, side: usize, deed: Deed) -> i64 {
        let status = &self.game.sides[side & 1].status;
        let (offered, gained) = match deed {
            Deed::Damage(damage) => (0, -i64::from(damage)),
            Deed::Heal(amount) => (
                amount.into(),
                amount.min(self.game.wounds(side, None)).into(),
            ),
            Deed::Change {
                change: Change::SetHealth(health),
                ..
            } => (0, i64::from(health) - status.bare_health()),
            _ => return 0,
        };
        match gained {
            // A draw is no reason to play it.
            _ if status.health + gained <= 0 => {
                -DECISIVE * (1 + i64::from(side == self.game.active))
            }
            _ if side == self.game.active && self.is_pressed() => gained,
            ..0 => (gained - 1) / 2,
            // Healing waits while most of it would be wasted.
            _ if 2 * gained > offered => (gained + 1) / 2,
            _ => 0,
        }
    }
}

/// What its owner loses if a minion of this worth takes the damage. A scratch counts for nothing.
#[inline(always)]
fn harm(minion: &Minion, worth: u32, damage: u32, source: Keywords) -> i64 {
    if damage == 0 || minion.has(Keyword::Shield) {
        return damage.min(1).into();
    }
    let wound = select(2 * damage >= minion.health, damage / 2, 0);
    select(
        (damage >= minion.health) | source.has(Keyword::Poison),
        worth,
        wound,
    )
    .into()
}

/// What a buff adds to the damage that a minion can still do to the face.
#[inline]
fn added_damage(deed: Deed, minion: &Minion) -> i64 {
    match deed {
        Deed::Change {
            change: Change::Buff(attack, _),
            ..
        } => i64::from(attack) * i64::from(minion.face_strikes()),
        _ => 0,
    }
}
