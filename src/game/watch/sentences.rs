//! The sentences of dealing, drawing and playing cards.

use super::dice;
use super::words::{Telling, cards, does};
use crate::deal::Step;
use crate::deck::{MulliganKind, Pays};
use crate::game::cards::Price;
use crate::game::event::Event;
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::StepKind::{self, Draw, Loss, Play, Turn};
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::effect::Place;
use crate::syntax::plural;

impl Telling {
    /// The kind of step and its sentence, or nothing if the event is told as part of another.
    pub fn tell(&mut self, game: &Game, event: Event) -> Option<(StepKind, String)> {
        let name = |card: CardId| game.me().spec(card).name.as_str();
        let does = |verb| does(game, verb);
        Some(match event {
            Event::Opening { step, .. } if !game.is_duel => (Draw, self.on_the_way(game, step)),
            Event::PrizesSet => {
                let prizes = plural(game.me().pile.prizes().len(), "prize");
                (Draw, format!("You set {prizes} aside, face down."))
            }
            Event::LeaderWaits(card) => {
                self.marks.cards.push(card);
                (
                    Draw,
                    format!("Your leader, {}, can be cast as if in hand.", name(card)),
                )
            }
            Event::TurnBegan => (Turn, turn_began(game)),
            Event::Drew(card) => {
                self.marks.cards.push(card);
                let is_last = !game.is_duel && game.cards_left() == 0;
                let last = if is_last {
                    " The pile is now empty."
                } else {
                    ""
                };
                (
                    Draw,
                    format!("{} {}.{last}", does("draw"), self.and(name(card))),
                )
            }
            Event::Burned(card) => (
                Loss,
                format!("{} {} to a full hand.", does("lose"), self.and(name(card))),
            ),
            Event::Reshuffled => (
                Draw,
                format!("{} the discard pile into a new draw pile.", does("shuffle")),
            ),
            Event::SpentCoin => (
                Play,
                format!("{} the Coin for one more mana.", does("spend")),
            ),
            Event::Played { card, mana } => (Play, self.played(game, card, mana)),
            Event::Banked(card) => (
                Play,
                format!(
                    "{} {} down as a resource.",
                    does("put"),
                    self.and(name(card))
                ),
            ),
            Event::Used {
                card, mana: None, ..
            } => (Play, format!("{} triggers.", name(card))),
            Event::Used {
                card,
                zone,
                mana: Some(mana),
            } => {
                let from = match zone {
                    Place::Hand => " from the hand",
                    Place::Discard => " from the discard pile",
                    _ => "",
                };
                let price = if mana > 0 {
                    format!(" for {mana} mana")
                } else {
                    String::new()
                };
                (
                    Play,
                    format!("{} {}{from}{price}.", does("use"), name(card)),
                )
            }
            Event::Moved { card, from, to } => self.moved(game, card, from, to),
            Event::Looked(looked) if self.is_secret => (
                Draw,
                format!("{} at {}.", does("look"), plural(looked.len(), "card")),
            ),
            Event::Looked(looked) => (
                Draw,
                format!(
                    "{} at {}.",
                    does("look"),
                    cards(game, game.active, looked).words()
                ),
            ),
            Event::FoundNothing => (Draw, format!("{} nothing.", does("find"))),
            Event::Shuffled => (Draw, format!("{}.", does("shuffle"))),
            Event::Created(card, Some(id)) if let Some(body) = game.me().spec(card).body => {
                self.marks.ids.push((game.active, id));
                let token = format!("{} ({}/{})", name(card), body.attack, body.health);
                (Play, format!("{} {}.", does("summon"), self.and(&token)))
            }
            Event::Created(card, _) => (
                Play,
                format!("{} {}.", does("create"), self.and(name(card))),
            ),
            Event::Added(mana) => (Play, format!("{} {}.", does("add"), mana_words(game, mana))),
            Event::Forfeited(mana) => (Play, format!("{} {mana} mana for good.", does("forfeit"))),
            Event::Exerted(card) => (Play, format!("{} {}.", does("exert"), name(card))),
            Event::Ramped(mana) => (
                Play,
                format!("{} {mana} mana from next turn on.", does("gain")),
            ),
            Event::Untapped(card) => (Play, format!("{} {}.", does("untap"), self.and(name(card)))),
            Event::Boosted(card) => (Play, format!("{} now makes one more mana.", name(card))),
            Event::MayDrop(lands) => (
                Play,
                format!(
                    "{} {} for this turn.",
                    does("gain"),
                    plural(lands, "land drop")
                ),
            ),
            Event::PaidLife(life) => (Loss, format!("{} {life} life.", does("pay"))),
            Event::Dice(event) => dice::tell(game, event, self),
            _ => return self.combat(game, event),
        })
    }

