//! Decisions in words: what is asked, and each answer.

use crate::deck::Pays;
use crate::game::choice::{About, Aim, Ask, Choice, Move, Offer, Pick};
use crate::game::dice::shown;
use crate::game::minion::Minion;
use crate::game::pile::CardId;
use crate::game::script::Entry;
use crate::game::side::Side;
use crate::game::state::Game;
use crate::game::view::{Offered, Subject};
use crate::syntax::cost::Faces;
use crate::syntax::effect::Place;
use crate::syntax::plural;

pub fn question(game: &Game, ask: &Ask) -> String {
    let name = |card: CardId| &game.sides[ask.player].spec(card).name;
    match ask.about {
        About::Move => "Your move".into(),
        About::Aim(card) => format!("A target for {}", name(card)),
        About::Keep { hand, kept } if kept < hand.len() => format!("Keep {kept} of these?"),
        About::Keep { .. } => "Keep this hand?".into(),
        About::SendBack {
            left: Some(left), ..
        } => format!("{} to the bottom", plural(left, "card")),
        About::SendBack { .. } => "Throw any back for new cards?".into(),
        About::GiveUp => "Discard any before you draw?".into(),
        About::Die { card, symbol } => {
            format!("{}: pay {}", name(card), symbol_words(game, symbol))
        }
        About::Meditate(card) => format!("Meditate to turn a die for {}", name(card)),
        About::Offer(Offer::Shuffle { .. }) => "Shuffle them away?".into(),
        About::Offer(Offer::Trigger { ability, .. }) => format!("Pay for `{}`?", ability.text),
        About::Pick(pick) => match (pick.from, pick.to) {
            (Place::Top, Place::Top) if pick.under == 0 => "Which card is to be on top?",
            (Place::Top, Place::Top) => "Which card is to come next?",
            (Place::Pile, _) => "Search the pile",
            (Place::Top, _) => "Of the cards that you looked at",
            (Place::Discard, _) => "From the discard pile",
            (Place::Hand, _) => "From your hand",
            _ => "From your cards in play",
        }
        .into(),
    }
}

fn symbol_words(game: &Game, symbol: Option<Faces>) -> String {
    let Some(symbol) = symbol else {
        return "any face".into();
    };
    let side = |kind: usize| {
        let is_class = symbol.meets(Faces::class_face(kind));
        let face = if is_class { "class" } else { "power" };
        format!("{} {face}", game.rules.dice_types[kind].name)
    };
    symbol
        .dice_types()
        .map(side)
        .collect::<Vec<_>>()
        .join(" or ")
}

/// Tells a choice from all others that are legal. A move needs no `ask`.
pub fn words(game: &Game, ask: Option<&Ask>, choice: Choice) -> String {
    let side = &game.sides[ask.map_or(game.active, |ask| ask.player)];
    let name = |card: CardId| {
        let options = ask.iter().flat_map(|ask| ask.options);
        let before = options.take_while(|&&option| option != choice);
        let others = before.filter_map(|option| match *option {
            Choice::Pick(Some(other)) | Choice::Upkeep(other) => Some(other),
            _ => None,
        });
        name_after(side, card, others)
    };
    match (choice, ask.map_or(About::Move, |ask| ask.about)) {
        (Choice::Move(chosen), _) => move_words(game, chosen),
        (Choice::End, _) if game.rules.pays == Pays::Dice => "End the round".into(),
        (Choice::End, _) => "End the turn".into(),
        (Choice::Leave, _) => "End the game".into(),
        (Choice::Upkeep(card), _) => format!("Use {}", name(card)),
        (Choice::Keep(true), _) => "Keep".into(),
        (Choice::Keep(false), _) => "Mulligan".into(),
        (Choice::Accept(true), _) => "Yes".into(),
        (Choice::Accept(false), _) => "No".into(),
        (Choice::Aim(None), _) => "Aim at nothing".into(),
        (Choice::Aim(Some(aim)), _) => format!("Aim at {}", aim_words(game, aim)),
        (Choice::Die(die), about) => {
            let die = &game.pool.dice[die];
            let is_turned = matches!(about, About::Die { symbol: Some(symbol), .. } if !shown(die).meets(symbol));
            let verb = if is_turned { "Turn" } else { "Spend" };
            format!(
                "{verb} {} {}",
                game.rules.dice_types[die.kind].name,
                die.face.name()
            )
        }
        (Choice::Pick(Some(card)), About::Pick(pick)) => pick_words(pick, &name(card)),
        (Choice::Pick(Some(card)), About::SendBack { left: None, .. }) => {
            format!("Throw back {}", name(card))
        }
        (Choice::Pick(Some(card)), About::SendBack { .. }) => format!("Bottom {}", name(card)),
        (Choice::Pick(Some(card)), _) => format!("Discard {}", name(card)),
        (Choice::Pick(None), About::Meditate(_)) => "Discard the top of the pile".into(),
        (
            Choice::Pick(None),
            About::Pick(Pick {
                from: Place::Top,
                to: Place::Top,
                ..
            }),
        ) => "Put the rest away".into(),
        (Choice::Pick(None), About::Pick(_)) => "Take no more".into(),
        (Choice::Pick(None), _) => "Keep these".into(),
    }
}

