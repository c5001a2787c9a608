//! What each card is good for, read from its steps before any game is played.

use smallvec::SmallVec;

use crate::game::cards::{
    Ability, Action, Bill, CardTable, Condition, Price, Set, Spec, Step, Transfer, When,
};
use crate::game::pile::CardId;
use crate::game::zones::untapping_price;
use crate::syntax::cost::{COLOURS, Faces};
use crate::syntax::effect::{ALL, Place};

#[derive(Clone, Debug)]
pub struct Notes {
    cards: Vec<Note>,
    /// For each set, whether it holds every land.
    holds_every_land: Vec<bool>,
    pub shares: Shares,
    /// The most cards that some price takes from the hand.
    pub fodder: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Its faces that are lands.
    pub lands: SmallVec<[CardId; 2]>,
    /// It can fill a turn's drop, as a land or a resource.
    pub is_drop: bool,
    /// The colours that it makes or fetches, and how much mana each turn.
    pub colours: Faces,
    pub mana: u32,
    /// Mana that it makes once, and is then gone.
    pub one_shot: u32,
    pub fetch: Option<Fetch>,
    /// How likely it is to enter tapped, from 0 to 1.
    pub tapped: f32,
    /// Lands that go back to the hand when it enters.
    pub bounces: u32,
    pub drops_each_turn: u32,
    /// What it does from the hand.
    pub gain: Gain,
    /// The symbols of each colour in its cost.
    pub pips: [u8; COLOURS.len()],
    /// It does nothing to its owner's cards or mana.
    pub is_plain: bool,
    /// It is made to be sacrificed.
    pub is_spent_in_use: bool,
    /// It may show a better land, or gain from one that comes after it.
    pub may_precede_land: bool,
    /// To play it takes other cards from the hand.
    pub takes_fodder: bool,
}

/// A free ability that trades the card for a land from the pile.
#[derive(Clone, Copy, Debug)]
pub struct Fetch {
    pub only: Option<Set>,
    pub targets: u32,
    pub is_tapped: bool,
    pub untaps_if: Option<Condition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gain {
    pub cost: u32,
    /// Mana in every later turn, and in the turn in which it is played.
    pub lasting: u32,
    pub at_once: u32,
    pub colours: Faces,
    /// Lands that it brings to the hand, and more drops for this turn.
    pub lands: u32,
    pub drops: u32,
    /// Hidden cards that it shows, and which of them it can take.
    pub looks: u32,
    pub looks_for: Option<Set>,
    /// Cards that it takes from the whole pile.
    pub finds: u32,
    pub finds_only: Option<Set>,
    /// It gives up the hand for so many new cards.
    pub new_hand: u32,
    /// It puts cards from the hand into play.
    pub puts: bool,
}

/// The shares of the deck that would mend a lack of mana.
#[derive(Clone, Debug, Default)]
pub struct Shares {
    pub lands: f32,
    pub untapped: f32,
    /// For each set of colours, the lands and the other cards that make one of them.
    pub lands_making: Vec<f32>,
    pub others_making: Vec<f32>,
    pub ramp: f32,
    pub rituals: f32,
    /// Any land, to try on what a search may find.
    pub a_land: CardId,
}

impl Notes {
    pub fn new(table: &CardTable) -> Self {
        let cards: Vec<Note> = (0..=table.unknown())
            .map(|card| note(table, card))
            .collect();
        let lands = || {
            table
                .ids()
                .filter(|&card| table.spec(card).is_land && table.spec(card).count > 0)
        };
        let sets = (0..table.filters.len() as u32).map(Set);
        let specs = table.specs.iter().filter(|spec| spec.count > 0);
        let bills = specs.flat_map(|spec| {
            let abilities = spec.abilities.iter().map(|ability| &ability.bill);
            spec.ways.iter().map(|way| &way.bill).chain(abilities)
        });
        let fodder = bills.flat_map(|bill| &bill.prices).map(fodder);
        Self {
            holds_every_land: sets
                .map(|set| lands().all(|land| table.fits(Some(set), land)))
                .collect(),
            shares: shares(table, &cards),
            fodder: fodder.max().unwrap_or(0),
            cards,
        }
    }