    /// The step's subjects, with one more.
    fn and(&mut self, name: &str) -> String {
        self.names[0].add(name);
        match self.is_secret {
            true => plural(self.names[0].total, "card"),
            false => self.names[0].words(),
        }
    }

    fn on_the_way(&mut self, game: &Game, step: Step) -> String {
        let (Step::Forced(hand)
        | Step::Mulligan(hand)
        | Step::Replaced(hand)
        | Step::Bottomed(hand)) = step;
        self.marks.weighed = Some(hand.to_vec());
        let hand = cards(game, 0, hand).words();
        match step {
            Step::Forced(_) => format!(
                "You are dealt {hand}: no {}, so you draw anew.",
                game.rules.must_hold.join(" or ")
            ),
            Step::Mulligan(_) => format!("You are dealt {hand}, and take a mulligan."),
            Step::Replaced(_) => format!("You throw back {hand} for new cards."),
            Step::Bottomed(_) => format!("You keep, and put {hand} on the bottom."),
        }
    }

    fn played(&mut self, game: &Game, card: CardId, mana: u32) -> String {
        let (me, spec) = (game.me(), game.me().spec(card));
        let stays = spec.ways.first().is_some_and(|way| way.stays);
        self.marks
            .ids
            .extend(stays.then_some((game.active, me.status.last_id)));
        self.marks.book = Some(card);
        let verb = if game.is_duel && spec.body.is_none() {
            "cast"
        } else {
            "play"
        };
        let body = spec.body.map_or(String::new(), |body| {
            let keywords: String = body
                .keywords
                .iter()
                .map(|keyword| format!(", {}", keyword.name()))
                .collect();
            format!(" ({}/{}{keywords})", body.attack, body.health)
        });
        let price = match (game.rules.pays, mana) {
            _ if spec.is_land => tapped(game, card).into(),
            (Pays::Nothing, _) if !game.is_duel => String::new(),
            (Pays::Dice, _) if !game.pool.paid.is_empty() => format!(" with {}", dice::paid(game)),
            (_, 0) => " for free".into(),
            (_, mana) => format!(" for {mana} mana"),
        };
        format!("{} {}{body}{price}.", does(game, verb), spec.name)
    }

    fn moved(&mut self, game: &Game, card: CardId, from: Place, to: Place) -> (StepKind, String) {
        match to {
            Place::Hand => self.marks.cards.push(card),
            Place::Play | Place::Tapped => {
                self.marks.ids.push((game.active, game.me().status.last_id))
            }
            _ => {}
        }
        let (kind, verb, place) = match (from, to) {
            (Place::Pile, Place::Hand) => (Draw, "search", " out of the pile"),
            (Place::Pile, Place::Play | Place::Tapped) => (Play, "fetch", tapped(game, card)),
            (Place::Pile, Place::Top) => (Draw, "search", " to the top of the pile"),
            (Place::Top, Place::Hand) => (Draw, "take", ""),
            (Place::Top, Place::Top) => (Draw, "leave", " on top"),
            (Place::Hand, Place::Discard) => (Loss, "discard", ""),
            (Place::Play, Place::Discard) => (Loss, "sacrifice", ""),
            (_, Place::Hand) => (Draw, "return", " to the hand"),
            (_, Place::Play) => (Play, "put", " into play"),
            (_, Place::Tapped) => (Play, "put", " into play, tapped"),
            (_, Place::Top) => (Draw, "put", " on top"),
            (_, Place::Bottom) => (Draw, "put", " on the bottom"),
            (_, Place::Pile) => (Draw, "shuffle", " into the pile"),
            (_, Place::Discard) => (Draw, "put", " in the discard pile"),
            (_, Place::Exile) => (Loss, "exile", ""),
        };
        let names = self.and(&game.me().spec(card).name);
        (kind, format!("{} {names}{place}.", does(game, verb)))
    }
}

/// For a card that has just entered play.
fn tapped(game: &Game, card: CardId) -> &'static str {
    let latest = game.me().play.last();
    if latest.is_some_and(|held| held.card == card && held.is_tapped) {
        ", tapped"
    } else {
        ""
    }
}

fn mana_words(game: &Game, mana: &[Faces]) -> String {
    if game.rules.pays != Pays::Lands || mana.iter().any(|faces| !faces.0.is_power_of_two()) {
        return format!("{} mana", mana.len());
    }
    let colours = mana.iter().flat_map(|faces| faces.colours());
    colours
        .map(|colour| format!("{{{}}}", COLOURS[colour]))
        .collect()
}