fn pick_words(pick: &Pick, name: &str) -> String {
    match (pick.from, pick.to) {
        (Place::Top, Place::Top) => format!("Leave {name} on top"),
        (Place::Play, Place::Discard) => format!("Sacrifice {name}"),
        (Place::Play, Place::Exile) => format!("Give up {name}"),
        (_, Place::Hand) => format!("Take {name}"),
        (_, Place::Discard) => format!("Discard {name}"),
        (_, Place::Exile) => format!("Exile {name}"),
        (_, Place::Play | Place::Tapped) => format!("Put {name} into play"),
        (_, Place::Top) => format!("Put {name} on top"),
        (_, Place::Bottom) => format!("Bottom {name}"),
        (_, Place::Pile) => format!("Shuffle {name} in"),
    }
}

/// "Wolf", and for a later one of that name "Wolf #2".
fn numbered(name: &str, before: usize) -> String {
    match before {
        0 => name.to_owned(),
        _ => format!("{name} #{}", before + 1),
    }
}

/// Different cards may share a name, so they are numbered by it.
fn name_after(side: &Side, card: CardId, before: impl Iterator<Item = CardId>) -> String {
    let name = &side.spec(card).name;
    numbered(
        name,
        before
            .filter(|&other| side.spec(other).name == *name)
            .count(),
    )
}

/// Minions are numbered as the table shows them, from the oldest.
fn minion_name(side: &Side, place: usize) -> String {
    let Minion { card, id, .. } = side.board[place];
    let name = &side.spec(card).name;
    let is_older = |other: &&Minion| other.id < id && side.spec(other.card).name == *name;
    numbered(name, side.board.iter().filter(is_older).count())
}

fn aim_words(game: &Game, aim: Aim) -> String {
    match game.locate(aim) {
        (player, None) if player == game.active => "yourself".into(),
        (_, None) => "the face".into(),
        (player, Some(place)) if player == game.active => {
            format!("your {}", minion_name(game.me(), place))
        }
        (_, Some(place)) => minion_name(game.foe(), place),
    }
}

fn move_words(game: &Game, chosen: Move) -> String {
    let me = game.me();
    let card = game.card_of(chosen).unwrap_or_default();
    let copy =
        |cards: &[CardId], place: usize| name_after(me, card, cards[..place].iter().copied());
    let in_way = |way: u8| match me.spec(card).ways[usize::from(way)].face {
        face if face != card => " as a land".to_owned(),
        _ if way > 0 => format!(", way {}", way + 1),
        _ => String::new(),
    };
    match chosen {
        Move::Coin => "Spend the Coin".into(),
        Move::Play { place, way } => format!("Play {}{}", copy(&me.hand, place), in_way(way)),
        Move::Lead { place, way } => format!("Cast {}{}", copy(&me.leaders, place), in_way(way)),
        Move::Bank(place) => format!("Put down {}", copy(&me.hand, place)),
        Move::Use {
            zone,
            place,
            ability,
        } => {
            let source = match zone {
                Place::Hand => copy(&me.hand, place) + " from the hand",
                Place::Discard => copy(&me.discard, place) + " from the discard pile",
                _ => copy(
                    &me.play.iter().map(|held| held.card).collect::<Vec<_>>(),
                    place,
                ),
            };
            match ability {
                0 => format!("Use {source}"),
                _ => format!("Use {source}, ability {}", ability + 1),
            }
        }
        Move::Attack(attacker, aim) => format!(
            "{} attacks {}",
            minion_name(me, attacker),
            aim_words(game, aim)
        ),
        Move::AttackWithAll => "All attack the face".into(),
    }
}

/// The options as a person gets them: equal ones once, and to end the turn last.
pub fn offered(game: &Game, ask: &Ask) -> Vec<Offered> {
    let hitters = game
        .me()
        .board
        .iter()
        .filter(|minion| minion.can_attack() && minion.face_strikes() > 0);
    let are_several = hitters.count() > 1;
    let mut choices = ask.options.to_vec();
    choices.retain(|&choice| match choice {
        Choice::Move(Move::AttackWithAll) => are_several,
        Choice::Move(chosen) => !game.repeats(chosen),
        _ => true,
    });
    choices.sort_by_key(|&choice| rank(game, ask, choice));
    let mut options: Vec<Offered> = Vec::new();
    for option in choices
        .into_iter()
        .map(|choice| describe(game, ask, choice))
    {
        if options
            .iter()
            .all(|other| other.entry.words != option.entry.words)
        {
            options.push(option);
        }
    }
    options
}

