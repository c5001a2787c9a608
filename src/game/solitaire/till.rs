//! One payment with dice: which dice are spent, what is meditated to turn them, and what they buy.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::setup::Solitaire;
use crate::game::choice::{About, Choice, Move, Player};
use crate::game::decide::picks;
use crate::game::dice::{Book, DieIndexes, shown};
use crate::game::event::{DiceEvent, Event, Sink};
use crate::game::pile::CardId;
use crate::game::state::Game;
use crate::game::view::Face;
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::Place;

pub type Few = SmallVec<[CardId; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    /// A book's `repeat`, once.
    Upkeep(CardId),
    /// A card of the hand.
    Play(CardId),
}

impl Payment {
    fn card(self) -> CardId {
        let (Self::Upkeep(card) | Self::Play(card)) = self;
        card
    }

    /// How many dice can be turned for it.
    fn turnable(self, game: &Game) -> usize {
        turnable(game, usize::from(matches!(self, Self::Play(_))))
    }

    /// Whether the dice that are left can pay for it.
    pub fn is_affordable(self, setup: &Solitaire, game: &Game) -> bool {
        game.pool.pays(setup.price(self, game), self.turnable(game))
    }

    /// The decision to make it, unless the card is gone or cannot be played, dice aside.
    pub fn choice(self, setup: &Solitaire, game: &Game) -> Option<Choice> {
        let Self::Play(card) = self else {
            return Some(Choice::Upkeep(self.card()));
        };
        let place = game.me().hand.iter().position(|&held| held == card)?;
        let is_playable = usize::from(card) < setup.table.listed && game.may_play(card, 0);
        is_playable.then_some(Choice::Move(Move::Play { place, way: 0 }))
    }
}

impl Solitaire<'_> {
    pub(super) fn price(&self, payment: Payment, game: &Game) -> &Cost {
        static FREE: LazyLock<Cost> = LazyLock::new(Cost::default);
        let price = match payment {
            Payment::Upkeep(card) => self.card(card).repeat.as_ref(),
            Payment::Play(card) => {
                let costs = self.dice_costs.get(usize::from(card));
                costs.map(|costs| &costs[usize::from(game.turn > 1)])
            }
        };
        price.unwrap_or(&FREE)
    }
}

/// How many dice can be turned if so many cards of the hand are to be played.
pub fn turnable(game: &Game, plays: usize) -> usize {
    if game.rules.meditate {
        game.me().pile.len() + game.me().hand.len() - plays
    } else {
        0
    }
}

pub struct Till<'t, 'a> {
    pub setup: &'a Solitaire<'a>,
    pub game: &'t mut Game<'a>,
    pub player: &'t mut dyn Player,
    pub payment: Payment,
}

