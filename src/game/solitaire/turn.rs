//! A turn without dice: a land, then ramp, then cards that find cards, then the best use of the rest.

use smallvec::SmallVec;

use super::Game;
use super::event::{Event, Sink};
use super::mana::{ANY_COLOUR, Purse, Stock, best_fill};
use super::setup::Role;
use crate::deck::{Pays, Seat};
use crate::game::seat::CardId;
use crate::syntax::cost::Faces;

/// Free cards that draw cards could run through the largest deck in one turn; this ends the loop.
pub const MOST_PLAYS: usize = 200;
/// How many cards of a very large hand are weighed against each other.
const WEIGHED: usize = 16;

type Few = SmallVec<[CardId; WEIGHED]>;

impl Game<'_> {
    pub(super) fn set_out_mana(&mut self, sink: &mut impl Sink) {
        let setup = self.setup;
        self.has_coin =
            self.rules.coin && self.rules.pays == Pays::Mana && setup.seat == Seat::Second;
        for &leader in &setup.leaders {
            if self.rules.pays == Pays::Lands && setup.card(leader).cost.is_some() {
                self.cards.hand.push(leader);
                sink.note(self, Event::LeaderWaits(leader));
            }
        }
    }

    pub(super) fn play_mana_turn(&mut self, sink: &mut impl Sink) {
        self.untap();
        sink.note(self, Event::TurnBegan);
        self.draw_for_turn(sink);
        let (mut has_landed, mut plays) = (false, 0);
        while plays < MOST_PLAYS {
            if !has_landed && let Some(land) = self.best_land() {
                self.play_land(land, sink);
                has_landed = true;
            }
            if self.has_coin && self.coin_helps() {
                self.has_coin = false;
                self.purse.gain(ANY_COLOUR);
                sink.note(self, Event::CoinSpent);
            }
            let Some(card) = self.best_effect().or_else(|| self.best_plain()) else {
                break;
            };
            self.cast(card, sink);
            plays += 1;
        }
        if plays == 0 {
            sink.note(self, Event::Idled);
        }
    }

    fn untap(&mut self) {
        let mut stock = self.made.clone();
        if self.rules.pays == Pays::Mana {
            let mana = self
                .rules
                .mana_on(self.turn, self.setup.seat)
                .saturating_add(stock.total());
            stock = Stock::default();
            stock.add(
                ANY_COLOUR,
                mana.min(self.rules.mana_cap.unwrap_or(u32::MAX)),
            );
        }
        self.at_hand = [stock.clone(), Stock::default()];
        if self.has_coin {
            self.at_hand[0].add(ANY_COLOUR, 1);
        }
        self.purse = Purse::new(stock);
    }

    /// A land of unknown colours still pays for generic mana.
    pub(super) fn makes(&self, card: CardId) -> &[Faces] {
        match &self.setup.card(card).makes[..] {
            [] if self.setup.spec(card).role == Role::Land => &[Faces::NONE],
            makes => makes,
        }
    }

    fn held(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = CardId> {
        let hand = self.cards.hand.iter().copied();
        hand.filter(move |&card| wanted(self.setup.spec(card).role) && self.is_allowed(card))
    }

    fn price(&self, card: CardId) -> u32 {
        self.setup.spec(card).cost.total()
    }

    /// The land that lets the most mana be spent now; among those, one that enters tapped, and then
    /// the one whose colours the hand lacks most.
    fn best_land(&self) -> Option<CardId> {
        let mut lands: Few = self.held(|role| role == Role::Land).take(WEIGHED).collect();
        lands.sort_unstable();
        lands.dedup();
        if lands.len() <= 1 {
            return lands.pop();
        }
        let mut spells: Few = self.held(|role| role > Role::Land).take(WEIGHED).collect();
        spells
            .sort_by_key(|&card| std::cmp::Reverse((self.setup.spec(card).role, self.price(card))));
        let merit = |&land: &CardId| {
            let colours = self
                .makes(land)
                .iter()
                .fold(Faces::NONE, |all, &faces| all | faces);
            let new_colours = colours
                .colours()
                .filter(|&colour| self.made.making(Faces::colour(colour)) == 0);
            let is_slow = self.setup.spec(land).is_slow;
            (
                self.spendable(land, &spells),
                is_slow,
                self.wish_for(colours, &spells),
                new_colours.count(),
            )
        };
        lands.into_iter().max_by_key(merit)
    }

    fn spendable(&self, land: CardId, spells: &[CardId]) -> u32 {
        let mut purse = self.purse.clone();
        if !self.setup.spec(land).is_slow {
            self.makes(land).iter().for_each(|&faces| purse.gain(faces));
        }
        let castable = spells
            .iter()
            .map(|&card| &self.setup.spec(card).cost)
            .filter(|cost| purse.affords(cost));
        best_fill(castable.map(|cost| cost.total()), purse.left)
    }

    /// How many of the spells need more sources of one of these colours than are in play.
    fn wish_for(&self, colours: Faces, spells: &[CardId]) -> usize {
        let lacks = |card: &&CardId| {
            let symbols = &self.setup.spec(**card).cost.symbols;
            let needed =
                |symbol: Faces| symbols.iter().filter(|&&other| other == symbol).count() as u32;
            symbols
                .iter()
                .any(|&symbol| symbol.meets(colours) && self.made.making(symbol) < needed(symbol))
        };
        spells.iter().filter(lacks).count()
    }

    fn play_land(&mut self, land: CardId, sink: &mut impl Sink) {
        self.take_from_hand(land);
        self.add_maker(land);
        sink.note(self, Event::LandPlayed(land));
        self.resolve(land, sink);
    }

    fn add_maker(&mut self, card: CardId) {
        let spec = self.setup.spec(card);
        self.makers.push((card, self.turn));
        for place in 0..self.makes(card).len() {
            let faces = self.makes(card)[place];
            self.made.add(faces, 1);
            if !spec.is_slow {
                self.purse.gain(faces);
                if spec.role == Role::Land {
                    self.at_hand
                        .iter_mut()
                        .for_each(|stock| stock.add(faces, 1));
                }
            }
        }
        if spec.role != Role::Land && !spec.is_slow {
            self.at_hand[1] = self.purse.unspent();
        }
    }

    /// The Coin is spent when mana would go to waste without it and none does with it.
    fn coin_helps(&self) -> bool {
        let fill = |mana| {
            best_fill(
                self.held(|role| role > Role::Land)
                    .map(|card| self.price(card)),
                mana,
            )
        };
        let left = self.purse.left;
        fill(left) < left && fill(left + 1) == left + 1
    }

    fn best_effect(&self) -> Option<CardId> {
        let mut best = None;
        for card in self.held(|role| role > Role::Plain) {
            let spec = self.setup.spec(card);
            // Cheap rocks go first, since they may pay for the others.
            let price = i64::from(spec.cost.total());
            let merit = (
                spec.role,
                if spec.role == Role::Ramp {
                    -price
                } else {
                    price
                },
            );
            if best.is_none_or(|(most, _)| merit > most) && self.purse.affords(&spec.cost) {
                best = Some((merit, card));
            }
        }
        best.map(|(_, card)| card)
    }

    /// The dearest card of a set that spends the most mana.
    fn best_plain(&self) -> Option<CardId> {
        let mut castable = self
            .held(|role| role == Role::Plain)
            .filter(|&card| self.purse.affords(&self.setup.spec(card).cost));
        if self.purse.left == 0 {
            return castable.next();
        }
        let cards: Few = castable.take(WEIGHED).collect();
        if cards.len() <= 1 {
            return cards.first().copied();
        }
        let merit = |&place: &usize| {
            let price = self.price(cards[place]);
            let others = (0..cards.len())
                .filter(|&other| other != place)
                .map(|other| self.price(cards[other]));
            (price + best_fill(others, self.purse.left - price), price)
        };
        (0..cards.len())
            .rev()
            .max_by_key(merit)
            .map(|place| cards[place])
    }

    fn cast(&mut self, card: CardId, sink: &mut impl Sink) {
        self.take_from_hand(card);
        self.purse.pay(&self.setup.spec(card).cost);
        if self.setup.spec(card).role == Role::Ramp && !self.makes(card).is_empty() {
            self.add_maker(card);
        } else {
            self.put_down(card);
        }
        sink.note(self, Event::Played(card));
        self.resolve(card, sink);
    }
}
