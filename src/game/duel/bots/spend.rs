//! A fixed bot's turn: which cards it plays, in what order, and when it attacks.

use super::Bot;
use super::appraise::{Appraiser, sensible_aim};
use super::attack::attack;
use super::choose::{Chooser, Offer};
use crate::game::duel::army::{Action, Spec};
use crate::game::duel::effects::Aim;
use crate::game::duel::state::Minion;
use crate::game::duel::{Game, Sink};
use crate::game::seat::CardId;
use crate::syntax::effect::Target;

/// How often a turn is planned anew, and how many cards with effects one plan weighs.
/// Only a hand of hundreds of cards comes near either.
const MOST_PLANS: usize = 64;
const MOST_APPRAISED: usize = 64;

#[derive(Debug, Default)]
pub struct Planner {
    chooser: Chooser,
    plan: Vec<(Stage, CardId)>,
}

/// The order in which a plan's cards are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Before one's own minions come down.
    Wipe,
    /// Early, since what is drawn may change the plan.
    Draw,
    Other,
    /// Once there is something to buff.
    Buff,
}

impl Stage {
    fn of(spec: &Spec) -> Self {
        let stage = |action: &Action| match action {
            Action::Harm(_, Target::All, _) => Self::Wipe,
            Action::Buff(..) => Self::Buff,
            Action::Draw(_) | Action::Find(..) => Self::Draw,
            _ => Self::Other,
        };
        spec.actions.iter().map(stage).filter(|&stage| stage != Self::Other).min().unwrap_or(Self::Other)
    }
}

impl Planner {
    /// Plays the turn, or what is left of it, but for its start and end.
    #[inline]
    pub fn take_turn(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        if game.rules.attack_first {
            attack(bot, game, sink);
            if game.is_over() {
                return;
            }
            game.close_attacks();
            self.spend(bot, game, sink);
            if !game.is_over() && game.me().board.iter().any(Minion::can_attack) {
                attack(bot, game, sink);
            }
        } else {
            self.cards_then_attacks(bot, game, sink);
        }
    }

    pub(super) fn cards_then_attacks(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        let boards = |game: &Game| game.sides.each_ref().map(|side| side.board.len());
        for _ in 0..MOST_PLANS {
            self.spend(bot, game, sink);
            if game.is_over() {
                return;
            }
            let before = boards(game);
            attack(bot, game, sink);
            // Deaths make room on the board, and may give a kept card its moment.
            let me = game.me();
            let can_play = || me.cards.hand.iter().any(|&card| game.can_play(me.spec(card)));
            if game.is_over() || boards(game) == before || !can_play() {
                return;
            }
        }
    }

    #[inline]
    fn spend(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) {
        for _ in 0..MOST_PLANS {
            if game.me().army.burns && self.finish_off(game, sink) {
                return;
            }
            let weighed_effects = self.offer(bot, game);
            self.choose(game, 0, sink);
            if self.chooser.chosen.is_empty() {
                return;
            }
            if !weighed_effects {
                return self.chooser.chosen.iter().for_each(|&place| game.play(place, |_, _, _| None, sink));
            }
            if !self.play_in_stages(bot, game, sink) || game.is_over() {
                return;
            }
        }
    }

    /// Puts a worth on each card in hand, and says whether any depended on the position.
    #[inline]
    fn offer(&mut self, bot: Bot, game: &Game) -> bool {
        let (me, appraiser) = (game.me(), Appraiser::new(bot, game));
        let mana = me.gauges.mana + u32::from(me.gauges.coin);
        let mut appraised = 0;
        self.list(game, |spec| match spec.actions[..] {
            [] => spec.worth,
            _ if spec.cost > mana || appraised == MOST_APPRAISED => 0,
            _ => {
                appraised += 1;
                appraiser.card(spec)
            }
        });
        appraised > 0
    }

