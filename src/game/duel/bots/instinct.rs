//! How a bot answers what a card leaves open.

use super::appraise::Appraiser;
use super::bot::Bot;
use crate::game::cards::{Action, Deed, Step};
use crate::game::choice::{Aim, Offer, Pick, Player};
use crate::game::pile::CardId;
use crate::game::state::{Game, Source};
use crate::syntax::effect::Place;

#[derive(Clone, Copy, Debug)]
pub struct Instinct {
    pub bot: Bot,
    /// A target that has been chosen already, for the next effect.
    pub first_aim: Option<Aim>,
    /// All damage that can goes to the face.
    pub is_finishing: bool,
}

impl Instinct {
    #[inline]
    pub fn new(bot: Bot) -> Self {
        Self {
            bot,
            first_aim: None,
            is_finishing: false,
        }
    }
}

impl Player for Instinct {
    /// It takes a name that it has not seen yet, gives up what it is furthest from playing, and
    /// leaves on top what it can soon pay for.
    fn pick(&mut self, game: &Game, pick: &Pick) -> Option<CardId> {
        let (me, options) = (game.me(), pick.options.iter().copied());
        let wait = |card: CardId| me.spec(card).cost.abs_diff(me.status.mana_total + 1);
        match (pick.from, pick.to) {
            (Place::Top, Place::Top) => options
                .filter(|&card| !pick.may_decline || wait(card) <= 2)
                .min_by_key(|&card| wait(card)),
            (_, Place::Play | Place::Tapped) => {
                options.max_by_key(|&card| me.spec(card).merit.worth)
            }
            (Place::Play, _) => options.min_by_key(|&card| me.spec(card).merit.worth),
            (Place::Hand, _) => options.max_by_key(|&card| wait(card)),
            _ => {
                let held = |card| {
                    me.hand.contains(&card)
                        || me.discard.contains(&card)
                        || me.board.iter().any(|minion| minion.card == card)
                };
                options.min_by_key(|&card| (held(card), wait(card)))
            }
        }
    }

    fn accepts(&mut self, game: &Game, offer: Offer) -> bool {
        match offer {
            Offer::Shuffle { .. } => false,
            Offer::Trigger { id, ability } => {
                let me = game.me();
                let card = me.find(id).map_or(0, |place| me.play[place].card);
                let source = Source { card, id: Some(id) };
                Appraiser::new(self.bot, game).line(source, &ability.bill, &ability.steps) > 0
            }
        }
    }

    fn aim(&mut self, game: &Game, source: Source, steps: &[Step]) -> Option<Aim> {
        let action = &steps[0].action;
        if self.is_finishing
            && matches!(action, Action::Affect(Deed::Damage(_), whom, _) if whom.players)
        {
            self.first_aim = Some(Aim::Face);
        }
        let chosen = self.first_aim.take();
        let chosen = chosen.filter(|aim| game.aims(source, action).contains(aim));
        chosen.or_else(|| {
            let mut appraiser = Appraiser::new(self.bot, game);
            appraiser.is_under_way = true;
            appraiser.aim(source, steps)
        })
    }
}
