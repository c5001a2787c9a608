//! What a card is worth in a position, in points of attack and health, and where to aim it.

use std::cell::OnceCell;
use std::hint::select_unpredictable as select;

use super::bot::Bot;
use crate::deck::{Keyword, Keywords};
use crate::game::cards::{Action, Bill, Price, Set, Spec, Step, Transfer};
use crate::game::choice::Aim;
use crate::game::minion::Minion;
use crate::game::pile::CardId;
use crate::game::state::{Game, Source};
use crate::syntax::effect::{Place, Target};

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
        let effects = match &spec.ways[..] {
            [way] if spec.is_simple => self.steps(spec, &way.steps),
            ways => {
                let each = ways
                    .iter()
                    .map(|way| self.line(spec, &way.bill, &way.steps));
                let lasts = spec.yields as usize + spec.abilities.len() + spec.statics.len();
                each.max().unwrap_or(0) + lasts.min(4) as i64 * i64::from(spec.cost + 1)
            }
        };
        let worth = (i64::from(spec.merit.worth) + effects).clamp(0, u32::MAX.into()) as u32;
        // Removal waits for a target that repays its mana, while it can afford to.
        let waits = spec.merit.is_removal & (1..=spec.cost).contains(&worth);
        if waits && !self.is_pressed() && self.game.hand_room() > 0 {
            0
        } else {
            worth
        }
    }

    /// What some steps of a card are worth, less their prices.
    pub fn line(&self, spec: &Spec, bill: &Bill, steps: &[Step]) -> i64 {
        let price = |price: &Price| match *price {
            Price::Life(life) if self.is_pressed() => life.into(),
            Price::Life(life) => i64::from(life) / 2,
            Price::SacrificeThis => spec.merit.worth.into(),
            Price::DiscardThis => {
                CARD_DRAWN - i64::from(spec.cost > self.game.me().status.mana_total + 2)
            }
            Price::Lose(transfer) => -self.transfer(transfer),
            _ => 0,
        };
        self.steps(spec, steps) - bill.prices.iter().map(price).sum::<i64>()
    }

    #[inline]
    fn steps(&self, spec: &Spec, steps: &[Step]) -> i64 {
        let source = Source {
            card: spec.card.unwrap_or_default(),
            id: None,
        };
        let worth = |step: &Step| {
            let happens = step
                .condition
                .is_none_or(|test| self.game.holds(&test, source));
            let times = step.each.map_or(1, |each| self.game.count(&each, source));
            self.action(spec, &step.action) * i64::from(times * u32::from(happens))
        };
        steps.iter().map(worth).sum()
    }

    /// The best target for an effect that takes one, and what hitting it is worth.
    pub fn aim(&self, spec: &Spec, action: &Action) -> Option<(i64, Aim)> {
        match (action, action.harm()) {
            (_, Some((damage, target, only))) => {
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
            (&Action::Buff(attack, health, only), _) => {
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
        only: Option<Set>,
        worth: impl Fn(&Minion) -> (i64, u32),
    ) -> Option<(i64, Aim)> {
        let (mut best, mut found) = (-1, 0);
        for (place, minion) in self.game.targets(player).iter().enumerate() {
            if self.game.table().reaches(only, player, minion) {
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
        let me = self.game.me();
        match (action, action.harm()) {
            (_, Some((damage, Target::Face, _))) => self.face(damage.unwrap_or(0)),
            (_, Some((damage, to @ (Target::Enemies | Target::All), only))) => {
                self.sweep(damage, to, only, spec.keywords)
            }
            (Action::Buff(..), _) | (_, Some(_)) => {
                self.aim(spec, action).map_or(0, |(worth, _)| worth)
            }
            (&Action::Draw(cards), _) => self.draw(cards),
            (&Action::DrawUpTo(full), _) => {
                self.draw((full + 1).saturating_sub(me.hand.len() as u32))
            }
            (&Action::Move(take) | &Action::Dig { take, .. }, _) => self.transfer(take),
            (&Action::Heal(amount), _) => self.heal(amount.into()),
            (&Action::Ramp(mana), _) => self.ramp(mana),
            (Action::Add(mana, _), _) => {
                let more = me.status.mana + mana.len() as u32;
                let buys = |&card: &CardId| {
                    (me.status.mana + 1..=more.saturating_sub(spec.cost))
                        .contains(&me.spec(card).cost)
                };
                2 * mana.len() as i64 * i64::from(me.hand.iter().any(buys))
            }
            (&Action::Create(count, token, _), _) => {
                let worth = me
                    .table
                    .token(token)
                    .map_or(0, |token| me.spec(token).merit.worth.max(2));
                i64::from(count) * i64::from(worth)
            }
            (Action::Scry { .. } | Action::Untap(..) | Action::UntapIt, _) => 1,
            _ => 0,
        }
    }

    fn transfer(
        &self,
        Transfer {
            count,
            only,
            from,
            to,
        }: Transfer,
    ) -> i64 {
        let me = self.game.me();
        let fitting = |cards: &mut dyn Iterator<Item = CardId>| {
            cards
                .filter(|&card| me.table.fits(only, card))
                .take(count as usize)
                .count() as i64
        };
        match (from, to) {
            (Place::Top, Place::Discard | Place::Exile) => 0,
            (Place::Pile | Place::Top, _) => {
                let found = fitting(&mut me.pile.cards().chain(me.pile.prizes().iter().copied()));
                self.draw(1).signum() * CARD_FOUND * found
            }
            (Place::Discard, _) => CARD_FOUND * fitting(&mut me.discard.iter().copied()),
            (Place::Hand, Place::Play | Place::Tapped) => {
                CARD_FOUND * fitting(&mut me.hand.iter().copied())
            }
            (Place::Hand, _) => -(CARD_DRAWN - 1) * fitting(&mut me.hand.iter().copied()),
            _ => -CARD_DRAWN * fitting(&mut me.play.iter().map(|held| held.card)),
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
            2 * threat >= self.game.me().status.health
        })
    }

    fn draw(&self, cards: u32) -> i64 {
        let (game, me) = (self.game, self.game.me());
        let drawn = me.pile.len().min(cards as usize);
        // Playing the card makes room for one.
        let kept = drawn.min(game.hand_room().saturating_add(1)) as i64;
        let worth = CARD_DRAWN * (2 * kept - drawn as i64);
        if game.rules.fatigue {
            let missed = i64::from(cards) - drawn as i64;
            let damage = missed * i64::from(me.status.fatigue) + missed * (missed + 1) / 2;
            if damage >= me.status.health {
                -DECISIVE
            } else {
                worth - damage
            }
        } else if drawn > 0 && me.pile.len() - drawn < 2 * game.rules.draw as usize {
            // An empty pile loses, so its last cards are turns of life.
            -DECISIVE
        } else {
            worth
        }
    }

    fn face(&self, damage: u32) -> i64 {
        let damage = i64::from(damage);
        if damage >= self.game.foe().status.health {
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
        only: Option<Set>,
        source: Keywords,
    ) -> i64 {
        let loss = |player: usize| -> i64 {
            let reached = self
                .game
                .targets(player)
                .iter()
                .filter(|minion| self.game.table().reaches(only, player, minion));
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
        let healed = amount.min(i64::from(self.game.rules.health) - self.game.me().status.health);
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
                .saturating_sub(due.saturating_add(game.me().status.ramp));
            i64::from(mana.min(room))
        };
        (1..RAMP_TURNS + 1)
            .map(gain)
            .take_while(|&gain| gain > 0)
            .sum()
    }
}
