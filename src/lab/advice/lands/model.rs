//! A quick stand-in for played games, in which only lands pay: it suggests swaps, and games judge them.
//!
//! Hands are dealt once, each for one spell, and remember the places in the deck of the lands that they
//! saw. A swap puts another land in one place, so only the hands that saw that place are asked again.

use smallvec::SmallVec;

use super::land::{Land, Tapped, Test};
use super::spells::Spells;
use crate::deal::pay::{Sources, covers};
use crate::deal::{Opening, Seen};
use crate::deck::Deck;
use crate::lab::odds::Oracle;
use crate::stats::{below, stream};
use crate::syntax::cost::Faces;

/// The budget of a search for swaps.
const MOST_STEPS: usize = 60_000_000;

/// A deck's lands, and those that could take their places.
#[derive(Clone, Debug)]
pub struct Lands {
    /// For each card of the deck; `None` unless it is a land of the main deck, with any count.
    pub kinds: Vec<Option<Land>>,
    /// The card in each place.
    pub places: Vec<u16>,
}

/// What a land gives in one list, where a fetch land is as good as what is left to find.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Gift {
    colours: Faces,
    /// The colours that it can give on the turn in which it is played, unless it enters tapped itself.
    at_once: Faces,
}

impl Lands {
    pub fn new(deck: &Deck) -> Self {
        let (mut kinds, mut places) = (vec![None; deck.cards.len()], Vec::new());
        for (index, card) in deck.main() {
            kinds[index] = Land::of(deck, card);
            if kinds[index].is_some() {
                places.extend(std::iter::repeat_n(index as u16, card.count as usize));
            }
        }
        Self { kinds, places }
    }

    pub fn total(&self) -> u32 {
        self.places.len() as u32
    }

    pub fn count(&self, card: u16) -> u32 {
        self.places.iter().filter(|&&held| held == card).count() as u32
    }

    pub fn land(&self, card: u16) -> Option<&Land> {
        self.kinds[usize::from(card)].as_ref()
    }

    /// The colours that a land can make or fetch.
    pub fn colours_of(&self, card: u16) -> Faces {
        let colours = |land: &Land| land.all_colours() | self.gift(land).colours;
        self.land(card).map_or(Faces::NONE, colours)
    }

    /// The lands that make or fetch a colour for a spell.
    pub fn sources(&self, wanted: Faces, spell: usize) -> u32 {
        let gives = |&&card: &&u16| {
            let reserved = self.land(card).and_then(|land| land.reserved_for(spell));
            self.colours_of(card).meets(wanted)
                || reserved.is_some_and(|mana| mana.colours.meets(wanted))
        };
        self.places.iter().filter(gives).count() as u32
    }

    fn gift(&self, land: &Land) -> Gift {
        let (mut colours, mut at_once) = (land.colours, land.colours);
        if let Some(targets) = &land.fetches {
            let found = self
                .places
                .iter()
                .filter(|&&card| targets[usize::from(card)]);
            for target in found.filter_map(|&card| self.land(card)) {
                colours = colours | target.colours;
                if target.tapped != Tapped::Always {
                    at_once = at_once | target.colours;
                }
            }
        }
        Gift { colours, at_once }
    }

    fn gifts(&self) -> Vec<Gift> {
        let gift = |land: &Option<Land>| land.as_ref().map(|land| self.gift(land));
        self.kinds
            .iter()
            .map(|land| gift(land).unwrap_or_default())
            .collect()
    }
}

struct Hand {
    spells: u16,
    places: SmallVec<[u16; 8]>,
    /// The last of them was drawn on the spell's turn, so it cannot have been played before.
    is_late: bool,
}

pub struct Model<'a> {
    pub lands: Lands,
    spells: &'a [Spells],
    gifts: Vec<Gift>,
    hands: Vec<Hand>,
    /// For each place, the hands that saw it.
    seeing: Vec<Vec<u32>>,
    pays: Vec<bool>,
    /// Roughly the hands that have been asked.
    steps: usize,
}

