//! A game in progress, and the moves that are the same whatever pays for cards.

use std::collections::VecDeque;

use super::Solitaire;
use super::event::{Event, Sink};
use super::mana::{ANY_COLOUR, Purse, Stock};
use super::pool::Pool;
use super::round::{Book, Tally};
use super::setup::Act;
use crate::deal::{Opening, Seen};
use crate::deck::{Pays, Rules};
use crate::game::seat::{CardId, Cards};
use crate::stats::{Generator, stream};
use crate::syntax::cost::Cost;

/// One game after another, in the same buffers. A batch calls [`Self::play`].
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(super) setup: &'a Solitaire<'a>,
    pub(super) rules: &'a Rules,
    pub(super) cards: Cards,
    pub(super) turn: u32,
    pub(super) opening: Opening,
    /// A buffer for the cards that the opening hand leaves.
    unseen: Vec<CardId>,
    seen: Seen,
    name_is_seen: Vec<bool>,
    /// The `once` groups that this turn has used.
    pub(super) used_once: Vec<u16>,
    /// Cards in play that neither make mana nor have an upkeep.
    pub(super) board: VecDeque<CardId>,
    pub(super) discarded: u32,

    /// Lands and rocks, each with the turn on which it was played.
    pub(super) makers: Vec<(CardId, u32)>,
    /// What they and `ramp` effects make from the next turn on.
    pub(super) made: Stock,
    pub(super) purse: Purse,
    /// This turn's mana before anything is cast, and what is left of it with the latest rock.
    pub(super) at_hand: [Stock; 2],
    /// `at_hand` as each turn ended.
    mana_by_turn: Vec<[Stock; 2]>,
    pub(super) has_coin: bool,

    pub(super) pool: Pool,
    /// The leaders and then the spellboard.
    pub(super) books: Vec<Book>,
    /// The cards that this round's dice could not pay for, whether still held or meditated away.
    pub(super) dead: Vec<CardId>,
    pub(super) tally: Tally,
}

