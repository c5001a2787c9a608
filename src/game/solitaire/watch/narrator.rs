//! Events as plain sentences.

use super::super::Game;
use super::super::event::Event;
use super::super::setup::Role;
use crate::deal::Step;
use crate::deck::{MulliganKind, Pays};
use crate::game::seat::CardId;
use crate::game::view::{Face, StepKind};
use crate::syntax::{listed, plural};

pub fn tell(game: &Game, event: Event) -> (StepKind, String) {
    use StepKind::{Draw, Loss, Play, Turn};
    let name = |card: CardId| game.setup.card(card).name();
    let hand = &game.cards.hand;
    match event {
        Event::Opening(step) => (Draw, on_the_way(game, step)),
        Event::Dealt => (Draw, dealt(game)),
        Event::PrizesSet => (
            Draw,
            format!(
                "You set {} aside, face down.",
                plural(game.cards.prizes().len(), "prize")
            ),
        ),
        Event::LeaderWaits(card) => (
            Draw,
            format!("Your leader, {}, can be cast as if in hand.", name(card)),
        ),
        Event::TurnBegan => (Turn, turn_began(game)),
        Event::Drew(count) => {
            let last = if game.pile() == 0 {
                " The pile is now empty."
            } else {
                ""
            };
            (
                Draw,
                format!(
                    "You draw {}.{last}",
                    cards(game, &hand[hand.len() - count..])
                ),
            )
        }
        Event::Burned(card) => (
            Loss,
            format!("Your hand is full, so {} is lost.", name(card)),
        ),
        Event::Found { card, depth } => {
            let looking = depth.map_or("search the pile".into(), |depth| {
                format!("look at the top {depth}")
            });
            (
                Draw,
                format!("You {looking} and find {}.", card.map_or("nothing", name)),
            )
        }
        Event::LandPlayed(card) => {
            let tapped = if game.setup.spec(card).is_slow {
                ", tapped"
            } else {
                ""
            };
            (Play, format!("You play {}{tapped}.", name(card)))
        }
        Event::CoinSpent => (Play, "You spend the Coin for 1 more mana.".into()),
        Event::Played(card) => (Play, played(game, card)),
        Event::Ramped(mana) => (Play, format!("You gain {mana} mana from next turn on.")),
        Event::Idled => (Loss, idled(game)),
        Event::Rolled => (Draw, rolled(game)),
        Event::GaveUp(card) => (
            Loss,
            format!(
                "You discard {}: the upkeep leaves no dice for it.",
                name(card)
            ),
        ),
        Event::Used(card) => (
            Play,
            format!("Upkeep: you use {} with {}.", name(card), paid(game)),
        ),
        Event::Unused(card) => (
            Loss,
            format!("Upkeep: the dice cannot pay for {}.", name(card)),
        ),
        Event::Meditated {
            discard,
            from_hand,
            die,
            purpose,
        } => {
            let (die, source) = (
                game.pool.dice[die],
                if from_hand { "your hand" } else { "the pile" },
            );
            let (kind, face) = (&game.rules.dice_types[die.kind].name, face_name(die.face));
            let (discard, purpose) = (name(discard), name(purpose));
            (
                Loss,
                format!(
                    "You meditate {discard} from {source}: one {kind} die turns to {face} for {purpose}."
                ),
            )
        }
        Event::Shelved {
            card,
            has_room: true,
        } => (Play, format!("{} joins the spellboard.", name(card))),
        Event::Shelved { card, .. } => (
            Loss,
            format!("The spellboard has no room to keep {}.", name(card)),
        ),
        Event::RoundEnded => round_ended(game),
    }
}

fn on_the_way(game: &Game, step: Step) -> String {
    match step {
        Step::Forced(hand) => {
            let needed = game.rules.must_hold.join(" or ");
            format!(
                "You are dealt {}: no {needed}, so you draw anew.",
                cards(game, hand)
            )
        }
        Step::Mulligan(hand) => {
            format!("You are dealt {}, and take a mulligan.", cards(game, hand))
        }
        Step::Replaced(aside) => format!("You throw back {} for new cards.", cards(game, aside)),
        Step::Bottomed(bottom) => {
            format!("You keep, and put {} on the bottom.", cards(game, bottom))
        }
    }
}