impl<'a> Model<'a> {
    pub fn new(oracle: &Oracle, lands: Lands, spells: &'a [Spells], dealt: u32) -> Self {
        let (rules, seat) = (&oracle.deck.rules, oracle.setting.seat);
        let all: u32 = spells.iter().map(|spells| spells.copies).sum();
        let random = &mut stream(oracle.setting.seed, 0, 0);
        let (mut opening, mut seen) = (Opening::default(), Seen::default());
        let (mut hands, mut seeing) = (Vec::new(), vec![Vec::new(); lands.places.len()]);
        for (number, asked) in (0..).zip(spells) {
            for _ in 0..(dealt * asked.copies).div_ceil(all) {
                oracle.policy.deal(seat, random, &mut opening);
                opening.draw_turns(rules, seat, asked.turn, random, &mut seen);
                let mut places = SmallVec::new();
                for &card in seen
                    .cards
                    .iter()
                    .filter(|&&card| lands.land(card).is_some())
                {
                    // The places are still in the order of their cards.
                    let first = lands.places.partition_point(|&held| held < card);
                    let copies = oracle.deck.cards[usize::from(card)].count as usize;
                    let mut any_copy =
                        std::iter::repeat_with(|| (first + below(random, copies)) as u16);
                    places.extend(any_copy.find(|place| !places.contains(place)));
                }
                for &place in &places {
                    seeing[usize::from(place)].push(hands.len() as u32);
                }
                let drew = seen.by_turn(asked.turn - 1).len() < seen.cards.len();
                let is_late = drew
                    && seen
                        .cards
                        .last()
                        .is_some_and(|&card| lands.land(card).is_some());
                hands.push(Hand {
                    spells: number,
                    places,
                    is_late,
                });
            }
        }
        let mut model = Self {
            gifts: Vec::new(),
            pays: Vec::new(),
            steps: 0,
            lands,
            spells,
            hands,
            seeing,
        };
        model.ask_all();
        model
    }

    pub fn is_spent(&self) -> bool {
        self.steps > MOST_STEPS
    }

    pub fn ask_all(&mut self) {
        self.steps += self.hands.len();
        self.gifts = self.lands.gifts();
        self.pays = self
            .hands
            .iter()
            .map(|hand| self.pays(hand, &self.gifts))
            .collect();
    }

    pub fn swap(&mut self, place: usize, card: u16) {
        self.lands.places[place] = card;
        self.ask_all();
    }

    /// What the score gains with this card in that place.
    pub fn gain(&mut self, place: usize, card: u16) -> f64 {
        let old = std::mem::replace(&mut self.lands.places[place], card);
        let gifts = self.lands.gifts();
        let change = |hand: usize| {
            i32::from(self.pays(&self.hands[hand], &gifts)) - i32::from(self.pays[hand])
        };
        let is_changed = |&held: &u16| gifts[usize::from(held)] != self.gifts[usize::from(held)];
        let (gained, asked): (i32, _) = match self.lands.places.iter().any(is_changed) {
            true => ((0..self.hands.len()).map(change).sum(), self.hands.len()),
            false => {
                let hands = self.seeing[place].iter().map(|&hand| hand as usize);
                (hands.map(change).sum(), self.seeing[place].len())
            }
        };
        self.steps += asked + gifts.len();
        self.lands.places[place] = old;
        f64::from(gained) / self.hands.len() as f64
    }