/// Lands, cards from the cheapest, the attacks of each minion, and the ends. Where attacks come
/// before cards they lead, since a card would forfeit them.
fn rank(game: &Game, ask: &Ask, choice: Choice) -> (u8, u32, CardId) {
    let attacks = if game.rules.attack_first { 0 } else { 5 };
    match choice {
        Choice::Move(Move::AttackWithAll) => (attacks, 0, 0),
        Choice::Move(Move::Attack(attacker, _)) => (attacks, 1, game.me().board[attacker].id),
        Choice::Move(Move::Coin | Move::Bank(_)) => (4, 0, 0),
        Choice::Move(chosen) => {
            let card = game.card_of(chosen).unwrap_or_default();
            let spec = game.me().spec(card);
            (if spec.is_land { 2 } else { 3 }, spec.cost, card)
        }
        Choice::End | Choice::Leave => (6, 0, 0),
        Choice::Pick(None) if matches!(ask.about, About::Pick(_)) => (6, 0, 0),
        Choice::Aim(Some(aim)) => match game.locate(aim) {
            (player, Some(place)) => (
                2 * u8::from(player == game.active),
                0,
                game.sides[player].board[place].id,
            ),
            (player, None) => (1 + 2 * u8::from(player == game.active), 0, 0),
        },
        _ => (1, 0, 0),
    }
}

fn describe(game: &Game, ask: &Ask, choice: Choice) -> Offered {
    let me = &game.sides[ask.player];
    let mut option = Offered {
        entry: Entry {
            words: words(game, Some(ask), choice),
            choice: Some(choice),
            by_hand: true,
        },
        detail: String::new(),
        text: String::new(),
        subjects: Vec::new(),
        lit: Vec::new(),
    };
    let mut target = |aim: Aim| match game.locate(aim) {
        (player, None) => format!("♥{}", game.sides[player].status.health),
        (player, Some(place)) => {
            let minion = &game.sides[player].board[place];
            option.subjects.push(Subject::InPlay(player, minion.id));
            format!("{}/{}", minion.attack, minion.health)
        }
    };
    let card = match choice {
        Choice::Move(Move::Attack(attacker, aim)) => {
            option.detail = format!("{} → {}", target(Aim::Friend(attacker)), target(aim));
            None
        }
        Choice::Move(Move::AttackWithAll) => {
            option.detail = format!("{} → {}", me.face_damage(), target(Aim::Face));
            None
        }
        Choice::Aim(Some(aim)) => {
            option.detail = target(aim);
            None
        }
        Choice::Move(chosen) => game.card_of(chosen),
        Choice::Pick(card) => card,
        Choice::Upkeep(card) => Some(card),
        _ => None,
    };
    if let (None, About::Aim(card)) = (card, ask.about) {
        option.text.clone_from(&me.spec(card).text);
    }
    let Some(card) = card else {
        return option;
    };
    let spec = me.spec(card);
    let (mut cost, mut text, mut subject) = (spec.printed_cost, &spec.text, Subject::Held(card));
    match choice {
        Choice::Move(Move::Play { way, .. } | Move::Lead { way, .. }) => {
            let way = &spec.ways[usize::from(way)];
            if matches!(game.rules.pays, Pays::Mana | Pays::Lands) {
                cost = Some(game.cost_of(card, &way.bill).total())
                    .filter(|_| !me.spec(way.face).is_land);
            }
            text = if way.text.is_empty() { text } else { &way.text };
        }
        Choice::Move(Move::Use {
            zone,
            place,
            ability,
        }) => {
            let ability = &spec.abilities[usize::from(ability)];
            (cost, text) = (Some(ability.bill.mana.total()), &ability.text);
            if zone == Place::Play {
                subject = Subject::InPlay(ask.player, me.play[place].id);
            }
        }
        Choice::Upkeep(_) => (cost, subject) = (None, Subject::Book(card)),
        _ => {}
    }
    let stats = spec
        .stats
        .map(|(attack, health)| format!("{attack}/{health}"));
    let detail = stats
        .into_iter()
        .chain(cost.map(|cost| format!("({cost})")));
    option.detail = detail.collect::<Vec<_>>().join(" ");
    let keywords = spec.keywords.iter().map(|keyword| keyword.name());
    let parts = keywords.chain(Some(text.as_str()).filter(|text| !text.is_empty()));
    option.text = parts.collect::<Vec<_>>().join("; ");
    let is_elsewhere = matches!(ask.about, About::Pick(pick) if pick.from != Place::Hand);
    option.subjects.extend((!is_elsewhere).then_some(subject));
    option
}
