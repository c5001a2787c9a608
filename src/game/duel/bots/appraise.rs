//! What a card is worth in a position, in points of attack and health, and where to aim it.

use std::cell::OnceCell;
use std::hint::select_unpredictable as select;

use super::Bot;
use crate::deck::{Keyword, Keywords};
use crate::game::duel::Game;
use crate::game::duel::army::{Action, Condition, Spec};
use crate::game::duel::effects::Aim;
use crate::game::duel::state::Minion;
use crate::syntax::effect::Target;

/// More than any card is worth: the game is won, or with a minus lost.
const DECISIVE: i64 = 4000;
const CARD_DRAWN: i64 = 3;
const CARD_FOUND: i64 = 4;
/// Ramp counts for each turn until the cap, up to so many.
const RAMP_TURNS: u32 = 5;

pub struct Appraiser<'g, 'a> {
    game: &'g Game<'a>,
    goes_face: bool,
    pressed: OnceCell<bool>,
}

impl<'g, 'a> Appraiser<'g, 'a> {
    #[inline]
    pub fn new(bot: Bot, game: &'g Game<'a>) -> Self {
        Self {
            game,
            goes_face: bot.goes_face(game),
            pressed: OnceCell::new(),
        }
    }

    /// The worth of playing the card now; 0 if it is better kept.
    #[inline]
    pub fn card(&self, spec: &Spec) -> u32 {
        let effects: i64 = spec
            .actions
            .iter()
            .map(|action| self.action(spec, action))
            .sum();
        let worth = (i64::from(spec.worth) + effects).clamp(0, u32::MAX.into()) as u32;
        // Removal waits for a target that repays its mana, while it can afford to.
        let waits = spec.is_removal & (1..=spec.cost).contains(&worth);
        if waits && !self.is_pressed() && self.game.hand_room() > 0 {
            0
        } else {
            worth
        }
    }

    /// The best target for an effect that takes one, and what hitting it is worth.
    pub fn aim(&self, spec: &Spec, action: &Action) -> Option<(i64, Aim)> {
        match *action {
            Action::Harm(damage, target, ref only) => {
                // Among targets worth the same, the most dangerous.
                let worth =
                    |minion: &Minion| (self.harm(minion, damage, spec.keywords), minion.attack);
                let minion = self.best_minion(self.game.waiting(), only, worth);
                let Some(damage) = damage.filter(|_| target == Target::Any) else {
                    return minion;
                };
                let face = Some(self.face(damage))
                    .filter(|&worth| self.goes_face || worth == DECISIVE)
                    .unwrap_or(0);
                minion
                    .filter(|&(worth, _)| worth > face)
                    .or(Some((face, Aim::Face)))
            }
            Action::Buff(attack, health, ref only) => {
                self.best_minion(self.game.active, only, |minion| {
                    let at_once = i64::from(attack) * i64::from(minion.attacks) / 2;
                    (i64::from(attack + health) + at_once, minion.worth())
                })
            }
            _ => None,
        }
    }

    /// The player's minion that fits and has the highest worth, and then the highest tie-break.
    #[inline]
    fn best_minion(
        &self,
        player: usize,
        only: &Condition,
        worth: impl Fn(&Minion) -> (i64, u32),
    ) -> Option<(i64, Aim)> {
        let (mut best, mut found) = (-1, 0);
        for (place, minion) in self.game.settled(player).iter().enumerate() {
            if only.holds(player, minion) {
                let (worth, tie_break) = worth(minion);
                let rank = worth << 32 | i64::from(tie_break);
                found = select(rank >= best, place, found);
                best = best.max(rank);
            }
        }
        (best >= 0).then_some((best >> 32, Aim::Minion(found)))
    }

    #[inline]
    fn action(&self, spec: &Spec, action: &Action) -> i64 {
        match *action {
            Action::Draw(cards) => self.draw(cards),
            Action::Find(_, ref fits) => {
                let cards = &self.game.me().cards;
                let mut unseen = cards.in_pile().chain(cards.prizes().iter().copied());
                if unseen.any(|card| fits[usize::from(card)]) {
                    self.draw(1).signum() * CARD_FOUND
                } else {
                    0
                }
            }
            Action::Harm(damage, Target::Face, _) => self.face(damage.unwrap_or(0)),
            Action::Harm(damage, to @ (Target::Enemies | Target::All), ref only) => {
                self.sweep(damage, to, only, spec.keywords)
            }
            Action::Harm(..) | Action::Buff(..) => {
                self.aim(spec, action).map_or(0, |(worth, _)| worth)
            }
            Action::Heal(amount) => self.heal(amount.into()),
            Action::Ramp(mana) => self.ramp(mana),
        }
    }