impl<'a> Game<'a> {
    pub fn new(setup: &'a Solitaire<'a>) -> Self {
        Self {
            setup,
            rules: &setup.deck.rules,
            cards: Cards::default(),
            turn: 0,
            opening: Opening::default(),
            unseen: Vec::new(),
            seen: Seen::default(),
            name_is_seen: vec![false; setup.specs.len()],
            used_once: Vec::new(),
            board: VecDeque::new(),
            discarded: 0,
            makers: Vec::new(),
            made: Stock::default(),
            purse: Purse::default(),
            at_hand: Default::default(),
            mana_by_turn: Vec::new(),
            has_coin: false,
            pool: Pool::new(setup.deck),
            books: Vec::new(),
            dead: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Plays game `index` of the run that `seed` names for so many turns, with nobody watching.
    pub fn play(&mut self, seed: u64, index: u64, turns: u32) -> &Seen {
        self.deal(seed, index, &mut ());
        (0..turns).for_each(|_| self.play_turn(&mut ()));
        &self.seen
    }

    /// Starts game `index` of the run that `seed` names: the opening hand, mulligans and prizes.
    pub fn deal(&mut self, seed: u64, index: u64, sink: &mut impl Sink) {
        self.clear_table();
        self.open(stream(seed, index, 0), sink);
        match self.rules.pays {
            Pays::Dice => self.set_out_dice(stream(seed, index, 1)),
            _ => self.set_out_mana(sink),
        }
    }

    pub fn play_turn(&mut self, sink: &mut impl Sink) {
        self.turn += 1;
        self.used_once.clear();
        match self.rules.pays {
            Pays::Dice => self.play_round(sink),
            _ => self.play_mana_turn(sink),
        }
        self.seen.end_turn();
        self.mana_by_turn.push(std::mem::take(&mut self.at_hand));
    }

    /// The kept opening hand, every card drawn or found since, and the prizes.
    pub fn seen(&self) -> &Seen {
        &self.seen
    }

    /// Whether the mana really in play on a turn that was played could have paid this cost: the untapped
    /// lands and the rocks of earlier turns, or what was left together with that turn's rocks.
    pub fn could_pay(&self, cost: &Cost, turn: u32) -> bool {
        let mana = turn
            .checked_sub(1)
            .and_then(|before| self.mana_by_turn.get(before as usize));
        mana.map_or(cost.total() == 0, |stocks| {
            stocks.iter().any(|stock| stock.pays(cost))
        })
    }

    /// What became of the latest round's cards and dice.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn pile(&self) -> usize {
        self.cards.pile()
    }

    fn clear_table(&mut self) {
        for card in self.seen.cards.drain(..) {
            self.name_is_seen[usize::from(self.setup.spec(card).name)] = false;
        }
        (self.turn, self.discarded, self.has_coin) = (0, 0, false);
        (self.made, self.purse, self.at_hand, self.tally) = Default::default();
        self.board.clear();
        self.makers.clear();
        self.mana_by_turn.clear();
        self.books.clear();
        self.dead.clear();
        self.pool.dice.clear();
    }

    fn open(&mut self, mut random: Generator, sink: &mut impl Sink) {
        let (setup, mut opening) = (self.setup, std::mem::take(&mut self.opening));
        self.cards.reset(&setup.policy.copies, random.clone());
        setup
            .policy
            .deal_watched(setup.seat, &mut random, &mut opening, |step| {
                sink.note(self, Event::Opening(step))
            });
        // The seat sets prizes aside itself, so that it can count them among the unknown cards.
        self.unseen.clear();
        self.unseen.extend_from_slice(opening.pile());
        self.unseen.extend_from_slice(opening.prizes());
        self.cards.reset(&self.unseen, random);
        self.cards.hand.extend_from_slice(opening.hand());
        opening
            .bottomed()
            .iter()
            .for_each(|&card| self.cards.put_on_bottom(card));
        let prizes = opening.prizes().len() as u32;
        self.opening = opening;
        sink.note(self, Event::Dealt);
        if prizes > 0 {
            self.cards.set_prizes(prizes);
            sink.note(self, Event::PrizesSet);
        }
        self.seen.open(&self.cards.hand, self.cards.prizes());
        for &card in &self.cards.hand {
            self.name_is_seen[usize::from(setup.spec(card).name)] = true;
        }
    }

    fn see(&mut self, card: CardId) {
        self.seen.cards.push(card);
        self.name_is_seen[usize::from(self.setup.spec(card).name)] = true;
    }

    fn see_last(&mut self, count: usize) {
        for place in self.cards.hand.len() - count..self.cards.hand.len() {
            self.see(self.cards.hand[place]);
        }
    }

    pub(super) fn draw_for_turn(&mut self, sink: &mut impl Sink) {
        let due = self.rules.draws_on(self.turn, self.setup.seat);
        let held = if self.rules.refill.is_some() {
            self.cards.hand.len() as u32
        } else {
            0
        };
        self.draw(due.saturating_sub(held), sink);
    }

    fn draw(&mut self, count: u32, sink: &mut impl Sink) {
        let count = self.cards.pile().min(count as usize);
        let room = self.rules.hand_max.map_or(count, |most| {
            (most as usize).saturating_sub(self.cards.hand.len())
        });
        let kept = count.min(room);
        if kept > 0 {
            (0..kept).for_each(|_| _ = self.cards.draw());
            self.see_last(kept);
            sink.note(self, Event::Drew(kept));
        }
        for _ in kept..count {
            let Some(card) = self.cards.take_top() else {
                break;
            };
            self.see(card);
            self.discarded += 1;
            sink.note(self, Event::Burned(card));
        }
    }

    #[inline]
    pub(super) fn is_allowed(&self, card: CardId) -> bool {
        self.setup
            .spec(card)
            .once
            .is_none_or(|group| !self.used_once.contains(&group))
    }

    /// Takes a card out of the hand in order to play it.
    pub(super) fn take_from_hand(&mut self, card: CardId) {
        if let Some(place) = self.cards.hand.iter().position(|&held| held == card) {
            self.cards.hand.remove(place);
        }
        self.used_once.extend(self.setup.spec(card).once);
    }

    /// With nobody to fight, a full board never empties, so its oldest card makes way.
    pub(super) fn put_down(&mut self, card: CardId) {
        if self.setup.spec(card).stays {
            self.board.push_back(card);
            if self
                .rules
                .board_max
                .is_none_or(|most| self.board.len() <= most as usize)
            {
                return;
            }
            self.board.pop_front();
        }
        self.discarded += 1;
    }

    pub(super) fn resolve(&mut self, card: CardId, sink: &mut impl Sink) {
        let setup = self.setup;
        for act in &setup.spec(card).acts {
            match *act {
                Act::Draw(count) => self.draw(count, sink),
                Act::Find { depth, ref wanted } => self.find(depth, wanted, sink),
                Act::Ramp(mana) => {
                    self.made.add(ANY_COLOUR, mana);
                    sink.note(self, Event::Ramped(mana));
                }
            }
        }
    }

    fn find(&mut self, depth: Option<u32>, wanted: &[bool], sink: &mut impl Sink) {
        let fits = |card: CardId| wanted[usize::from(card)];
        let fresh = |card: CardId| !self.name_is_seen[usize::from(self.setup.spec(card).name)];
        let card = match depth {
            Some(depth) => self.cards.dig(depth, fits, fresh),
            None => self.cards.search(fits, fresh),
        };
        self.see_last(usize::from(card.is_some()));
        sink.note(self, Event::Found { card, depth });
        if self
            .rules
            .hand_max
            .is_some_and(|most| self.cards.hand.len() > most as usize)
            && let Some(card) = card
        {
            self.cards.hand.pop();
            self.discarded += 1;
            sink.note(self, Event::Burned(card));
        }
    }
}
