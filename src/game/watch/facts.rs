//! What a step is about, as fields beside its sentence.

use crate::deal::Step;
use crate::game::cards::Deed;
use crate::game::event::{DiceEvent, Event};
use crate::game::minion::Minion;
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::Facts;
use crate::syntax::effect::Place;

impl Facts {
    /// Adds an event of the step.
    pub(super) fn add(&mut self, game: &Game, event: Event) {
        let (me, foe) = (game.active, game.waiting());
        let name = |player: usize, card: CardId| game.sides[player].spec(card).name.clone();
        let all = |player, cards: &[CardId]| cards.iter().map(|&card| name(player, card)).collect();
        let own = |card| vec![name(me, card)];
        let player = |player: usize| vec![game.sides[player].table.name.clone()];
        let count = |amount: u32| Some(u64::from(amount));
        let named = |minions: &[(usize, Minion)]| {
            minions
                .iter()
                .map(|&(owner, minion)| name(owner, minion.card))
                .collect()
        };
        let harm = |damage: Option<u32>| damage.map_or("destroy", |_| "damage");
        let none = Vec::new;
        let (action, cards, targets, amount) = match event {
            Event::Opening { player, step } => match step {
                Step::Forced(hand) => ("redraw", all(player, hand), none(), None),
                Step::Mulligan(hand) => ("mulligan", all(player, hand), none(), None),
                Step::Replaced(hand) => ("replace", all(player, hand), none(), None),
                Step::Bottomed(hand) => ("bottom", all(player, hand), none(), None),
            },
            Event::Dealt { player, mulligans } => (
                "deal",
                all(player, &game.sides[player].hand),
                none(),
                count(mulligans),
            ),
            Event::PrizesSet => (
                "prizes",
                none(),
                none(),
                count(game.me().pile.prizes().len() as u32),
            ),
            Event::LeaderWaits(card) => ("leader", own(card), none(), None),
            Event::TurnBegan => ("turn", none(), none(), None),
            Event::Drew(card) => ("draw", own(card), none(), None),
            Event::Burned(card) => ("overdraw", own(card), none(), None),
            Event::Reshuffled | Event::Shuffled => ("shuffle", none(), none(), None),
            Event::Fatigued(damage) => ("fatigue", none(), player(me), count(damage)),
            Event::DeckedOut => ("deck out", none(), none(), None),
            Event::SpentCoin => ("coin", none(), none(), Some(1)),
            Event::Played { card, mana } => ("play", own(card), none(), count(mana)),
            Event::Banked(card) => ("resource", own(card), none(), None),
            Event::Used {
                card, mana: None, ..
            } => ("trigger", own(card), none(), None),
            Event::Used { card, mana, .. } => ("use", own(card), none(), mana.map(u64::from)),
            Event::Moved { card, from, to } => {
                self.places = Some([from, to].map(place_name));
                ("move", own(card), none(), None)
            }
            Event::Looked(cards) => ("look", all(me, cards), none(), None),
            Event::FoundNothing => ("find nothing", none(), none(), None),
            Event::Created(card, _) => ("create", own(card), none(), None),
            Event::Added(mana) => ("add mana", none(), none(), count(mana.len() as u32)),
            Event::Ramped(mana) => ("ramp", none(), none(), count(mana)),
            Event::Untapped(card) => ("untap", own(card), none(), None),
            Event::Boosted(card) => ("boost", own(card), none(), Some(1)),
            Event::MayDrop(lands) => ("land drop", none(), none(), count(lands)),
            Event::PaidLife(life) => ("pay life", none(), none(), count(life)),
            Event::Fought { attacker, defender } => (
                "attack",
                own(attacker.card),
                vec![name(foe, defender.card)],
                count(attacker.attack),
            ),
            Event::Charged(minion, _) => ("attack", own(minion.card), none(), None),
            Event::HitFace(damage) => ("attack", none(), player(foe), Some(damage)),
            Event::BurnedFace {
                source,
                player: hit,
                damage,
            } => ("damage", own(source), player(hit), count(damage)),
            Event::Struck {
                source,
                player,
                target,
                damage,
            } => (
                harm(damage),
                own(source),
                vec![name(player, target.card)],
                damage.map(u64::from),
            ),
            Event::Swept {
                source,
                aims,
                damage,
            } => {
                let hit = aims.iter().map(|&aim| game.locate(aim));
                let hit = hit.filter_map(|(owner, place)| {
                    Some(name(owner, game.sides[owner].board[place?].card))
                });
                (
                    harm(damage),
                    own(source),
                    hit.collect(),
                    damage.map(u64::from),
                )
            }
            Event::Altered {
                source,
                deed,
                minions,
            } => {
                let (action, amount) = match deed {
                    Deed::Heal(amount) => ("heal", count(amount)),
                    Deed::Silence => ("silence", None),
                    Deed::Bounce => ("bounce", None),
                    Deed::Transform(_) => ("transform", None),
                    _ => ("change", None),
                };
                (action, own(source), named(minions), amount)
            }
            Event::Restated(minions) => ("change", none(), named(minions), None),
            Event::HealthSet { player: set } => (
                "set health",
                none(),
                player(set),
                u64::try_from(game.sides[set].status.bare_health()).ok(),
            ),
            Event::Armored(armor) => ("armor", none(), player(me), count(armor)),
            Event::LostMana(mana) => ("lose mana", none(), none(), count(mana)),
            Event::Forfeited(mana) => ("forfeit", none(), none(), count(mana)),
            Event::Exerted(card) => ("exert", own(card), none(), None),
            Event::LoopCut => ("loop cut", none(), none(), None),
            Event::Died { player, minion } => {
                ("die", vec![name(player, minion.card)], none(), None)
            }
            Event::Healed {
                player: healed,
                amount,
            } => ("heal", none(), player(healed), count(amount)),
            Event::Dice(event) => match event {
                DiceEvent::Rolled => ("roll", none(), none(), count(game.pool.dice.len() as u32)),
                DiceEvent::GaveUp(card) => ("discard", own(card), none(), None),
                DiceEvent::Used(card) => (
                    "upkeep",
                    own(card),
                    none(),
                    count(game.pool.paid.len() as u32),
                ),
                DiceEvent::Unused(card) => ("unpaid", own(card), none(), None),
                DiceEvent::Meditated {
                    discard, purpose, ..
                } => ("meditate", own(discard), own(purpose), None),
                DiceEvent::Shelved { card, .. } => ("shelve", own(card), none(), None),
            },
            Event::TurnEnded => ("end turn", all(me, &game.pool.dead), none(), None),
            Event::Ended => ("end", none(), none(), None),
            Event::Chose(_) => return,
        };
        self.action = action;
        self.cards.extend(cards);
        self.targets.extend(targets);
        self.amount = amount;
        if matches!(event, Event::Played { .. }) && !game.pool.dice.is_empty() {
            self.amount = count(game.pool.paid.len() as u32);
        }
    }
}

fn place_name(place: Place) -> &'static str {
    match place {
        Place::Hand => "hand",
        Place::Play | Place::Tapped => "play",
        Place::Pile => "pile",
        Place::Top => "top",
        Place::Bottom => "bottom",
        Place::Discard => "discard",
        Place::Exile => "exile",
    }
}
