//! A fixed bot's turn: which cards it plays, in what order, and when it attacks.

use super::appraise::Appraiser;
use super::attack::attack;
use super::bot::Bot;
use super::choose::{Chooser, Offer};
use super::instinct::Instinct;
use crate::deck::Keyword;
use crate::game::cards::{Spec, Stage, Way};
use crate::game::choice::Move;
use crate::game::event::Sink;
use crate::game::pile::CardId;
use crate::game::state::{Game, Source};
use crate::stats::busy_buffer;

/// How often a turn is planned anew, and how many cards with effects one plan weighs.
/// Only a hand of hundreds of cards comes near either.
const MOST_PLANS: usize = 64;
const MOST_APPRAISED: usize = 64;

#[derive(Debug)]
pub struct Planner {
    chooser: Chooser,
    /// The first `listed` of these are the affordable cards in hand, and their places in it.
    offers: Vec<Offer>,
    places: Vec<usize>,
    listed: usize,
    /// The chosen cards in the order of play, with their places in the hand.
    plan: Vec<(Stage, CardId, usize)>,
}

impl Default for Planner {
    fn default() -> Self {
        let (offers, places, plan) = (busy_buffer(), busy_buffer(), busy_buffer());
        Self {
            chooser: Chooser::default(),
            offers,
            places,
            listed: 0,
            plan,
        }
    }
}

impl Planner {
    /// Plays the turn, or what is left of it, but for its start and end.
    #[inline]
    pub fn take_turn(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        if game.table().has_uses {
            use_the_table(bot, game, false, sink);
        }
        self.play_and_attack(bot, game, sink);
        if game.table().has_uses && use_the_table(bot, game, true, sink) {
            self.play_and_attack(bot, game, sink);
        }
    }

    #[inline]
    fn play_and_attack(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        if game.is_over() {
            return;
        }
        if game.rules.attack_first {
            attack(bot, game, sink);
            if game.is_over() {
                return;
            }
            let keywords = game.me().table.keywords;
            let can_follow_up = keywords.has(Keyword::Charge) || keywords.has(Keyword::Rush);
            self.spend(bot, game, sink);
            if can_follow_up && !game.is_over() {
                attack(bot, game, sink);
            }
        } else {
            self.cards_then_attacks(bot, game, sink);
        }
    }

    fn cards_then_attacks(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        let boards = |game: &Game| game.sides.each_ref().map(|side| side.board.len());
        for _ in 0..MOST_PLANS {
            self.spend(bot, game, sink);
            if game.is_over() {
                return;
            }
            let before = boards(game);
            attack(bot, game, sink);
            // Deaths make room on the board, and may give a kept card its moment.
            if game.is_over() || boards(game) == before || !game.me().can_afford(|_| true) {
                return;
            }
        }
    }

    #[inline]
    fn spend(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        for _ in 0..MOST_PLANS {
            let (burn, has_effects) = if game.is_rich {
                self.list(game, |card, _| present_cost(game, card))
            } else {
                self.list(game, |_, spec| spec.cost)
            };
            if self.listed == 0 {
                return;
            }
            let could_win =
                burn > 0 && (burn + game.me().face_damage()) as i64 >= game.foe().status.health;
            if could_win && self.finish_off(game, sink) {
                return;
            }
            if could_win
                || has_effects
                || game.table().is_rich
                || game.board_room() == 0
                || !game.me().played_once.is_empty()
            {
                self.appraise(bot, game);
            }
            self.choose(game, 0, sink);
            let is_plain = |place: usize| !game.me().spec(game.me().hand[place]).merit.has_effects;
            let is_plain = !has_effects || self.places_chosen().all(is_plain);
            let goes_on = if self.chooser.chosen.is_empty() || is_plain && !game.table().is_rich {
                for place in self.places_chosen() {
                    game.make(Move::Play { place, way: 0 }, &mut Instinct::new(bot), sink);
                }
                // Plain minions change the worth of no card that was kept, but for a buff.
                has_effects
                    && !self.chooser.chosen.is_empty()
                    && game.me().can_afford(|spec| spec.merit.stage == Stage::Buff)
            } else {
                self.play_in_stages(bot, game, sink);
                !game.is_over() && game.me().can_afford(|_| true)
            };
            if !goes_on {
                return;
            }
        }
    }