impl<'a> Till<'_, 'a> {
    fn cost(&self) -> &'a Cost {
        self.setup.price(self.payment, self.game)
    }

    /// The cards of the hand that could be meditated.
    fn fuel(&self) -> Few {
        let mut cards = Few::from_slice(&self.game.me().hand);
        let is_paid_for = |&card: &CardId| self.payment == Payment::Play(card);
        if let Some(place) = cards.iter().position(is_paid_for) {
            cards.remove(place);
        }
        cards
    }

    /// Those of the paying dice that show a wrong face, each with its symbol.
    fn to_turn(&self, dice: &[usize]) -> SmallVec<[(usize, Faces); 4]> {
        let payers = dice
            .iter()
            .copied()
            .zip(self.cost().symbols.iter().copied());
        let is_wrong =
            |&(die, symbol): &(usize, Faces)| !shown(&self.game.pool.dice[die]).meets(symbol);
        payers.filter(is_wrong).collect()
    }

    /// An effect of an earlier card may have taken this one, the `spare` ones, or the pile.
    pub fn is_still_possible(&self, dice: &[usize], spare: &mut Few) -> bool {
        let turned = self.to_turn(dice).len();
        if turned > 0 {
            let mut fuel = self.fuel();
            spare.retain(|card| {
                let place = fuel.iter().position(|held| held == card);
                place.map(|place| fuel.swap_remove(place)).is_some()
            });
        }
        turned <= spare.len() + self.game.me().pile.len()
            && self.payment.choice(self.setup, self.game).is_some()
    }

    /// Pays and takes what is bought. Unless the sink steps in, these `dice` pay, and the `spare`
    /// cards of the hand are meditated before those of the pile.
    pub fn settle(&mut self, mut dice: DieIndexes, spare: &mut Few, sink: &mut impl Sink) {
        if sink.steps_in() {
            if let Some(choice) = self.payment.choice(self.setup, self.game) {
                sink.note(self.game, Event::Chose(choice));
            }
            self.choose_dice(&mut dice, sink);
        }
        for (die, symbol) in self.to_turn(&dice) {
            self.meditate(die, symbol, spare, sink);
        }
        let pool = &mut self.game.pool;
        for &die in &dice {
            pool.dice[die].spent = true;
        }
        pool.paid = dice;
        match self.payment {
            Payment::Play(card) => self.play_card(card, sink),
            Payment::Upkeep(card) => {
                for book in pool.books.iter_mut().filter(|book| book.card == card) {
                    book.is_used = true;
                }
                sink.note(self.game, Event::Dice(DiceEvent::Used(card)));
            }
        }
    }

    /// Puts each of the `dice` to the sink, symbol by symbol. Only a die that leaves a way to pay
    /// for the rest is an option.
    fn choose_dice(&mut self, dice: &mut DieIndexes, sink: &mut impl Sink) {
        let (card, mut rest) = (self.payment.card(), self.cost().clone());
        let mut turns = self.payment.turnable(self.game);
        let mut paid = 0;
        while let Some(&advised) = dice.get(paid) {
            let symbol = (!rest.symbols.is_empty()).then(|| rest.symbols.remove(0));
            rest.any -= u32::from(symbol.is_none());
            let mut pool = self.game.pool.clone();
            let is_turned = |game: &Game, die: usize| {
                usize::from(symbol.is_some_and(|symbol| !shown(&game.pool.dice[die]).meets(symbol)))
            };
            let options = |game: &Game| {
                let mut options = vec![Choice::Die(advised)];
                for (place, die) in game.pool.dice.iter().enumerate() {
                    let suits = symbol.is_none_or(|symbol| symbol.meets(Faces::of_type(die.kind)));
                    let left = turns.checked_sub(is_turned(game, place));
                    if let Some(left) = left.filter(|_| suits && !die.spent && place != advised) {
                        pool.dice[place].spent = true;
                        options.extend(pool.pays(&rest, left).then_some(Choice::Die(place)));
                        pool.dice[place].spent = false;
                    }
                }
                options
            };
            let (about, usual) = (About::Die { card, symbol }, |_: &Game| Choice::Die(advised));
            let die = match self.game.decide(about, options, usual, sink) {
                Choice::Die(die) => die,
                _ => advised,
            };
            turns = turns.saturating_sub(is_turned(self.game, die));
            self.game.pool.dice[die].spent = true;
            if die != advised {
                dice.truncate(paid);
                dice.push(die);
                dice.extend(self.game.pool.allot(&rest));
            }
            paid += 1;
        }
    }

    /// Discards a card to turn a die to a face that pays for `symbol`.
    fn meditate(&mut self, die: usize, symbol: Faces, spare: &mut Few, sink: &mut impl Sink) {
        let (purpose, fuel) = (self.payment.card(), self.fuel());
        let has_pile = self.game.me().pile.len() > 0;
        let advised = spare.pop().filter(|card| fuel.contains(card));
        let advised = advised.or(fuel.last().copied().filter(|_| !has_pile));
        let options = |_: &Game| picks(&fuel, has_pile);
        let usual = |_: &Game| Choice::Pick(advised);
        let from_hand = self
            .game
            .decide(About::Meditate(purpose), options, usual, sink)
            .card();
        let me = self.game.me_mut();
        let Some(discard) = from_hand.or_else(|| me.pile.take_top()) else {
            return;
        };
        me.discard.push(discard);
        if let Some(place) = me.hand.iter().position(|&held| Some(held) == from_hand) {
            me.hand.remove(place);
            let is_dead = self.game.allows(discard);
            self.game.pool.dead.extend(is_dead.then_some(discard));
        }
        let turned = &mut self.game.pool.dice[die];
        turned.face = if symbol.meets(Faces::class_face(turned.kind)) {
            Face::Class
        } else {
            Face::Power
        };
        self.game.pool.tally.meditated += 1;
        let event = DiceEvent::Meditated {
            discard,
            from_hand: from_hand.is_some(),
            die,
            purpose,
        };
        sink.note(self.game, Event::Dice(event));
    }

    fn play_card(&mut self, id: CardId, sink: &mut impl Sink) {
        let card = self.setup.card(id);
        let place = self.game.me().hand.iter().position(|&held| held == id);
        // Meditating may have taken what it requires.
        let Some(place) = place.filter(|_| self.game.may_play(id, 0)) else {
            return;
        };
        self.game.pool.tally.played += 1;
        let is_book =
            card.repeat.is_some() && !(card.is_one_use() && card.uses(self.game.rules) == 0);
        let is_opening = self.game.turn == 1 && card.is_chosen(self.game.rules);
        let has_room = is_book && self.shelve(id, is_opening);
        self.game.play_from_hand(place, 0, self.player, sink);
        if has_room {
            let is_in_play = self.setup.table.spec(id).ways[0].stays;
            let from = if is_in_play {
                Place::Play
            } else {
                Place::Discard
            };
            self.game.transfer(id, from, Place::Exile);
        }
        if is_book && !is_opening {
            sink.note(
                self.game,
                Event::Dice(DiceEvent::Shelved { card: id, has_room }),
            );
        }
    }

    /// Copies of one book share a place on the spellboard. The opening hand always finds room,
    /// since the analysis counts all its books.
    fn shelve(&mut self, card: CardId, is_opening: bool) -> bool {
        if let Some(book) = self
            .game
            .pool
            .books
            .iter_mut()
            .find(|book| book.card == card)
        {
            (book.copies, book.is_used) = (book.copies + 1, true);
        } else if is_opening
            || self.game.pool.books.len() - self.setup.leaders.len() < self.setup.spellboard
        {
            self.game.pool.books.push(Book {
                card,
                copies: 1,
                is_used: true,
            });
        } else {
            return false;
        }
        true
    }
}
