//! A deck's cards as the small numbers that any game runs on.

use super::minion::{DAMAGED, Minion};
use super::pile::CardId;
use crate::deck::Keywords;
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::{self, Happening, Place};
use crate::syntax::selector::Bound;

/// Some of the cards: an index into [`CardTable::filters`]. It means the same in both tables of a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set(pub u32);

pub type Action = effect::Action<Set>;
pub type Condition = effect::Condition<Set>;
pub type Count = effect::Count<Set>;
pub type Deed = effect::Deed<Set>;
pub type Price = effect::Price<Set>;
pub type Step = effect::Step<Set>;
pub type Transfer = effect::Move<Set>;
pub type When = effect::When<Set>;

/// A set of happenings, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hearing(pub u16);

impl Hearing {
    pub const fn of(what: Happening) -> Self {
        Self(1 << what as u8)
    }

    #[inline]
    pub fn has(self, what: Happening) -> bool {
        self.0 & Self::of(what).0 != 0
    }
}

#[derive(Clone, Debug)]
pub struct CardTable {
    /// The deck's name.
    pub name: String,
    /// The deck's cards in any zone. Then come entries with no copies: lands on the backs of
    /// cards, tokens, and last of all [`Self::unknown`].
    pub specs: Vec<Spec>,
    /// How many of `specs` are the deck's own.
    pub listed: usize,
    pub filters: Vec<Filter>,
    /// All that its cards have, so that a deck without a keyword is never searched for it.
    pub keywords: Keywords,
    /// Its cards act while in play or look at those that are. A duel does without the books that
    /// this takes unless a deck needs them.
    pub is_rich: bool,
    pub has_triggers: bool,
    /// What its [`When::On`] abilities wait for.
    pub hears: Hearing,
    pub has_auras: bool,
    /// Some card is a resource, or has an ability to be paid for.
    pub has_uses: bool,
    /// The leaders that start a duel in play.
    pub powers: Vec<CardId>,
    /// Some card in play changes what others cost or make.
    pub has_statics: bool,
    /// Some mana pays for certain cards only.
    pub has_limited_mana: bool,
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub cards: Vec<bool>,
    /// The same for an effect of combat.
    pub minions: MinionTest,
}

#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub name: String,
    /// Its prices and effects as they are written.
    pub text: String,
    /// The deck's card that it is, or is the back of. A token is none.
    pub card: Option<CardId>,
    /// Copies in the main deck.
    pub count: u32,
    /// The total of its own cost, where cards are paid for.
    pub cost: u32,
    /// The cost to show.
    pub printed_cost: Option<u32>,
    /// The attack and health to show.
    pub stats: Option<(u32, u32)>,
    /// The minion as it arrives in a duel.
    pub body: Option<Minion>,
    pub keywords: Keywords,
    /// Cards with the same number share one play a turn.
    pub once: Option<CardId>,
    /// The usual way to play it comes first. A card whose cost is not known has none.
    pub ways: Vec<Way>,
    /// All that it does apart from being played and making mana.
    pub abilities: Vec<Ability>,
    pub hears: Hearing,
    /// The steps that hold while it is in play, in a duel.
    pub auras: Vec<Step>,
    /// Where lands pay.
    pub mana: Vec<ManaAbility>,
    /// What it adds to each turn's mana, where plain mana pays.
    pub yields: u32,
    /// The steps that describe it and never happen, such as `tapped` and `cheaper`.
    pub statics: Vec<Step>,
    pub is_land: bool,
    /// It cannot be tapped in the turn in which it enters.
    pub is_slow: bool,
    /// It counts toward `board_max`.
    pub takes_room: bool,
    /// It may be put down from the hand as a resource.
    pub is_resource: bool,
    /// The first player cannot play it on turn 1.
    pub is_banned_at_first: bool,
    /// To play it in a duel is to pay its cost and carry out its steps, and no more.
    pub is_simple: bool,
    pub merit: Merit,
}