    #[inline]
    pub fn of(&self, card: CardId) -> &Note {
        &self.cards[usize::from(card)]
    }

    pub fn holds_every_land(&self, only: Option<Set>) -> bool {
        only.is_none_or(|set| self.holds_every_land[set.0 as usize])
    }
}

fn fodder(price: &Price) -> usize {
    match *price {
        Price::Lose(Transfer {
            from: Place::Hand,
            count,
            ..
        }) if count != ALL => count as usize,
        _ => 0,
    }
}

fn shares(table: &CardTable, notes: &[Note]) -> Shares {
    let size = table
        .specs
        .iter()
        .map(|spec| spec.count)
        .sum::<u32>()
        .max(1) as f32;
    let share = |weight: &dyn Fn(&Note) -> f32| {
        let cards = table.specs.iter().zip(notes);
        cards
            .map(|(spec, note)| spec.count as f32 * weight(note))
            .sum::<f32>()
            / size
    };
    let counted = |wanted: &dyn Fn(&Note) -> bool| share(&|note| f32::from(wanted(note)));
    let colours = || (0..1 << COLOURS.len()).map(Faces);
    Shares {
        lands: counted(&|note| note.is_drop),
        untapped: share(&|note| f32::from(note.is_drop) * (1.0 - note.tapped)),
        lands_making: colours()
            .map(|faces| counted(&|note| note.is_drop && note.colours.meets(faces)))
            .collect(),
        others_making: colours()
            .map(|faces| counted(&|note| !note.is_drop && note.gain.colours.meets(faces)))
            .collect(),
        ramp: counted(&|note| !note.is_drop && note.gain.lasting > 0),
        rituals: counted(&|note| !note.is_drop && note.gain.at_once > note.gain.cost),
        a_land: (table.ids().filter(|&card| notes[usize::from(card)].is_drop))
            .max_by_key(|&card| table.spec(card).count)
            .unwrap_or(table.unknown()),
    }
}

fn note(table: &CardTable, card: CardId) -> Note {
    let spec = table.spec(card);
    let faces = spec.ways.iter().map(|way| way.face);
    let mut note = Note {
        lands: faces.filter(|&face| table.spec(face).is_land).collect(),
        colours: colours(spec),
        mana: lasting_mana(spec),
        fetch: fetch(table, spec),
        is_spent_in_use: (spec.abilities.iter())
            .any(|ability| ability.bill.has(&Price::SacrificeThis)),
        gain: gain(table, spec),
        ..Note::default()
    };
    note.is_drop = spec.is_resource || !note.lands.is_empty();
    note.one_shot = mana_once(spec).saturating_sub(note.mana);
    let face = note.lands.first().map_or(spec, |&face| table.spec(face));
    let enters_tapped = |holds| untapping_price(face, |_| holds).is_none();
    note.tapped = (f32::from(enters_tapped(true)) + f32::from(enters_tapped(false))) / 2.0;
    for &face in &note.lands {
        note.colours = note.colours | colours(table.spec(face));
    }
    if let Some(fetch) = note.fetch {
        note.colours = note.colours | targets(table, fetch.only).1;
        note.tapped = note.tapped.max(f32::from(fetch.is_tapped));
    }
    for ability in &spec.abilities {
        for step in &ability.steps {
            match (ability.when, &step.action) {
                (When::EachTurn, Action::ExtraLand(lands)) => note.drops_each_turn += lands,
                (When::Enters, Action::Move(moved))
                    if (moved.from, moved.to) == (Place::Play, Place::Hand) =>
                {
                    note.bounces += moved.count.min(1);
                }
                _ => {}
            }
        }
    }
    for symbol in spec
        .ways
        .first()
        .iter()
        .flat_map(|way| &way.bill.mana.symbols)
    {
        if symbol.0.is_power_of_two()
            && let Some(pips) = note.pips.get_mut(symbol.0.ilog2() as usize)
        {
            *pips += 1;
        }
    }
    let mut prices = spec.ways.iter().flat_map(|way| &way.bill.prices);
    note.takes_fodder = prices.any(|price| fodder(price) > 0);
    let Gain {
        looks,
        lands,
        finds,
        new_hand,
        ..
    } = note.gain;
    let is_waiting = |ability: &Ability| ability.when != When::Enters;
    note.may_precede_land =
        looks + lands + finds + new_hand > 0 || spec.abilities.iter().any(is_waiting);
    note.is_plain = !note.is_drop
        && spec.mana.is_empty()
        && spec.yields == 0
        && spec.abilities.is_empty()
        && spec
            .statics
            .iter()
            .all(|step| matches!(step.action, Action::Tapped(_) | Action::Cheaper(_, None)))
        && spec.ways.iter().all(|way| {
            way.steps.is_empty() && way.bill.prices.iter().all(|price| *price == Price::Target)
        });
    note
}

fn colours(spec: &Spec) -> Faces {
    let faces = spec.mana.iter().flat_map(|made| &made.gives);
    faces.fold(Faces::NONE, |all, &faces| all | faces)
}

fn lasting_mana(spec: &Spec) -> u32 {
    let lasting = spec.mana.iter().filter(|made| !made.sacrifices);
    let net = lasting.map(|made| made.gives.len() as u32 - u32::from(made.input.is_some()));
    net.max().unwrap_or(0) + spec.yields
}

/// How many lands of the deck a search can find, and their colours.
fn targets(table: &CardTable, only: Option<Set>) -> (u32, Faces) {
    let specs = table
        .ids()
        .filter(|&card| table.fits(only, card))
        .map(|card| table.spec(card));
    let lands = specs.filter(|spec| spec.is_land && spec.count > 0);
    lands.fold((0, Faces::NONE), |(count, all), land| {
        (count + land.count, all | colours(land))
    })
}

fn fetch(table: &CardTable, spec: &Spec) -> Option<Fetch> {
    let is_free = |bill: &Bill| bill.mana.total() == 0 && bill.has(&Price::SacrificeThis);
    let mut abilities = spec
        .abilities
        .iter()
        .filter(|ability| ability.when == When::Paid && is_free(&ability.bill));
    abilities.find_map(|ability| {
        let Action::Move(Transfer {
            from: Place::Pile,
            to: to @ (Place::Play | Place::Tapped),
            only,
            ..
        }) = ability.steps.first()?.action
        else {
            return None;
        };
        let untap = ability
            .steps
            .iter()
            .find(|step| step.action == Action::UntapIt);
        Some(Fetch {
            only,
            targets: targets(table, only).0,
            is_tapped: to == Place::Tapped,
            untaps_if: untap.and_then(|step| step.condition),
        })
    })
}

/// What it does if it is played, or else if it is discarded for an ability.
fn gain(table: &CardTable, spec: &Spec) -> Gain {
    let is_of_use = |gain: &Gain| {
        *gain
            != Gain {
                cost: gain.cost,
                ..Gain::default()
            }
    };
    let ways = spec
        .ways
        .iter()
        .filter(|way| !way.bill.has(&Price::Target) && !table.spec(way.face).is_land);
    let played = ways.map(|way| {
        let mut gain = Gain::default();
        gain.add(table, &way.bill, &way.steps);
        if way.stays {
            gain.add_permanent(table, spec);
        }
        gain
    });
    let discarded = spec
        .abilities
        .iter()
        .filter(|ability| ability.zone() == Place::Hand)
        .map(|ability| {
            let mut gain = Gain::default();
            gain.add(table, &ability.bill, &ability.steps);
            gain
        });
    played.chain(discarded).find(is_of_use).unwrap_or_default()
}

/// The most mana that sacrificing the card makes.
fn mana_once(spec: &Spec) -> u32 {
    let all = spec.mana.iter();
    let once = all.filter(|made| made.sacrifices && made.input.is_none());
    once.map(|made| made.gives.len() as u32).max().unwrap_or(0)
}

impl Gain {
    fn add_permanent(&mut self, table: &CardTable, spec: &Spec) {
        let mana = lasting_mana(spec);
        self.lasting += mana;
        self.colours = self.colours | colours(spec);
        if !spec.is_slow && untapping_price(spec, |_| true).is_some() {
            self.at_once += mana_once(spec).max(mana);
        }
        for ability in &spec.abilities {
            let is_used_up =
                ability.when == When::Paid && ability.bill.has(&Price::SacrificeThis) && mana == 0;
            if ability.when == When::Enters || is_used_up {
                self.add(table, &ability.bill, &ability.steps);
            }
        }
    }

