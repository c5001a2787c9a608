//! The question that the pilot plays toward, as it bears on a table's cards.

use super::notes::Notes;
use crate::deal::{Query, Tally};
use crate::game::cards::{Action, CardTable, Price, Set};
use crate::game::pile::CardId;
use crate::game::side::Side;
use crate::syntax::effect::Place as Zone;
use crate::syntax::question::Place;

/// A question, and the turn on which it is asked.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a> {
    pub query: &'a Query,
    pub turn: u32,
}

impl Goal<'_> {
    /// The last turn that bears on it.
    pub fn settled_on(self) -> u32 {
        self.query
            .last_turn()
            .max(if self.is_timed() { 0 } else { self.turn })
    }

    /// Whether each of its terms names a time.
    pub fn is_timed(self) -> bool {
        let mut terms = self.query.source.terms.iter();
        terms.all(|term| term.time.is_some())
    }
}

#[derive(Clone, Debug)]
pub struct Quarry<'a> {
    pub goal: Goal<'a>,
    /// One for each of the query's tallies.
    pub pieces: Vec<Pieces>,
    /// The query's thresholds, those with the fewest copies first: they get the searches in hand.
    pub by_rarity: Vec<usize>,
    mentions: Vec<bool>,
    /// To put a land down cannot hurt.
    welcomes_lands: bool,
    /// For each threshold and each payment, how it came out if its time is past or it has been met.
    pub reached: Vec<Option<bool>>,
    pub paid: Vec<Option<bool>>,
    /// The game ends with the turn that is being played.
    pub is_last_turn: bool,
}

/// Some cards that the question needs.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// For each entry of the table, what a copy adds.
    pub amounts: Vec<u32>,
    pub copies: u32,
    /// What a copy adds on average.
    pub mean: f32,
    /// The cheapest of them, which stands for those that are still hidden.
    pub example: CardId,
    /// The copies in the deck that can search for them, and the least that one costs.
    pub searchers: u32,
    pub search_cost: u32,
    /// Other cards without which they cannot be played, as a Basic is for its evolution.
    pub needs: Option<Box<Pieces>>,
    /// Another way to evolve them: onto such a card, by spending such a one from the hand.
    pub skip: Option<Box<[Pieces; 2]>>,
    /// Cards that put them into play from the hand.
    pub shortcut: Option<Box<Pieces>>,
}

impl<'a> Quarry<'a> {
    pub fn new(goal: Goal<'a>, table: &CardTable, notes: &Notes) -> Self {
        let query = goal.query;
        let pieces: Vec<Pieces> = query
            .tallies
            .iter()
            .map(|tally| pieces(tally, table, notes))
            .collect();
        let mut by_rarity: Vec<usize> = (0..query.thresholds.len()).collect();
        by_rarity.sort_by_key(|&threshold| pieces[query.thresholds[threshold].tally].copies);
        let mentions =
            (0..table.specs.len()).map(|card| pieces.iter().any(|pieces| pieces.mention(card)));
        Self {
            goal,
            mentions: mentions.collect(),
            welcomes_lands: query.only_asks_for_more()
                && query.tallies.iter().all(|tally| tally.place != Place::Hand),
            pieces,
            by_rarity,
            reached: vec![None; query.thresholds.len()],
            is_last_turn: false,
            paid: vec![None; query.payments.len()],
        }
    }

    #[inline]
    pub fn mentions(&self, card: CardId) -> bool {
        self.mentions[usize::from(card)]
    }

    pub fn welcomes_lands(&self) -> bool {
        self.welcomes_lands
    }

    /// Of the spells that are to be played: one for each of the first two in hand, and two for each played
    /// in this turn.
    pub fn progress(&self, me: &Side) -> usize {
        let asked = |cards: &[CardId]| {
            let spells = cards
                .iter()
                .filter(|&&card| self.mentions(card) && !me.spec(card).is_land);
            spells.filter(|&&card| self.asks_for(card)).count()
        };
        asked(&me.hand).min(2) + 2 * asked(&me.played[me.turn_start..])
    }

    /// Whether the question asks for the card to be played.
    pub fn asks_for(&self, card: CardId) -> bool {
        let mut tallies = self.goal.query.tallies.iter().zip(&self.pieces);
        tallies.any(|(tally, pieces)| {
            matches!(tally.place, Place::Cast | Place::Play) && pieces.amount(card) > 0
        })
    }
}