    /// Whether the enemy's board would kill in two turns.
    fn is_pressed(&self) -> bool {
        *self.pressed.get_or_init(|| {
            let threat: i64 = self
                .game
                .foe()
                .board
                .iter()
                .map(|minion| i64::from(minion.attack))
                .sum();
            2 * threat >= self.game.me().gauges.health
        })
    }

    fn draw(&self, cards: u32) -> i64 {
        let (game, me) = (self.game, self.game.me());
        let drawn = me.cards.pile().min(cards as usize);
        // Playing the card makes room for one.
        let kept = drawn.min(game.hand_room().saturating_add(1)) as i64;
        let worth = CARD_DRAWN * (2 * kept - drawn as i64);
        if game.rules.fatigue {
            let missed = i64::from(cards) - drawn as i64;
            let damage = missed * i64::from(me.gauges.fatigue) + missed * (missed + 1) / 2;
            if damage >= me.gauges.health {
                -DECISIVE
            } else {
                worth - damage
            }
        } else if drawn > 0 && me.cards.pile() - drawn < 2 * game.rules.draw as usize {
            // An empty pile loses, so its last cards are turns of life.
            -DECISIVE
        } else {
            worth
        }
    }

    fn face(&self, damage: u32) -> i64 {
        let damage = i64::from(damage);
        if damage >= self.game.foe().gauges.health {
            DECISIVE
        } else {
            (damage + 1) / 2
        }
    }

    /// What its owner loses if the minion is harmed so. A scratch counts for nothing.
    #[inline(always)]
    fn harm(&self, minion: &Minion, damage: Option<u32>, source: Keywords) -> i64 {
        let Some(damage) = damage else {
            return minion.worth().into();
        };
        if damage == 0 || minion.has(Keyword::Shield) {
            return damage.min(1).into();
        }
        let wound = select(2 * damage >= minion.health, damage / 2, 0);
        select(
            (damage >= minion.health) | source.has(Keyword::Poison),
            minion.worth(),
            wound,
        )
        .into()
    }

    fn sweep(
        &self,
        damage: Option<u32>,
        target: Target,
        only: &Condition,
        source: Keywords,
    ) -> i64 {
        let loss = |player: usize| -> i64 {
            let reached = self
                .game
                .settled(player)
                .iter()
                .filter(|minion| only.holds(player, minion));
            reached
                .map(|minion| self.harm(minion, damage, source))
                .sum()
        };
        let gain = loss(self.game.waiting());
        if target == Target::All {
            gain - loss(self.game.active)
        } else {
            gain
        }
    }

    fn heal(&self, amount: i64) -> i64 {
        let healed = amount.min(i64::from(self.game.rules.health) - self.game.me().gauges.health);
        match healed {
            _ if self.is_pressed() => healed,
            _ if 2 * healed > amount => (healed + 1) / 2,
            _ => 0,
        }
    }

    fn ramp(&self, mana: u32) -> i64 {
        let (game, rules) = (self.game, self.game.rules);
        let gain = |ahead: u32| {
            let due = rules.mana_on(game.own_turn() + ahead, game.seat(game.active));
            let room = rules
                .mana_cap
                .unwrap_or(u32::MAX)
                .saturating_sub(due.saturating_add(game.me().gauges.ramp));
            i64::from(mana.min(room))
        };
        (1..RAMP_TURNS + 1)
            .map(gain)
            .take_while(|&gain| gain > 0)
            .sum()
    }
}

/// Aims an effect as the bot would.
pub fn sensible_aim(bot: Bot) -> impl Fn(&Game, &Spec, &Action) -> Option<Aim> + Copy {
    move |game, spec, action| {
        Appraiser::new(bot, game)
            .aim(spec, action)
            .map(|(_, aim)| aim)
    }
}
