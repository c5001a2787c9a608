//! What a duel's bots know of a card before they look at the position, in points of attack and health.

use super::cards::{Action, CardTable, Deed, Merit, Spec, Stage, Step, When};
use crate::deck::Keyword;
use crate::syntax::effect::{Change, Counted, Happening, Place, Scope, Sides, Whom};

pub const CARD_DRAWN: i64 = 3;
pub const CARD_FOUND: i64 = 4;
/// The minions that an ordinary side has, and what one of them is worth.
const USUAL_BOARD: i64 = 2;
const USUAL_MINION: i64 = 7;

pub fn appraise_all(table: &mut CardTable) {
    for card in 0..table.specs.len() {
        table.specs[card].merit = merit(table, &table.specs[card]);
    }
}

fn merit(table: &CardTable, spec: &Spec) -> Merit {
    let charge = spec.body.filter(|body| body.has(Keyword::Charge));
    let mut merit = Merit {
        worth: spec.body.map_or(0, |body| body.worth()),
        promise: promise(table, spec).clamp(-1000, 1000) as i32,
        burn: charge.map_or(0, |body| body.attack * u32::from(body.attacks)),
        ..spec.merit
    };
    let rewards_others = [Happening::Played, Happening::Enters].map(|what| spec.hears.has(what));
    let helps_others = |step: &Step| {
        matches!(
            step.action,
            Action::Cheaper(_, Some(_)) | Action::SpellDamage(_)
        )
    };
    if rewards_others.contains(&true) || spec.statics.iter().any(helps_others) {
        merit.stage = Stage::Engine;
    }
    for step in spec.steps() {
        let stage = stage(step).unwrap_or(merit.stage);
        if merit.stage == Stage::Other || stage < merit.stage {
            merit.stage = stage;
        }
        let Action::Affect(deed, whom, _) = step.action else {
            continue;
        };
        let is_sure = matches!(whom.scope, Scope::Chosen | Scope::Every)
            && step.condition.is_none()
            && step.each.is_none();
        match deed {
            Deed::Damage(damage) if whom.players && whom.sides.has(false) && is_sure => {
                let hurts_us = whom.scope == Scope::Every && whom.sides.has(true);
                merit.burn +=
                    damage * u32::from(!hurts_us && !step.next_turn && spec.ways.len() == 1);
            }
            Deed::Heal(_) => {}
            Deed::Change {
                change: Change::Buff(0.., 0..),
                is_for_the_turn: false,
            } if whom.scope != Scope::Every => {}
            _ => merit.can_wait |= whom.minions && spec.body.is_none(),
        }
    }
    merit
}

fn stage(step: &Step) -> Option<Stage> {
    let counts_own = step.counts().any(|count| match count.of {
        Counted::Among(whom, _) => {
            whom.scope == Scope::Every && whom.minions && whom.sides.has(true)
        }
        of => matches!(of, Counted::InPlay | Counted::ThisTurn),
    });
    match step.action {
        Action::Affect(Deed::Damage(_) | Deed::Destroy | Deed::Bounce, whom, _)
            if whom.scope == Scope::Every && whom.minions && whom.sides == Sides::Both =>
        {
            Some(Stage::Wipe)
        }
        _ if counts_own => Some(Stage::Buff),
        Action::Affect(deed @ Deed::Change { .. }, whom, _)
            if helps(deed) && whom.scope != Scope::This =>
        {
            Some(Stage::Buff)
        }
        Action::DiscardRandom(_) => Some(Stage::Buff),
        Action::Draw(_)
        | Action::DrawUpTo(_)
        | Action::Move(_)
        | Action::Dig { .. }
        | Action::Add(..) => Some(Stage::Draw),
        _ => None,
    }
}

/// What its abilities will bring, by how often each is likely to happen.
fn promise(table: &CardTable, spec: &Spec) -> i64 {
    let steps = |steps: &[Step]| {
        steps
            .iter()
            .map(|step| usual_step(table, step))
            .sum::<i64>()
    };
    let mut halves = 2 * (steps(&spec.auras) + steps(&spec.statics)) + 8 * i64::from(spec.yields);
    for ability in spec
        .abilities
        .iter()
        .filter(|ability| ability.zone() == Place::Play)
    {
        let worth = steps(&ability.steps);
        halves += match ability.when {
            When::On(Happening::Dies | Happening::Enters, Whom::THIS, _) => worth * 3 / 2,
            When::On(Happening::TurnStarts | Happening::TurnEnds, ..) => worth * 4,
            When::Paid => (worth - i64::from(ability.bill.mana.total())).max(1) * 3,
            _ => worth * 3,
        };
    }
    // Nothing can attack a card that is no minion.
    if spec.body.is_some() {
        halves / 2
    } else {
        halves
    }
}