/// One way to play a card: its modes, its other costs and its back are ways of their own.
#[derive(Clone, Debug, Default)]
pub struct Way {
    /// The line that sets it apart from the usual way.
    pub text: String,
    /// The card itself, or its back.
    pub face: CardId,
    pub stays: bool,
    pub bill: Bill,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Ability {
    pub text: String,
    pub when: When,
    pub bill: Bill,
    pub steps: Vec<Step>,
}

/// All that something takes.
#[derive(Clone, Debug, Default)]
pub struct Bill {
    pub mana: Cost,
    pub prices: Vec<Price>,
}

/// Mana that a card in play makes in the middle of a payment.
#[derive(Clone, Debug, Default)]
pub struct ManaAbility {
    pub gives: Vec<Faces>,
    pub each: Option<Count>,
    /// It pays for such cards only.
    pub only: Option<Set>,
    pub conditions: Vec<Condition>,
    /// It takes one other mana: of these colours, or with none any.
    pub input: Option<Faces>,
    pub life: u32,
    pub taps: bool,
    pub sacrifices: bool,
}

/// What a duel's bots know of a card before they look at the position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merit {
    /// [`Minion::worth`] of its body.
    pub worth: u32,
    /// What it will do while it is in play, or when it dies.
    pub promise: i32,
    /// The most damage that it can do to the face on the turn that it is played.
    pub burn: u32,
    pub stage: Stage,
    pub has_effects: bool,
    /// A spell that is worth more on a better board.
    pub can_wait: bool,
}

/// The order in which a bot plays the cards that it has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Before one's own minions come down.
    Wipe,
    /// Early, since what is drawn may change the plan.
    Draw,
    /// Before the cards that it rewards or makes cheaper.
    Engine,
    #[default]
    Other,
    /// Once there is something to buff or to count.
    Buff,
}

/// Which minions an effect can reach. Stats are read as they stand on the board.
#[derive(Clone, Debug)]
pub enum MinionTest {
    /// For each of the deck's cards.
    Cards(Vec<bool>),
    Has(Keywords),
    Attack(Bound),
    Health(Bound),
    Not(Box<MinionTest>),
    All(Vec<MinionTest>),
    Any(Vec<MinionTest>),
}

impl MinionTest {
    fn holds(&self, minion: &Minion) -> bool {
        match self {
            Self::Cards(fits) => fits.get(usize::from(minion.card)) == Some(&true),
            Self::Has(keywords) => minion.keywords.0 & keywords.0 != 0,
            Self::Attack(bound) => bound.holds(minion.attack),
            Self::Health(bound) => bound.holds(minion.health),
            Self::Not(inner) => !inner.holds(minion),
            Self::All(parts) => parts.iter().all(|part| part.holds(minion)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(minion)),
        }
    }
}

impl CardTable {
    #[inline]
    pub fn spec(&self, card: CardId) -> &Spec {
        &self.specs[usize::from(card)]
    }

    /// What a player who looks ahead draws in place of a hidden card. It is in no set.
    pub fn unknown(&self) -> CardId {
        (self.specs.len() - 1) as CardId
    }

    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        0..self.unknown()
    }

    /// With no set, any card fits.
    #[inline]
    pub fn fits(&self, only: Option<Set>, card: CardId) -> bool {
        only.is_none_or(|set| self.filters[set.0 as usize].cards[usize::from(card)])
    }

    #[inline]
    pub fn reaches(&self, only: Option<Set>, minion: &Minion) -> bool {
        only.is_none_or(|set| self.filters[set.0 as usize].minions.holds(minion))
    }

    /// Whether the set is `[damaged]` and no more.
    #[inline]
    pub fn asks_for_damage(&self, only: Option<Set>) -> bool {
        only.is_some_and(|set| {
            matches!(
                self.filters[set.0 as usize].minions,
                MinionTest::Has(DAMAGED)
            )
        })
    }

    /// The card that `create` makes.
    pub fn token(&self, set: Set) -> Option<CardId> {
        self.ids().find(|&card| self.fits(Some(set), card))
    }
}

impl Spec {
    /// Whether some way to play it leaves it in play.
    pub fn stays(&self) -> bool {
        self.ways.iter().any(|way| way.stays)
    }

    /// What happens when it is played in the usual way.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        self.ways.first().map_or(&[], |way| &way.steps)
    }
}

impl Bill {
    pub fn has(&self, price: &Price) -> bool {
        self.prices.contains(price)
    }

    /// Whether its card cannot also make mana to pay it.
    pub fn occupies_its_card(&self) -> bool {
        self.has(&Price::Tap) || self.has(&Price::SacrificeThis)
    }

    pub fn is_free(&self) -> bool {
        let is_limit = |price: &Price| {
            matches!(
                price,
                Price::If(_) | Price::OnceATurn | Price::OnceByName | Price::Times(_)
            )
        };
        self.mana.total() == 0 && self.prices.iter().all(is_limit)
    }
}

impl Ability {
    /// Where its card must be.
    pub fn zone(&self) -> Place {
        if self.bill.has(&Price::DiscardThis) {
            Place::Hand
        } else if self.bill.has(&Price::FromDiscard) {
            Place::Discard
        } else {
            Place::Play
        }
    }
}