    /// Offers each affordable card at the worth of its body. Returns their burn, and whether any has effects.
    #[inline]
    fn list(&mut self, game: &Game, cost: impl Fn(CardId, &Spec) -> u32) -> (u64, bool) {
        let (me, hand) = (game.me(), &game.me().hand);
        if self.offers.len() < hand.len() {
            self.offers.resize(2 * hand.len(), Offer::default());
            self.places.resize(2 * hand.len(), 0);
        }
        let mana = me.status.mana + u32::from(me.status.coin);
        let (mut listed, mut burn, mut has_effects) = (0, 0, false);
        for (place, &card) in hand.iter().enumerate() {
            // Each is written and only some are counted, since a branch here could not be predicted.
            let spec = me.spec(card);
            let cost = cost(card, spec);
            let is_affordable = cost <= mana;
            self.offers[listed] = Offer {
                cost,
                worth: spec.merit.worth,
                is_minion: spec.body.is_some(),
                once: spec.once,
            };
            self.places[listed] = place;
            listed += usize::from(is_affordable);
            burn += u64::from(spec.merit.burn) * u64::from(is_affordable);
            has_effects |= is_affordable & spec.merit.has_effects;
        }
        self.listed = listed;
        (burn, has_effects)
    }

    /// Puts a new worth on each offer; none on a card that there is no place for.
    #[inline]
    fn reprice(&mut self, game: &Game, mut worth: impl FnMut(CardId, &Spec) -> u32) {
        let me = game.me();
        let is_open = game.board_room() > 0 && me.played_once.is_empty() && !me.table.is_rich;
        for (offer, &place) in self.offers[..self.listed].iter_mut().zip(&self.places) {
            let spec = me.spec(me.hand[place]);
            offer.worth = if is_open || game.may_play(me.hand[place], 0) {
                worth(me.hand[place], spec)
            } else {
                0
            };
        }
    }

    fn appraise(&mut self, bot: Bot, game: &Game) {
        let (appraiser, mut appraised) = (Appraiser::new(bot, game), 0);
        self.reprice(game, |card, spec| match spec.merit.has_effects {
            false => spec.merit.worth,
            _ if appraised == MOST_APPRAISED => 0,
            _ => {
                appraised += 1;
                appraiser.card(card)
            }
        });
    }

    /// From the last to the first, so that playing one does not move the others.
    #[inline]
    fn places_chosen(&self) -> impl Iterator<Item = usize> {
        self.chooser.chosen.iter().map(|&offer| self.places[offer])
    }

    /// Chooses among the offers, spending the Coin if that buys more, and at least `needed`.
    #[inline(always)]
    fn choose(&mut self, game: &mut Game, needed: u64, sink: &mut impl Sink) -> u64 {
        let (mana, room) = (game.me().status.mana, game.board_room());
        let offers = &self.offers[..self.listed];
        if game.me().status.coin {
            let more = self.chooser.choose(offers, mana + 1, room);
            let cost = |&offer: &usize| u64::from(offers[offer].cost);
            if self.chooser.chosen.iter().map(cost).sum::<u64>() <= mana.into() {
                return more;
            }
            let plain = self.chooser.choose(offers, mana, room);
            if more == plain || more < needed {
                return plain;
            }
            game.make(Move::Coin, &mut Instinct::new(Bot::Race), sink);
        }
        self.chooser.choose(offers, game.me().status.mana, room)
    }

    /// Plays the chosen cards, as far as the plan stays good.
    #[inline(never)]
    fn play_in_stages(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        let me = game.me();
        let chosen = self.chooser.chosen.iter().map(|&offer| self.places[offer]);
        self.plan.clear();
        self.plan.extend(
            chosen.map(|place| (me.spec(me.hand[place]).merit.stage, me.hand[place], place)),
        );
        self.plan.sort_unstable();
        for (step, &(stage, card, place)) in self.plan.iter().enumerate() {
            let spec = game.me().spec(card);
            let attacks_first = stage == Stage::Wipe && !game.rules.attack_first && !game.is_over();
            if attacks_first {
                attack(bot, game, sink);
            }
            // The cards before it may have taken its target, or its place in the hand.
            let is_stale = (step > 0 || attacks_first) && spec.merit.has_effects;
            if game.is_over() || (is_stale && Appraiser::new(bot, game).card(card) == 0) {
                return;
            }
            if !play(game, card, place, Instinct::new(bot), sink) {
                return;
            }
            if matches!(stage, Stage::Draw | Stage::Engine) && self.plan.len() < MOST_PLANS {
                return;
            }
        }
    }