    fn add(&mut self, table: &CardTable, bill: &Bill, steps: &[Step]) {
        self.cost += bill.mana.total();
        let mut gives_up_hand = false;
        for step in steps.iter().filter(|step| step.condition.is_none()) {
            match step.action {
                Action::Draw(cards) if gives_up_hand => self.new_hand += cards,
                Action::Draw(cards) | Action::Scry { depth: cards, .. } => self.looks += cards,
                Action::DrawUpTo(cards) => self.looks += cards / 2,
                Action::Dig { depth, take, .. } => {
                    self.looks += depth;
                    self.looks_for = take.only;
                }
                Action::Move(Transfer {
                    from: Place::Hand,
                    count: ALL,
                    only: None,
                    ..
                }) => gives_up_hand = true,
                Action::Move(transfer) => self.add_transfer(table, transfer),
                Action::Add(ref mana, _) => {
                    self.at_once += mana.len() as u32;
                    self.colours = mana.iter().fold(self.colours, |all, &faces| all | faces);
                }
                Action::Ramp(mana) => {
                    self.lasting += mana;
                    self.colours = Faces(u32::MAX);
                }
                Action::Boost(_, faces) => {
                    self.lasting += 1;
                    self.colours = self.colours | faces;
                }
                Action::Create(count, token, Place::Play) => {
                    let token = table.token(token).map(|token| table.spec(token));
                    let token = token.filter(|token| !token.mana.is_empty());
                    self.at_once += token.map_or(0, |_| count);
                    self.colours = self.colours | token.map_or(Faces::NONE, colours);
                }
                Action::ExtraLand(lands) => self.drops += lands,
                _ => {}
            }
        }
        for price in &bill.prices {
            if let Price::Lose(Transfer {
                from: Place::Play,
                count,
                only,
                ..
            }) = *price
                && targets(table, only).0 > 0
            {
                self.lasting = self.lasting.saturating_sub(count);
            }
        }
    }

    fn add_transfer(&mut self, table: &CardTable, transfer: Transfer) {
        let Transfer { only, from, to, .. } = transfer;
        let count = transfer.count.min(8);
        let (lands, colours) = targets(table, only);
        let is_other = |card| {
            table.fits(only, card) && table.spec(card).count > 0 && !table.spec(card).is_land
        };
        let takes_lands = lands > 0 && !table.ids().any(is_other);
        match (from, to) {
            (Place::Pile, Place::Play | Place::Tapped) if takes_lands => {
                self.lasting += count;
                self.at_once += count * u32::from(to == Place::Play);
                self.colours = self.colours | colours;
            }
            (Place::Pile, Place::Hand | Place::Top) if takes_lands => {
                self.lands += count;
                self.colours = self.colours | colours;
            }
            (Place::Pile, Place::Hand | Place::Top | Place::Play | Place::Tapped) => {
                self.finds += count;
                self.finds_only = only;
            }
            (Place::Hand, Place::Play | Place::Tapped) if takes_lands => self.drops += count,
            (Place::Hand, Place::Play | Place::Tapped) => self.puts = true,
            _ => {}
        }
    }
}