/// Whether one would want it done to one's own.
pub fn helps(deed: Deed) -> bool {
    usual_deed(deed) > 0
}

fn usual_step(table: &CardTable, step: &Step) -> i64 {
    let times = step.each.map_or(1, |each| match each.of {
        Counted::Times(times) => times.into(),
        _ => USUAL_BOARD,
    });
    usual_action(table, &step.action) * times / (1 + i64::from(step.condition.is_some()))
}

/// Its worth to whoever does it, on an ordinary board.
pub fn usual_action(table: &CardTable, action: &Action) -> i64 {
    match *action {
        Action::Affect(deed, whom, only) => {
            let (each, on_player) = (
                usual_deed(deed),
                usual_deed(deed) / 2 + usual_deed(deed) % 2,
            );
            let one = if whom.minions { each } else { on_player };
            let side = match whom.scope {
                Scope::Every if whom.minions => {
                    each * if only.is_some() { 1 } else { USUAL_BOARD }
                        + on_player * i64::from(whom.players)
                }
                Scope::Random(most) => one * i64::from(most).min(USUAL_BOARD),
                _ => one,
            };
            match (whom.sides, whom.scope) {
                (Sides::Friendly, _) => side,
                (Sides::Enemy, _) => -side,
                (Sides::Both, Scope::Chosen | Scope::It) => side.abs(),
                (Sides::Both, _) => 0,
            }
        }
        Action::Draw(cards) | Action::Ramp(cards) => CARD_DRAWN * i64::from(cards),
        Action::DrawUpTo(cards) => i64::from(cards),
        Action::Move(take) | Action::Dig { take, .. } => match (take.from, take.to) {
            (Place::Top, Place::Discard | Place::Exile) => 0,
            (Place::Hand | Place::Play, _) => -CARD_DRAWN * i64::from(take.count.min(3)),
            _ => CARD_FOUND * i64::from(take.count.min(3)),
        },
        Action::DiscardRandom(cards) => -CARD_DRAWN * i64::from(cards.min(3)),
        Action::Create(count, token, _) => {
            let body = table.token(token).and_then(|token| table.spec(token).body);
            i64::from(count.min(7)) * body.map_or(CARD_DRAWN, |body| body.worth().into())
        }
        Action::Armor(armor) => i64::from(armor.div_ceil(2)),
        Action::Add(ref mana, _) => mana.len() as i64,
        Action::SpellDamage(amount) | Action::Cheaper(amount, Some(_)) => 2 * i64::from(amount),
        Action::LoseMana(mana) => -i64::from(mana),
        Action::Dearer(mana, _, sides) => {
            i64::from(mana) * (i64::from(sides.has(false)) - i64::from(sides.has(true)))
        }
        Action::Opponent(ref action) => -usual_action(table, action),
        _ => 0,
    }
}

/// What the owner of an ordinary minion gains by it.
fn usual_deed(deed: Deed) -> i64 {
    match deed {
        Deed::Damage(damage) => -i64::from(damage).min(USUAL_MINION),
        Deed::Destroy => -USUAL_MINION,
        Deed::Heal(amount) => i64::from(amount.min(4)),
        Deed::Change {
            change,
            is_for_the_turn,
        } => {
            let worth = match change {
                Change::Buff(attack, health) => i64::from(attack) + i64::from(health),
                Change::SetAttack(value) | Change::SetHealth(value) => {
                    i64::from(value) - USUAL_MINION / 2
                }
                Change::Give(given)
                    if given.has(Keyword::Frozen) || given.has(Keyword::Defender) =>
                {
                    -2
                }
                Change::Give(given) => 2 * given.iter().count() as i64,
                Change::Take(_) => -1,
            };
            if is_for_the_turn {
                worth / 2 + worth % 2
            } else {
                worth
            }
        }
        Deed::Silence => -2,
        Deed::Bounce | Deed::Transform(_) => -USUAL_MINION / 2,
        Deed::Choose => 0,
    }
}