    #[inline]
    fn list(&mut self, game: &Game, mut worth: impl FnMut(&Spec) -> u32) {
        let me = game.me();
        self.chooser.offers.clear();
        self.chooser.offers.extend(me.cards.hand.iter().map(|&card| {
            let spec = me.spec(card);
            let worth = if game.has_place_for(spec) { worth(spec) } else { 0 };
            Offer { cost: spec.cost, worth, is_minion: spec.body.is_some(), once: spec.once }
        }));
    }

    /// Chooses among the offers, spending the Coin if that buys more, and at least `needed`.
    #[inline]
    fn choose(&mut self, game: &mut Game, needed: u64, sink: &mut impl Sink) -> u64 {
        let (mana, room) = (game.me().gauges.mana, game.board_room());
        if game.me().gauges.coin {
            let [plain, more] = [mana, mana + 1].map(|mana| self.chooser.choose(mana, room));
            if more > plain && more >= needed {
                game.spend_coin(sink);
                return more;
            }
        }
        self.chooser.choose(mana, room)
    }

    /// Plays the chosen cards, and says whether the turn should be planned again.
    #[inline(never)]
    fn play_in_stages(&mut self, bot: Bot, game: &mut Game, sink: &mut impl Sink) -> bool {
        let me = game.me();
        let chosen = self.chooser.chosen.iter().map(|&place| me.cards.hand[place]);
        self.plan.clear();
        self.plan.extend(chosen.map(|card| (Stage::of(me.spec(card)), card)));
        self.plan.sort_unstable();
        for (step, &(stage, card)) in self.plan.iter().enumerate() {
            let spec = game.me().spec(card);
            let attacks_first = stage == Stage::Wipe && !game.rules.attack_first;
            if attacks_first {
                attack(bot, game, sink);
            }
            // The cards before it may have taken its target.
            let is_stale = (step > 0 || attacks_first) && !spec.actions.is_empty();
            if game.is_over() || (is_stale && Appraiser::new(bot, game).card(spec) == 0) {
                return true;
            }
            if let Some(place) = game.me().cards.hand.iter().position(|&held| held == card) {
                game.play(place, sensible_aim(bot), sink);
            }
            if stage == Stage::Draw && self.plan.len() < MOST_PLANS {
                return true;
            }
        }
        let me = game.me();
        me.cards.hand.iter().any(|&card| game.can_play(me.spec(card)))
    }

    /// Wins with the damage in hand and on the board, if they are enough.
    #[inline]
    fn finish_off(&mut self, game: &mut Game, sink: &mut impl Sink) -> bool {
        let (me, foe) = (game.me(), game.foe());
        let in_hand: u64 = me.cards.hand.iter().map(|&card| u64::from(me.spec(card).burn)).sum();
        in_hand > 0 && (in_hand + me.face_damage()) as i64 >= foe.gauges.health && self.try_burn(game, sink)
    }

    #[inline(never)]
    fn try_burn(&mut self, game: &mut Game, sink: &mut impl Sink) -> bool {
        let blocked = game.foe().has_taunt();
        let on_board = if blocked { 0 } else { game.me().face_damage() };
        let needed = (game.foe().gauges.health as u64).saturating_sub(on_board);
        let wipes = |spec: &Spec| Stage::of(spec) == Stage::Wipe && on_board > 0;
        let is_stopped = |spec: &Spec| blocked && spec.body.is_some_and(|body| body.face_strikes() > 0);
        self.list(game, |spec| if wipes(spec) || is_stopped(spec) { 0 } else { spec.burn });
        if needed == 0 || self.choose(game, needed, sink) < needed {
            return false;
        }
        let aim = |game: &Game, spec: &Spec, action: &Action| match action {
            Action::Harm(_, Target::Any, _) => Some(Aim::Face),
            _ => sensible_aim(Bot::Face)(game, spec, action),
        };
        for &place in &self.chooser.chosen {
            if !game.is_over() {
                game.play(place, aim, sink);
            }
        }
        if !game.is_over() {
            attack(Bot::Face, game, sink);
        }
        true
    }
}
