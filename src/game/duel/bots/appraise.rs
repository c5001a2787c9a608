//! What a card is worth in a position, in points of attack and health.

use std::cell::OnceCell;

use super::bot::Bot;
use crate::game::cards::{Action, Bill, Count, Price, Spec, Step, Transfer};
use crate::game::merit::{CARD_DRAWN, CARD_FOUND, usual_action};
use crate::game::pile::CardId;
use crate::game::state::{Game, Mark, Source};
use crate::syntax::effect::{Counted, Measure, Place, Scope, Whom};

/// More than any card is worth: the game is won, or with a minus lost.
pub const DECISIVE: i64 = 4000;
/// Ramp counts for each turn until the cap, up to so many.
const RAMP_TURNS: u32 = 5;

pub struct Appraiser<'g, 'a> {
    pub game: &'g Game<'a>,
    pub goes_face: bool,
    /// The card is being played already, and has left the hand.
    pub is_under_way: bool,
    pressed: OnceCell<bool>,
}

/// A target that is being weighed, as the steps after its own would find it.
#[derive(Clone, Copy)]
pub struct Guess {
    pub it: Mark,
    pub is_gone: bool,
}

impl<'g, 'a> Appraiser<'g, 'a> {
    #[inline]
    pub fn new(bot: Bot, game: &'g Game<'a>) -> Self {
        Self {
            game,
            goes_face: bot.goes_face(game),
            is_under_way: false,
            pressed: OnceCell::new(),
        }
    }

    /// The worth of playing the card now; 0 if it is better kept.
    #[inline]
    pub fn card(&self, card: CardId) -> u32 {
        let (spec, source) = (self.game.me().spec(card), Source { card, id: None });
        let effects = match &spec.ways[..] {
            [way] if !self.game.is_rich => {
                let mut worth = 0;
                for step in &way.steps {
                    worth += match self.plain_harm(spec, step) {
                        Some((worth, _)) => worth,
                        None => self.step(source, std::slice::from_ref(step), None),
                    };
                }
                worth
            }
            ways => {
                let each = ways
                    .iter()
                    .map(|way| self.line(source, &way.bill, &way.steps));
                each.max().unwrap_or(0) + i64::from(spec.merit.promise)
            }
        };
        let worth = (i64::from(spec.merit.worth) + effects).clamp(0, u32::MAX.into()) as u32;
        // Such a spell waits for a board that repays its mana, while it can afford to.
        let waits = spec.merit.can_wait & (1..=spec.cost).contains(&worth);
        if waits && !self.is_pressed() && self.game.hand_room() > 0 {
            0
        } else {
            worth
        }
    }

    /// What some steps of a card are worth, less their prices.
    pub fn line(&self, source: Source, bill: &Bill, steps: &[Step]) -> i64 {
        let (me, spec) = (self.game.me(), self.game.me().spec(source.card));
        let price = |price: &Price| match *price {
            Price::Life(life) if self.is_pressed() => life.into(),
            Price::Life(life) => i64::from(life) / 2,
            Price::SacrificeThis => spec.merit.worth.into(),
            Price::DiscardThis => CARD_DRAWN - i64::from(spec.cost > me.status.mana_total + 2),
            Price::Lose(transfer) => -self.transfer(transfer),
            _ => 0,
        };
        self.steps(source, steps) - bill.prices.iter().map(price).sum::<i64>()
    }

    /// A step about `it` is weighed with the step that picks it.
    fn steps(&self, source: Source, steps: &[Step]) -> i64 {
        let (mut worth, mut has_it) = (0, false);
        for (number, step) in steps.iter().enumerate() {
            if !(has_it && is_about_it(step)) {
                worth += self.step(source, &steps[number..], None);
                has_it |= matches!(step.action, Action::Affect(..));
            }
        }
        worth
    }

    /// What the later steps of a line make of a target.
    pub fn sequel(&self, source: Source, later: &[Step], guess: Guess) -> i64 {
        let mut worth = 0;
        for step in later {
            if is_about_it(step) {
                worth += self.step(source, std::slice::from_ref(step), Some(guess));
            }
            if matches!(step.action, Action::Affect(_, whom, _) if whom.scope != Scope::It) {
                break;
            }
        }
        worth
    }

