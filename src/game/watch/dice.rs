//! The sentences of a round with dice.

use super::words::{Telling, cards};
use crate::game::event::DiceEvent;
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::{Face, StepKind};
use crate::syntax::{listed, plural};

pub fn tell(game: &Game, event: DiceEvent, telling: &mut Telling) -> (StepKind, String) {
    use StepKind::{Draw, Loss, Play};
    let name = |card: CardId| &game.me().spec(card).name;
    if let DiceEvent::Used(card) | DiceEvent::Shelved { card, .. } = event {
        telling.marks.book = Some(card);
    }
    match event {
        DiceEvent::Rolled => (Draw, rolled(game)),
        DiceEvent::GaveUp(card) => (
            Loss,
            format!(
                "You discard {} to draw another card in its place.",
                name(card)
            ),
        ),
        DiceEvent::Used(card) => (
            Play,
            format!("Upkeep: you use {} with {}.", name(card), paid(game)),
        ),
        DiceEvent::Unused(card) => (
            Loss,
            format!("Upkeep: the dice cannot pay for {}.", name(card)),
        ),
        DiceEvent::Meditated {
            discard,
            from_hand,
            die,
            purpose,
        } => {
            let (die, source) = (
                game.pool.dice[die],
                if from_hand { "your hand" } else { "the pile" },
            );
            let (kind, face) = (&game.rules.dice_types[die.kind].name, die.face.name());
            let (discard, purpose) = (name(discard), name(purpose));
            (
                Loss,
                format!(
                    "You meditate {discard} from {source}: one {kind} die turns to {face} for {purpose}."
                ),
            )
        }
        DiceEvent::Shelved {
            card,
            has_room: true,
        } => (Play, format!("{} joins the spellboard.", name(card))),
        DiceEvent::Shelved { card, .. } => (
            Loss,
            format!("The spellboard has no room to keep {}.", name(card)),
        ),
    }
}

fn rolled(game: &Game) -> String {
    let dice = &game.pool.dice;
    let showing = |face: Face| match dice.iter().filter(|die| die.face == face).count() {
        0 => None,
        count => Some(format!("{count} {}", face.name())),
    };
    match [Face::Power, Face::Class, Face::Basic]
        .into_iter()
        .filter_map(showing)
        .collect::<Vec<_>>()
    {
        faces if faces.is_empty() => "You have no dice to roll.".into(),
        faces => format!("You roll {}: {}.", plural(dice.len(), "die"), listed(faces)),
    }
}

pub fn round_ended(game: &Game) -> (StepKind, String) {
    let left = game.pool.unspent();
    if game.pool.dead.is_empty() {
        let dice = if left == 0 {
            "and every die is spent".into()
        } else {
            format!("with {} to spare", plural(left, "die"))
        };
        return (StepKind::Play, format!("No card is dead, {dice}."));
    }
    let stranded = game
        .pool
        .dice
        .iter()
        .filter(|die| die.stranded)
        .map(|die| die.kind);
    let dice = if left == 0 {
        "No die is left".into()
    } else {
        format!("Stranded: {}", dice_of(game, stranded))
    };
    (
        StepKind::Loss,
        format!(
            "Dead this round: {}. {dice}.",
            cards(game, 0, &game.pool.dead).words()
        ),
    )
}

pub fn paid(game: &Game) -> String {
    dice_of(
        game,
        game.pool.paid.iter().map(|&die| game.pool.dice[die].kind),
    )
}

/// "2 natural dice and 1 charm die".
fn dice_of(game: &Game, kinds: impl Iterator<Item = usize>) -> String {
    let mut counts: Vec<(usize, u32)> = Vec::new();
    for kind in kinds {
        match counts.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, count)) => *count += 1,
            None => counts.push((kind, 1)),
        }
    }
    let dice = |(kind, count): (usize, u32)| {
        plural(count, &format!("{} die", game.rules.dice_types[kind].name))
    };
    listed(counts.into_iter().map(dice))
}
