//! Carries out the steps that only a duel has.

use smallvec::SmallVec;

use super::cards::{Action, Deed, Step};
use super::choice::{Aim, Player};
use super::event::{Event, Sink};
use super::minion::{MAX_STAT, Minion};
use super::reach::Aims;
use super::state::{Game, Source};
use super::triggers::Subject;
use crate::syntax::effect::{Change, Counted, Happening, Place, Scope};

impl Deed {
    /// With its number multiplied, as by `for each`.
    #[inline]
    pub fn times(self, times: u32) -> Self {
        let scale = |amount: u32| amount.saturating_mul(times).min(MAX_STAT);
        let signed = |amount: i32| amount.signum() * scale(amount.unsigned_abs()) as i32;
        match self {
            Self::Damage(amount) => Self::Damage(scale(amount)),
            Self::Heal(amount) => Self::Heal(scale(amount)),
            Self::Change {
                change,
                is_for_the_turn,
            } => Self::Change {
                change: match change {
                    Change::Buff(attack, health) => Change::Buff(signed(attack), signed(health)),
                    Change::SetAttack(attack) => Change::SetAttack(scale(attack)),
                    Change::SetHealth(health) => Change::SetHealth(scale(health)),
                    keywords => keywords,
                },
                is_for_the_turn,
            },
            deed => deed,
        }
    }

    /// Whether `for each` makes it larger, and does not repeat it.
    fn has_number(self) -> bool {
        match self {
            Self::Change { change, .. } => !matches!(change, Change::Give(_) | Change::Take(_)),
            deed => matches!(deed, Self::Damage(_) | Self::Heal(_)),
        }
    }
}

