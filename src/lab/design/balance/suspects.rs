//! Finding the overpowered card, so that it is mended before any other is bent to make up for it.

use crate::lab::design::series::play_all;
use crate::lab::design::{Field, MatchUp, Plan};
use crate::lab::duel::{Bot, CardImpact, Match, impact};
use crate::stats::{Progress, log_odds, median};
use crate::syntax::Problem;

/// A card that does far more for a winning deck than its other cards do.
#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    pub card: String,
    pub deck: usize,
    /// Its index in that deck.
    pub index: usize,
    /// The match that it wins, with the card swapped for others of its deck.
    pub without: MatchUp,
}

impl Suspect {
    /// The match behind its figure, for replay.
    pub fn duel(&self, field: &Field, bots: [Bot; 2]) -> Result<Match, Problem> {
        let player = usize::from(self.deck == self.without.decks[1]);
        field
            .duel(self.without.decks, bots)
            .map(|duel| duel.without(player, self.index))
    }
}

pub fn suspects(
    field: &Field,
    before: &[MatchUp],
    plan: &Plan,
    progress: &Progress,
) -> Result<Vec<Suspect>, Problem> {
    const GAMES: u64 = 1_000;
    let mut suspects: Vec<Suspect> = Vec::new();
    for &played in before.iter().filter(|played| !played.rate.balanced) {
        let (duel, winner) = (
            field.duel(played.decks, plan.bots)?,
            usize::from(played.rate.overall.value < 0.5),
        );
        let impact = impact(&duel, plan.trial_seed(), GAMES, progress, &mut |_| {})?;
        for card in outliers(&impact.cards[winner], impact.win_rates[winner].value) {
            if suspects.iter().all(|known| known.card != card.name) {
                let deck = played.decks[winner];
                let mut suspect = Suspect {
                    card: card.name.clone(),
                    deck,
                    index: card.card,
                    without: played,
                };
                suspect.without.rate = play_all(
                    1,
                    |_| suspect.duel(field, plan.bots),
                    plan,
                    progress,
                    |_| {},
                )?[0];
                suspects.push(suspect);
            }
        }
    }
    Ok(suspects)
}

fn outliers(cards: &[CardImpact], wins: f64) -> impl Iterator<Item = &CardImpact> {
    // In log odds for one copy: about five points of an even match, and well beyond the deck's usual card.
    const LEAST_WORTH: f64 = 0.2;
    const TIMES_THE_USUAL: f64 = 2.5;
    let worth = move |card: &CardImpact| {
        let without = wins + card.swapped_out.map_or(0.0, |change| change.value);
        (log_odds(wins) - log_odds(without)) / f64::from(card.copies.max(1))
    };
    let usual = median(cards.iter().map(|card| worth(card).abs()));
    let is_sure = |card: &CardImpact| {
        card.swapped_out
            .is_some_and(|change| -change.value > 2.0 * change.margin())
    };
    cards
        .iter()
        .filter(move |card| is_sure(card) && worth(card) > LEAST_WORTH.max(TIMES_THE_USUAL * usual))
}