fn dealt(game: &Game) -> String {
    let (hand, held) = (cards(game, &game.cards.hand), game.cards.hand.len());
    match game.opening.mulligans {
        0 if held > 0 && game.setup.policy.first.len() == held => {
            format!("You open with the cards you chose: {hand}.")
        }
        taken @ 1.. if game.rules.mulligan != MulliganKind::Replace => {
            format!("After {} you open with {hand}.", plural(taken, "mulligan"))
        }
        _ => format!("You open with {hand}."),
    }
}

fn turn_began(game: &Game) -> String {
    match (game.rules.pays, game.turn, game.purse.total) {
        (Pays::Dice, round, _) => format!(
            "Round {round}, with {} in the pile.",
            plural(game.pile(), "card")
        ),
        (Pays::Mana, turn, mana) => format!("Turn {turn}, with {mana} mana."),
        (Pays::Lands, turn, mana @ 1..) => format!("Turn {turn}: you untap {mana} mana."),
        (_, turn, _) => format!("Turn {turn}."),
    }
}

fn played(game: &Game, card: CardId) -> String {
    let (spec, name) = (game.setup.spec(card), game.setup.card(card).name());
    let makes = match game.makes(card).len() {
        mana @ 1.. if spec.role == Role::Ramp => {
            format!(
                "; it makes {mana} mana{}",
                if spec.is_slow {
                    " from next turn on"
                } else {
                    ""
                }
            )
        }
        _ => String::new(),
    };
    match (game.rules.pays, spec.cost.total()) {
        (Pays::Nothing, _) => format!("You play {name}."),
        (Pays::Dice, _) if !game.pool.paid.is_empty() => {
            format!("You play {name} with {}.", paid(game))
        }
        (Pays::Dice, _) | (_, 0) => format!("You play {name} for free{makes}."),
        (_, mana) => format!("You play {name} for {mana} mana{makes}."),
    }
}

fn idled(game: &Game) -> String {
    let specs = || game.cards.hand.iter().map(|&card| game.setup.spec(card));
    let cheapest = specs()
        .filter(|spec| spec.role > Role::Land)
        .map(|spec| spec.cost.total())
        .min();
    match cheapest {
        Some(cost) if cost > game.purse.left => {
            format!(
                "You pass with {} mana: your cheapest card costs {cost}.",
                game.purse.left
            )
        }
        Some(_) => "You pass: your mana has the wrong colours.".into(),
        None if specs().any(|spec| spec.role == Role::Unpriced) => {
            "You pass: cards without a cost stay in hand.".into()
        }
        None => "You pass, with nothing more to play.".into(),
    }
}

fn rolled(game: &Game) -> String {
    let dice = &game.pool.dice;
    let showing = |face: Face| match dice.iter().filter(|die| die.face == face).count() {
        0 => None,
        count => Some(format!("{count} {}", face_name(face))),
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

fn round_ended(game: &Game) -> (StepKind, String) {
    let left = game.pool.unspent();
    if game.dead.is_empty() {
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
        format!("Dead this round: {}. {dice}.", cards(game, &game.dead)),
    )
}

fn paid(game: &Game) -> String {
    dice_of(
        game,
        game.pool.paid.iter().map(|&die| game.pool.dice[die].kind),
    )
}

/// "2 natural dice and 1 charm die".
fn dice_of(game: &Game, kinds: impl Iterator<Item = usize>) -> String {
    let dice = |(kind, count): (usize, u32)| {
        plural(count, &format!("{} die", game.rules.dice_types[kind].name))
    };
    listed(counted(kinds).into_iter().map(dice))
}

/// "Opt, 2 Island and Shock"; of a great many, only their number.
fn cards(game: &Game, cards: &[CardId]) -> String {
    const MOST_NAMED: usize = 20;
    let named = |(card, count): (CardId, u32)| match game.setup.card(card).name() {
        name if count == 1 => name.to_owned(),
        name => format!("{name} ×{count}"),
    };
    match cards.len() {
        1..=MOST_NAMED => listed(counted(cards.iter().copied()).into_iter().map(named)),
        count => plural(count, "card"),
    }
}

/// Each different item with its number, in the order of first appearance.
fn counted<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<(T, u32)> {
    let mut counts: Vec<(T, u32)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}

fn face_name(face: Face) -> &'static str {
    match face {
        Face::Basic => "basic",
        Face::Class => "class",
        Face::Power => "power",
    }
}