fn turn_began(game: &Game) -> String {
    let (me, turn) = (game.me(), game.turn);
    match (game.rules.pays, game.purse(None, None, false).total()) {
        (_, mana) if game.is_duel => format!(
            "Turn {turn}: {}, with {} health and {mana} mana.",
            me.table.name,
            me.status.health.max(0)
        ),
        (Pays::Dice, _) => format!(
            "Round {turn}, with {} in the pile.",
            plural(me.pile.len(), "card")
        ),
        (Pays::Mana, mana) => format!("Turn {turn}, with {mana} mana."),
        (Pays::Lands, mana @ 1..) => format!("Turn {turn}: you untap {mana} mana."),
        _ => format!("Turn {turn}."),
    }
}

/// `chosen` cards of the hand were picked by the player, and `replaced` went back in a mulligan.
pub fn dealt(
    game: &Game,
    player: usize,
    mulligans: u32,
    chosen: usize,
    replaced: &[CardId],
) -> String {
    let side = &game.sides[player];
    if !game.is_duel {
        let hand = cards(game, player, &side.hand).words();
        return match mulligans {
            0 if chosen > 0 && chosen == side.hand.len() => {
                format!("You open with the cards you chose: {hand}.")
            }
            1.. if game.rules.mulligan != MulliganKind::Replace => format!(
                "After {} you open with {hand}.",
                plural(mulligans, "mulligan")
            ),
            _ => format!("You open with {hand}."),
        };
    }
    let by_cost = |held: &[CardId]| {
        let mut held = held.to_vec();
        held.sort_by_key(|&card| (side.spec(card).cost, card));
        cards(game, player, &held)
    };
    let mut hand = by_cost(&side.hand);
    if side.status.coin {
        hand.add("the Coin");
    }
    let mulligans = match mulligans {
        0 => String::new(),
        _ if !replaced.is_empty() => format!(", throws back {},", by_cost(replaced).words()),
        count => format!(", takes {}", plural(count, "mulligan")),
    };
    format!(
        "{} goes {}{mulligans} and starts with {}.",
        side.table.name,
        game.seat(player).name(),
        hand.words()
    )
}

/// The same for a player whose hand is hidden.
pub fn dealt_in_secret(game: &Game, player: usize, mulligans: u32, replaced: usize) -> String {
    let side = &game.sides[player];
    let mulligans = match (mulligans, replaced) {
        (0, _) => String::new(),
        (count, 0) => format!(", takes {}", plural(count, "mulligan")),
        (_, cards) => format!(", throws back {cards},"),
    };
    let (seat, hand) = (game.seat(player).name(), plural(side.hand.len(), "card"));
    let coin = if side.status.coin {
        " and the Coin"
    } else {
        ""
    };
    format!(
        "{} goes {seat}{mulligans} and starts with {hand}{coin}.",
        side.table.name
    )
}

/// An opening hand that is still to be ruled on.
pub fn weighing(game: &Game, player: usize, hand: &[CardId]) -> String {
    let (seat, hand) = (game.seat(player).name(), cards(game, player, hand).words());
    format!("You go {seat}, and hold {hand}.")
}

/// Why a solitaire turn has ended with nothing played but perhaps a land.
pub fn idled(game: &Game) -> String {
    let me = game.me();
    let spells = || {
        me.hand
            .iter()
            .chain(&me.leaders)
            .map(|&card| me.spec(card))
            .filter(|spec| !spec.is_land)
    };
    let ways = || spells().filter_map(|spec| spec.ways.first());
    let wanted = || {
        ways()
            .filter(|way| !way.bill.has(&Price::Target))
            .map(|way| &way.bill.mana)
    };
    let purse = game.purse(None, None, false);
    match wanted().map(|cost| cost.total()).min() {
        Some(cost) if cost > purse.total() => format!(
            "You pass with {} mana: your cheapest card costs {cost}.",
            purse.total()
        ),
        Some(_) if !wanted().any(|cost| purse.pays(cost)) => {
            "You pass: your mana has the wrong colours.".into()
        }
        Some(_) if game.rules.discard_hand => "You pass.".into(),
        Some(_) => "You pass, and keep your cards for later.".into(),
        None if ways().next().is_some() => {
            "You pass, with answers in hand and nothing to answer.".into()
        }
        None if spells().next().is_some() => "You pass: cards without a cost stay in hand.".into(),
        None => "You pass, with nothing more to play.".into(),
    }
}

pub fn stopped(game: &Game) -> String {
    let (me, turns) = (game.me(), plural(game.turn, game.rules.turn_word()));
    let life = match me.status.life_paid {
        0 => String::new(),
        life => format!(" You paid {life} life."),
    };
    match me.pile.len() {
        _ if me.table.specs.iter().all(|spec| spec.count == 0) => {
            "The deck is empty: add cards to play a game.".into()
        }
        _ if game.cards_left() == 0 => {
            format!("The pile has run out: the game ends after {turns}.{life}")
        }
        pile => format!(
            "The game stops after {turns}, with {} in the pile.{life}",
            plural(pile, "card")
        ),
    }
}