impl Game<'_> {
    /// What a step's deed comes to when its `for each` or `times` is `count`, and how often it is done.
    #[inline(always)]
    pub(super) fn extent(
        &self,
        source: Source,
        step: &Step,
        deed: Deed,
        count: u32,
    ) -> (Deed, u32) {
        if !self.is_rich {
            return (deed, count);
        }
        let is_repeated = step
            .each
            .is_some_and(|each| matches!(each.of, Counted::Times(_)));
        let is_set = matches!(
            deed,
            Deed::Change {
                change: Change::SetAttack(_) | Change::SetHealth(_),
                ..
            }
        );
        let (deed, times) = match deed.has_number() && !is_repeated {
            true => (deed.times(count), u32::from(count > 0 || is_set)),
            false => (deed, count),
        };
        match deed {
            Deed::Damage(_) if is_repeated => (deed, times + self.spell_damage(source)),
            Deed::Damage(damage) => (Deed::Damage(damage + self.spell_damage(source)), times),
            _ => (deed, times),
        }
    }

    /// What the cards in play add to the damage of this one, if it is a spell.
    #[inline(never)]
    fn spell_damage(&self, source: Source) -> u32 {
        let me = self.me();
        if !me.table.has_statics || source.id.is_some() || me.spec(source.card).body.is_some() {
            return 0;
        }
        let mut total = 0_u32;
        self.visit_statics(|step, times| {
            if let Action::SpellDamage(more) = step.action {
                total = total.saturating_add(more.saturating_mul(times));
            }
        });
        total.min(MAX_STAT)
    }

    /// Does a deed once to those whom the first of `steps` reaches. The rest are for the player to weigh.
    pub(super) fn affect(
        &mut self,
        source: Source,
        deed: Deed,
        steps: &[Step],
        player: &mut dyn Player,
        sink: &mut impl Sink,
    ) {
        let Action::Affect(_, whom, only) = steps[0].action else {
            return;
        };
        let mut aims = Aims::new();
        if whom.scope == Scope::Chosen {
            if let Some(aim) = self.aim(source, steps, player, sink) {
                aims.push(aim);
            }
        } else {
            self.visit_reached(source, (whom, only), &self.it, |aim, _| aims.push(aim));
        }
        if let Scope::Random(most) = whom.scope {
            for kept in 0..aims.len().min(most.into()) {
                let picked = kept + self.me_mut().pile.roll(aims.len() - kept);
                aims.swap(kept, picked);
            }
            aims.truncate(most.into());
        }
        if self.is_rich && whom.scope != Scope::It {
            self.it = aims.iter().map(|&aim| self.mark(aim)).collect();
        }
        let is_sweep = whom.minions && (whom.scope == Scope::Every || aims.len() > 1);
        match deed {
            Deed::Damage(damage) => self.harm(source, Some(damage), &aims, is_sweep, sink),
            Deed::Destroy => self.harm(source, None, &aims, is_sweep, sink),
            Deed::Choose => {}
            _ => self.alter(source, deed, &aims, sink),
        }
        self.refresh_auras(sink);
    }

    /// All are hit at once, and only then do any die. With no `damage` they are destroyed.
    fn harm(
        &mut self,
        source: Source,
        damage: Option<u32>,
        aims: &[Aim],
        is_sweep: bool,
        sink: &mut impl Sink,
    ) {
        let dealer = self.is_rich.then(|| self.subject(source));
        let printed = self.me().spec(source.card).keywords;
        let keywords = dealer
            .and_then(|dealer| dealer.card)
            .map_or(printed, |card| card.keywords);
        let (source, mut minions, mut total) = (source.card, 0, 0);
        for &aim in aims {
            let (player, place) = self.locate(aim);
            let side = &mut self.sides[player & 1];
            let (dealt, victim) = match (place, damage) {
                (None, None) => continue,
                (None, Some(damage)) => {
                    side.status.health -= i64::from(damage);
                    sink.note(
                        self,
                        Event::BurnedFace {
                            source,
                            player,
                            damage,
                        },
                    );
                    (damage, Subject::player(player))
                }
                (Some(place), _) => {
                    let target = side.board[place];
                    let dealt = side.board[place].harm(damage, keywords);
                    let victim = Subject::minion(player, side.board[place]);
                    minions += 1;
                    if !is_sweep {
                        sink.note(
                            self,
                            Event::Struck {
                                source,
                                player,
                                target,
                                damage,
                            },
                        );
                    }
                    (dealt, victim)
                }
            };
            total += u64::from(dealt);
            if let Some(dealer) = dealer.filter(|_| dealt > 0) {
                self.notice_damage(dealer, victim);
            }
        }
        if is_sweep && (minions > 0 || aims.is_empty()) {
            sink.note(
                self,
                Event::Swept {
                    source,
                    aims,
                    damage,
                },
            );
        }
        match aims.first().map(|&aim| self.locate(aim)) {
            Some((player, Some(place))) if aims.len() == 1 => self.bury(player, place, sink),
            _ if minions > 0 => _ = self.bury_the_dead(sink),
            _ => {}
        }
        self.steal_life(self.active, total, keywords, sink);
    }

    /// Any deed but harm.
    fn alter(&mut self, source: Source, deed: Deed, aims: &[Aim], sink: &mut impl Sink) {
        let mut minions: SmallVec<[(usize, Minion); 8]> = SmallVec::new();
        for &aim in aims {
            match (self.locate(aim), deed) {
                ((side, Some(place)), Deed::Heal(_)) if self.wounds(side, Some(place)) == 0 => {}
                ((side, Some(place)), _) => {
                    minions.push((side, self.sides[side].board[place]));
                    self.alter_minion(side, place, deed);
                }
                ((side, None), Deed::Heal(amount)) => self.heal(side, amount.into(), sink),
                (
                    (player, None),
                    Deed::Change {
                        change: Change::SetHealth(health),
                        ..
                    },
                ) => {
                    self.sides[player].status.set_bare_health(health.into());
                    sink.note(self, Event::HealthSet { player });
                }
                _ => {}
            }
        }
        if minions.is_empty() {
            return;
        }
        if let Deed::Bounce | Deed::Transform(_) = deed {
            for &(side, minion) in &minions {
                self.as_player(side, |game| game.replace(minion, deed));
            }
        }
        let (source, minions) = (source.card, &minions[..]);
        sink.note(
            self,
            Event::Altered {
                source,
                deed,
                minions,
            },
        );
        if self.is_rich {
            self.bury_the_dead(sink);
        }
    }

    fn alter_minion(&mut self, player: usize, place: usize, deed: Deed) {
        let side = &mut self.sides[player];
        let minion = &mut side.board[place];
        match (deed, side.layers.get_mut(place)) {
            (
                Deed::Change {
                    change: Change::Buff(attack, health),
                    ..
                },
                None,
            ) => {
                minion.attack = (minion.attack + attack as u32).min(MAX_STAT);
                minion.health = (minion.health + health as u32).min(MAX_STAT);
            }
            (
                Deed::Change {
                    change,
                    is_for_the_turn,
                },
                Some(layers),
            ) => {
                layers.change(minion, change, is_for_the_turn);
            }
            (Deed::Heal(amount), Some(layers)) => {
                layers.set_health(minion, minion.health + amount);
                let healed = Subject::minion(player, *minion);
                self.notice(Happening::Healed, healed, None);
            }
            (Deed::Silence, Some(layers)) => {
                let printed = side.table.spec(minion.card).body.unwrap_or(*minion);
                layers.silence(minion, &printed);
                let twins = side.play.iter_mut().filter(|twin| twin.id == minion.id);
                twins.for_each(|twin| twin.is_silenced = true);
            }
            _ => {}
        }
    }

    /// Takes a minion of the active player off the board, with no death, and no summoning of a new shape.
    fn replace(&mut self, minion: Minion, deed: Deed) {
        let Some(place) = self.me().find(minion.id) else {
            return;
        };
        let card = self.leave_play(place);
        let Deed::Transform(token) = deed else {
            if let Some(card) = card {
                self.put(card, Place::Hand);
            }
            return;
        };
        self.me_mut().status.set_aside += u32::from(card.is_some());
        let old = self.mark_of(minion.id);
        let new = self
            .table()
            .token(token)
            .and_then(|token| self.enter(token, false));
        if let (Some(id), Some(place)) = (new, self.it.iter().position(|&mark| mark == old)) {
            self.it[place] = self.mark_of(id);
        }
    }
}