    /// Wins with the damage in hand and on the board, if they are enough.
    #[inline(never)]
    fn finish_off(&mut self, game: &mut Game, sink: &mut impl Sink) -> bool {
        let blocked = game.foe().has_taunt();
        let on_board = if blocked { 0 } else { game.me().face_damage() };
        let needed = (game.foe().status.health as u64).saturating_sub(on_board);
        let wipes = |spec: &Spec| spec.merit.stage == Stage::Wipe && on_board > 0;
        let is_stopped =
            |spec: &Spec| blocked && spec.body.is_some_and(|body| body.face_strikes() > 0);
        self.reprice(game, |_, spec| {
            if wipes(spec) || is_stopped(spec) {
                0
            } else {
                spec.merit.burn
            }
        });
        if needed == 0 || self.choose(game, needed, sink) < needed {
            return false;
        }
        let player = Instinct {
            is_finishing: true,
            ..Instinct::new(Bot::Face)
        };
        let cards: Vec<_> = self
            .places_chosen()
            .map(|place| (game.me().hand[place], place))
            .collect();
        for (card, place) in cards {
            play(game, card, place, player, sink);
        }
        if !game.is_over() {
            attack(Bot::Face, game, sink);
        }
        true
    }
}

/// The mana that the card takes in its usual way, after all that changes costs.
fn present_cost(game: &Game, card: CardId) -> u32 {
    let spec = game.me().spec(card);
    match spec.ways.first() {
        Some(way) if game.table().has_statics => game.cost_of(card, &way.bill).total(),
        _ => spec.cost,
    }
}

/// Plays a card that was at `place`, in its best way, unless what came before has made that impossible.
fn play(
    game: &mut Game,
    card: CardId,
    place: usize,
    mut player: Instinct,
    sink: &mut impl Sink,
) -> bool {
    let (hand, spec) = (&game.me().hand, game.me().spec(card));
    let unmoved = (hand.get(place) == Some(&card)).then_some(place);
    let place = unmoved.or_else(|| hand.iter().position(|&held| held == card));
    let way = if game.table().is_rich {
        let ways = (0..).zip(&spec.ways);
        let legal = ways.filter(|&(way, rule)| {
            game.may_play(card, way)
                && game.can_pay(&game.cost_of(card, &rule.bill), Some(card), None)
        });
        let (appraiser, source) = (Appraiser::new(player.bot, game), Source { card, id: None });
        let worth = |rule: &Way| match spec.ways.len() {
            1 => 0,
            _ => appraiser.line(source, &rule.bill, &rule.steps),
        };
        legal
            .min_by_key(|(_, rule)| -worth(rule))
            .map(|(way, _)| way)
    } else {
        game.may_play(card, 0).then_some(0)
    };
    let Some((place, way)) = place.zip(way).filter(|_| !game.is_over()) else {
        return false;
    };
    game.make(Move::Play { place, way }, &mut player, sink);
    true
}

/// Puts down resources and uses the abilities that are worth it; those that take mana only if it
/// `may_spend`. Says whether it did anything.
#[inline(never)]
fn use_the_table(bot: Bot, game: &mut Game, may_spend: bool, sink: &mut impl Sink) -> bool {
    let mut moves = Vec::new();
    for made in 0..MOST_PLANS {
        moves.clear();
        game.list_moves(|_| true, &mut moves);
        let appraiser = Appraiser::new(bot, game);
        let worth = |&chosen: &Move| {
            let source = game.source_of(chosen)?;
            let worth = match (chosen, game.rule_of(chosen)) {
                (Move::Bank(_), _) => 1 + i64::from(game.me().spec(source.card).cost),
                (Move::Use { .. }, Some((bill, steps))) if may_spend || bill.mana.total() == 0 => {
                    appraiser.line(source, bill, steps)
                }
                _ => 0,
            };
            (worth > 0).then_some((worth, chosen))
        };
        let best = moves
            .iter()
            .filter_map(worth)
            .max_by_key(|&(worth, _)| worth);
        let Some((_, chosen)) = best.filter(|_| !game.is_over()) else {
            return made > 0;
        };
        game.make(chosen, &mut Instinct::new(bot), sink);
    }
    true
}