    /// The lands may be played in any order, so only the last has to enter untapped.
    fn pays(&self, hand: &Hand, gifts: &[Gift]) -> bool {
        let spells @ Spells { cost, turn, .. } = &self.spells[usize::from(hand.spells)];
        let cards: SmallVec<[u16; 12]> = hand
            .places
            .iter()
            .map(|&place| self.lands.places[usize::from(place)])
            .collect();
        let mut sources: SmallVec<[Sources; 12]> = SmallVec::new();
        let (mut extra, mut at_once) = (0, Faces::NONE);
        for (number, &card) in cards.iter().enumerate() {
            let (Some(land), gift) = (self.lands.land(card), gifts[usize::from(card)]) else {
                continue;
            };
            let holds = |test: &Test| self.holds(test, &cards, number, *turn);
            let earned = land.earned.as_ref().filter(|(_, test)| holds(test));
            let mut earned = earned.map_or(Faces::NONE, |(colours, _)| *colours);
            let mut mana = land.mana.max(1);
            if let Some(reserved) = land.reserved_for(spells.example()) {
                (earned, mana) = (earned | reserved.colours, mana.max(reserved.mana));
            }
            let is_ready = match &land.tapped {
                Tapped::Never => true,
                Tapped::Always => false,
                Tapped::If(test) => !holds(test),
            };
            let is_too_late = !is_ready && hand.is_late && number + 1 == cards.len();
            if is_too_late || gift.colours | earned == Faces::NONE {
                continue;
            }
            if is_ready {
                at_once = at_once | gift.at_once | earned;
            }
            sources.push((gift.colours | earned, mana));
            extra += mana - 1;
        }
        let in_play = |drops: u32| drops.min(sources.len() as u32) + extra.min(drops);
        let helps = match cost.any {
            0 => cost.symbols.iter().any(|symbol| symbol.meets(at_once)),
            _ => at_once != Faces::NONE,
        };
        in_play(turn - u32::from(!helps)) >= cost.total() && covers(&cost.symbols, &sources)
    }

    /// Whether a test holds for the land of this number, if that is the last one played.
    fn holds(&self, test: &Test, cards: &[u16], number: usize, turn: u32) -> bool {
        let fits = |&card: &u16| {
            let targets = self.lands.land(card).and_then(|land| land.fetches.as_ref());
            let is_found = |targets: &Vec<bool>| {
                let mut held = self.lands.places.iter().map(|&card| usize::from(card));
                held.any(|card| targets[card] && test.cards[card])
            };
            test.cards[usize::from(card)] || targets.is_some_and(is_found)
        };
        let others = cards[..number].iter().chain(&cards[number + 1..]);
        let room = match test.in_hand {
            true => (cards.len() as u32).saturating_sub(turn),
            false => turn - 1,
        };
        test.bound
            .holds(room.min(others.filter(|card| fits(card)).count() as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::advice::lands::spells::spells;
    use crate::lab::odds::Setting;
    use crate::stats::Progress;

    #[test]
    fn a_gain_is_what_asking_every_hand_again_gives() {
        let deck = Deck::from_toml(
            "game = 'magic'\ncards = [{name='Island', count=9}, {name='Swamp'}, {name='Mountain', count=6},
             {name='Delta', count=4, tags=['land'], effects=['tap, sacrifice this: search [is(island) or is(swamp)] to play']},
             {name='Tomb', count=4, tags=['land'], makes='BR', effects=['tapped unless is(island) in play']},
             {name='One', count=18, cost='{U}{B}'}, {name='Other', count=18, cost='{1}{R}{R}'}]",
        );
        let (progress, spells) = (Progress::default(), spells(&deck));
        let oracle = Oracle::new(&deck, &Setting::default(), &progress).unwrap();
        let mut model = Model::new(&oracle, Lands::new(&deck), &spells, 400);
        let score = |model: &Model| model.pays.iter().filter(|&&pays| pays).count() as f64 / 400.0;
        let random = &mut stream(16, 0, 0);
        for _ in 0..100 {
            let (place, card) = (below(random, 24), below(random, 5) as u16);
            let promised = score(&model) + model.gain(place, card);
            model.swap(place, card);
            assert!((score(&model) - promised).abs() < 1e-9);
        }
    }
}