    /// The first of these steps.
    #[inline(never)]
    fn step(&self, source: Source, steps: &[Step], guess: Option<Guess>) -> i64 {
        let step = &steps[0];
        if (step.condition)
            .is_some_and(|test| !test.bound.holds(self.count(&test.count, source, guess)))
        {
            return 0;
        }
        let count = step.each.map_or(1, |each| self.count(&each, source, guess));
        match step.action {
            Action::Affect(deed, ..) => {
                let (deed, times) = self.game.extent(source, step, deed, count);
                self.deed(source, deed, steps, guess, times)
            }
            ref action => self.action(self.game.me().spec(source.card), action) * i64::from(count),
        }
    }

    /// As it will be once the card has been played.
    #[inline(never)]
    pub fn count(&self, count: &Count, source: Source, guess: Option<Guess>) -> u32 {
        let it = guess.map(|guess| guess.it);
        let it = if it.is_some() {
            it.as_slice()
        } else {
            &self.game.it
        };
        let now = self.game.count_with(count, source, it);
        let is_held = !self.is_under_way && source.id.is_none();
        let itself = u32::from(is_held && self.game.table().fits(count.only, source.card));
        let is_gone = guess.is_some_and(|guess| guess.is_gone);
        match count.of {
            Counted::ThisTurn => now + itself,
            Counted::InHand => now.saturating_sub(itself),
            Counted::InPlay => {
                now + itself * u32::from(self.game.me().spec(source.card).body.is_some())
            }
            Counted::Among(whom, measure) if whom.scope == Scope::It && is_gone => {
                u32::from(measure == Measure::Gone)
            }
            _ => now,
        }
    }

    fn action(&self, spec: &Spec, action: &Action) -> i64 {
        let me = self.game.me();
        let others_held = || me.hand.len().saturating_sub(1) as i64;
        match *action {
            Action::Draw(cards) => self.draw(cards),
            Action::DrawUpTo(full) => self.draw((full + 1).saturating_sub(me.hand.len() as u32)),
            Action::Move(take) | Action::Dig { take, .. } => self.transfer(take),
            Action::DiscardRandom(cards) => -CARD_DRAWN * others_held().min(cards.into()),
            Action::Ramp(mana) => self.ramp(mana),
            Action::Add(ref mana, _) => {
                let more = me.status.mana + mana.len() as u32;
                let buys = |&card: &CardId| {
                    (me.status.mana + 1..=more.saturating_sub(spec.cost))
                        .contains(&me.spec(card).cost)
                };
                2 * mana.len() as i64 * i64::from(me.hand.iter().any(buys))
            }
            Action::Create(count, token, to) => {
                let Some(token) = me.table.token(token).map(|token| me.spec(token)) else {
                    return 0;
                };
                let room = match (to, token.body) {
                    (Place::Play, Some(_)) => self
                        .game
                        .board_room()
                        .saturating_sub(spec.body.is_some().into()),
                    _ => usize::MAX,
                };
                let worth = i64::from(token.merit.worth) + i64::from(token.merit.promise);
                room.min(count as usize) as i64 * worth.max(2)
            }
            Action::Armor(armor) if self.is_pressed() => armor.into(),
            Action::Opponent(ref action)
                if matches!(
                    **action,
                    Action::Move(Transfer {
                        from: Place::Hand,
                        ..
                    }) | Action::DiscardRandom(_)
                ) =>
            {
                (-usual_action(me.table, action))
                    .min(CARD_DRAWN * self.game.foe().hand.len() as i64)
            }
            Action::Scry { .. } | Action::Untap(..) | Action::UntapIt => 1,
            ref action => usual_action(me.table, action),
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
    pub fn is_pressed(&self) -> bool {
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

fn is_about_it(step: &Step) -> bool {
    let counts_it =
        |count: &Count| matches!(count.of, Counted::Among(whom, _) if whom.scope == Scope::It);
    let is_affected = |whom: Whom| whom.scope == Scope::It || whom.passes_it;
    matches!(step.action, Action::Affect(_, whom, _) if is_affected(whom))
        || step.counts().any(counts_it)
}