/// The deck's card that an entry of the table counts as in a place. To play a spell's back is not to cast it.
pub fn counts_as(table: &CardTable, card: CardId, place: Place) -> Option<CardId> {
    let front = table.spec(card).card?;
    (front == card || place != Place::Cast || table.spec(front).is_land).then_some(front)
}

fn pieces(tally: &Tally, table: &CardTable, notes: &Notes) -> Pieces {
    let amount =
        |card| counts_as(table, card, tally.place).map_or(0, |card| tally.amount(card.into()));
    let mut pieces = Pieces::new((0..=table.unknown()).map(amount).collect(), table, notes);
    if matches!(tally.place, Place::Cast | Place::Play) {
        pieces.add_needs(table, notes, 2);
        pieces.add_skip(table, notes);
    }
    if tally.place == Place::Play && !table.spec(pieces.example).is_land {
        let puts = |card| {
            let spec = table.spec(card);
            let steps = spec
                .steps()
                .iter()
                .chain(spec.abilities.iter().flat_map(|ability| &ability.steps));
            u32::from(
                spec.count > 0 && { steps }.any(|step| {
                    matches!(step.action, Action::Move(moved) if moved.from == Zone::Hand
                    && matches!(moved.to, Zone::Play | Zone::Tapped)
                    && table.fits(moved.only, pieces.example))
                }),
            )
        };
        let shortcut = Pieces::new((0..=table.unknown()).map(puts).collect(), table, notes);
        pieces.shortcut = (shortcut.copies > 0).then(|| Box::new(shortcut));
    }
    pieces
}

impl Pieces {
    fn new(amounts: Vec<u32>, table: &CardTable, notes: &Notes) -> Self {
        let fitting = || table.ids().filter(|&card| amounts[usize::from(card)] > 0);
        let count = |card: CardId| table.spec(card).count;
        let copies: u32 = fitting().map(count).sum();
        let total: f32 = fitting()
            .map(|card| count(card) as f32 * amounts[usize::from(card)] as f32)
            .sum();
        let example = fitting().min_by_key(|&card| {
            (
                count(card) == 0,
                table.spec(card).ways.is_empty(),
                table.spec(card).cost,
            )
        });
        let example = example.unwrap_or(table.unknown());
        let searchers = table.ids().filter(|&card| {
            let gain = &notes.of(card).gain;
            gain.finds > 0
                && amounts[usize::from(card)] == 0
                && table.fits(gain.finds_only, example)
        });
        let searchers: Vec<CardId> = searchers.collect();
        Self {
            copies,
            mean: (total / copies.max(1) as f32).max(1.0),
            example,
            searchers: searchers.iter().copied().map(count).sum(),
            search_cost: searchers
                .iter()
                .map(|&card| notes.of(card).gain.cost)
                .min()
                .unwrap_or(0),
            needs: None,
            skip: None,
            shortcut: None,
            amounts,
        }
    }

    fn of(only: Set, table: &CardTable, notes: &Notes) -> Self {
        let fits = (0..=table.unknown()).map(|card| u32::from(table.fits(Some(only), card)));
        Self::new(fits.collect(), table, notes)
    }

    fn add_skip(&mut self, table: &CardTable, notes: &Notes) {
        let mut others = table.spec(self.example).ways.iter().skip(1);
        self.skip = others.find_map(|way| match way.bill.prices[..] {
            [Price::Evolve(under), Price::Lose(spent)] if spent.from == Zone::Hand => Some(
                Box::new([under, spent.only?].map(|only| Self::of(only, table, notes))),
            ),
            _ => None,
        });
    }

    fn add_needs(&mut self, table: &CardTable, notes: &Notes, stages: u32) {
        let prices = table
            .spec(self.example)
            .ways
            .first()
            .map(|way| &way.bill.prices);
        let under = prices.into_iter().flatten().find_map(|price| match *price {
            Price::Evolve(only) => Some::<Set>(only),
            _ => None,
        });
        if let Some(only) = under.filter(|_| stages > 0) {
            let mut needs = Self::of(only, table, notes);
            needs.add_needs(table, notes, stages - 1);
            self.needs = Some(Box::new(needs));
        }
    }

    #[inline]
    pub fn amount(&self, card: CardId) -> u32 {
        self.amounts[usize::from(card)]
    }

    fn mention(&self, card: usize) -> bool {
        self.amounts[card] > 0
            || self
                .needs
                .iter()
                .chain(&self.shortcut)
                .map(|other| &**other)
                .chain(self.skip.iter().flat_map(|pair| pair.iter()))
                .any(|other| other.mention(card))
    }
}
