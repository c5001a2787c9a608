//! Weighs positions, and answers what a card leaves open by weighing each answer.

use super::forecast::View;
use super::goal::Quarry;
use super::notes::Notes;
use crate::game::choice::{Offer, Pick, Player};
use crate::game::pile::CardId;
use crate::game::state::{Game, Source};
use crate::syntax::effect::Place;

/// What one mana of growth is worth in chance. It settles only what the question leaves all but even.
const GROWTH: f64 = 0.0003;
/// No growth makes up for more chance than this.
const MOST_GROWTH: f64 = 30.0 * GROWTH;
/// A step of [`Quarry::progress`], in mana. It counts even while there seems to be no hope.
const PIECE: f64 = 0.4;
/// The most options that a pick weighs, apart from those that the question names: in a real game, and
/// while looking ahead.
const MOST_WEIGHED: [usize; 2] = [32, 6];

#[derive(Debug)]
pub struct Judge<'a> {
    pub notes: &'a Notes,
    pub quarry: Option<Quarry<'a>>,
    /// Where an answer is tried.
    trial: Game<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    chance: f64,
    total: f64,
}

impl Score {
    pub const WORST: Self = Self {
        chance: f64::MIN,
        total: f64::MIN,
    };
}

impl<'a> Judge<'a> {
    pub fn new(notes: &'a Notes, quarry: Option<Quarry<'a>>, trial: Game<'a>) -> Self {
        Self {
            notes,
            quarry,
            trial,
        }
    }

    pub fn mentions(&self, card: CardId) -> bool {
        self.quarry
            .as_ref()
            .is_some_and(|quarry| quarry.mentions(card))
    }

    /// Whether the hand has a land to put down that costs nothing to play first. Other orders then need
    /// not be tried, nor a turn without it.
    pub fn owes_a_land(&self, game: &Game) -> bool {
        let me = game.me();
        let mut lands = (me.hand.iter()).filter(|&&card| me.spec(card).is_land);
        let is_harmless =
            |&card: &CardId| self.notes.of(card).bounces == 0 && game.may_play(card, 0);
        me.status.drops > 0
            && me
                .hand
                .iter()
                .all(|&card| !self.notes.of(card).takes_fodder)
            && self.quarry.as_ref().is_none_or(Quarry::welcomes_lands)
            && lands.next().is_some_and(is_harmless)
            && lands.all(is_harmless)
    }

    /// Raises `best` to the score of an imagined position if that is higher, and says whether it was.
    pub fn improves(&self, game: &Game, is_open: bool, then_draws: u32, best: &mut Score) -> bool {
        let view = View {
            game,
            notes: self.notes,
            is_open,
            then_draws,
        };
        let chance = self
            .quarry
            .as_ref()
            .map_or(0.0, |quarry| quarry.outlook(view).into());
        if chance + MOST_GROWTH < best.chance {
            return false;
        }
        let pieces = self
            .quarry
            .as_ref()
            .map_or(0, |quarry| quarry.progress(game.me()));
        let total = chance + GROWTH * (f64::from(view.growth()) + PIECE * pieces as f64);
        let is_better = total > best.total + GROWTH / 1000.0 || chance > best.chance + MOST_GROWTH;
        if is_better {
            *best = Score { chance, total };
        }
        is_better
    }

    /// Whether a change to what the player knows of the game improves on `best`.
    fn tried(
        &mut self,
        game: &Game,
        then_draws: u32,
        best: &mut Score,
        change: impl FnOnce(&mut Game),
    ) -> bool {
        self.trial.imagine(game);
        change(&mut self.trial);
        self.improves(&self.trial, true, then_draws, best)
    }
}

impl Player for Judge<'_> {
    fn pick(&mut self, game: &Game, pick: &Pick) -> Option<CardId> {
        let is_found = matches!(pick.from, Place::Pile | Place::Discard)
            || pick.from == Place::Top && pick.to != Place::Top;
        let is_harmless = |card: CardId| is_found && pick.to != Place::Top && !self.mentions(card);
        if let [only] = *pick.options
            && (!pick.may_decline || is_harmless(only))
        {
            return Some(only);
        }
        // What a plan would give up of the cards that it has yet to see cannot be weighed.
        let unknown = game.table().unknown();
        if pick.from == Place::Hand && !pick.may_decline && pick.options.last() == Some(&unknown) {
            return Some(unknown);
        }
        let (mut best, mut picked) = (Score::WORST, None);
        let mut room = MOST_WEIGHED[usize::from(game.is_imagined)];
        for &card in pick.options {
            if !self.mentions(card) {
                let Some(less) = room.checked_sub(1) else {
                    continue;
                };
                room = less;
            }
            let is_better = self.tried(game, pick.then_draws, &mut best, |trial| {
                match (pick.from, pick.to) {
                    (Place::Top, Place::Top) => trial.put_under(card, pick.under),
                    (from, to) => _ = trial.transfer(card, from, to),
                }
            });
            picked = if is_better { Some(card) } else { picked };
        }
        let may_hurt =
            picked.is_some_and(|card| !is_found || pick.to == Place::Top || self.mentions(card));
        let declines =
            pick.may_decline && may_hurt && self.tried(game, pick.then_draws, &mut best, |_| {});
        picked.filter(|_| !declines)
    }

    fn accepts(&mut self, game: &Game, offer: Offer) -> bool {
        let then_draws = if let Offer::Shuffle { then_draws } = offer {
            then_draws
        } else {
            0
        };
        let mut best = Score::WORST;
        self.tried(game, then_draws, &mut best, |_| {});
        self.tried(game, then_draws, &mut best, |trial| match offer {
            Offer::Shuffle { .. } => trial.me_mut().pile.shuffle(),
            Offer::Trigger { id, ability } => {
                let me = trial.me();
                let card = me.find(id).map_or(0, |place| me.play[place].card);
                trial.use_ability(Source { card, id: Some(id) }, ability, &mut Hasty, &mut ());
            }
        })
    }
}

/// Answers inside a trial, where weighing again would never end.
struct Hasty;

impl Player for Hasty {
    fn pick(&mut self, _: &Game, pick: &Pick) -> Option<CardId> {
        pick.options.last().copied()
    }

    fn accepts(&mut self, _: &Game, _: Offer) -> bool {
        false
    }
}
