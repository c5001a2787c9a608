//! What one land gives, as far as choosing between lands needs to know.

use crate::deck::{Card, Deck};
use crate::syntax::cost::Faces;
use crate::syntax::effect::{Action, Condition, Counted, Effect, Place, Price, Step, When};
use crate::syntax::selector::Bound;

/// A line of a land's text that has none of these does something that is not mana.
const ABOUT_MANA: [&str; 6] = [
    "Add ",
    "enters tapped",
    "enters the battlefield tapped",
    "Search your library for",
    "enters, you gain 1 life",
    "enters, scry 1",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Land {
    pub colours: Faces,
    /// Colours that it makes only while a test holds.
    pub earned: Option<(Faces, Test)>,
    /// Mana that pays only for some cards.
    pub reserved: Option<Reserved>,
    /// How much it makes at once.
    pub mana: u32,
    pub tapped: Tapped,
    /// The cards that it is sacrificed for.
    pub fetches: Option<Vec<bool>>,
    /// The most life that playing it or one use of it costs.
    pub life: u32,
    /// It is only a source of mana, and all of that is described here, so it may be cut.
    pub is_plain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reserved {
    pub colours: Faces,
    pub mana: u32,
    pub cards: Vec<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tapped {
    #[default]
    Never,
    Always,
    If(Test),
}

/// A bound on the other lands of some kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub cards: Vec<bool>,
    pub in_hand: bool,
    pub bound: Bound,
}

impl Land {
    /// `None` for a card that cannot be played as a land.
    pub fn of(deck: &Deck, card: &Card) -> Option<Self> {
        let is_on_back = !card.is_land();
        let lines = || card.effects.iter().filter(|line| line.back == is_on_back);
        if is_on_back && lines().next().is_none() {
            return None;
        }
        let mut land = Self {
            is_plain: !is_on_back && is_only_mana(deck, card),
            ..Self::default()
        };
        if card.entry.tapped == Some(true) {
            land.tapped = Tapped::Always;
        }
        for line in lines() {
            for step in &line.steps {
                land.is_plain &= land.read(deck, line, step).is_some();
            }
        }
        if land.mana == 0 && land.fetches.is_none() && land.reserved.is_none() {
            land.colours = union(&card.makes);
            land.mana = card.makes.len() as u32;
        }
        Some(land)
    }

    /// Takes in one step, or gives `None` if it is beyond this description.
    fn read(&mut self, deck: &Deck, line: &Effect, step: &Step) -> Option<()> {
        let (mut condition, mut paid) = (step.condition.as_ref(), 0);
        for price in &line.prices {
            match price {
                Price::Tap | Price::SacrificeThis => {}
                Price::Life(life) => self.life = self.life.max(*life),
                Price::Mana(cost) => paid = cost.total(),
                Price::If(wanted) => condition = Some(wanted),
                _ => return None,
            }
        }
        let test = match condition {
            Some(condition) => Some(Test::new(deck, condition)?),
            None => None,
        };
        let is_spent = line.prices.contains(&Price::SacrificeThis);
        match &step.action {
            _ if step.each.is_some() => return None,
            Action::Tapped(Some(life)) => {
                (self.tapped, self.life) = (Tapped::Never, self.life.max(*life));
            }
            Action::Tapped(None) => self.tapped = test.map_or(Tapped::Always, Tapped::If),
            Action::Add(mana, None) if line.when == When::Paid && !is_spent => {
                let gain = (mana.len() as u32)
                    .checked_sub(paid)
                    .filter(|&gain| gain > 0)?;
                match test.or_else(|| (paid > 0).then(|| Test::lands(deck, Bound::at_least(paid))))
                {
                    Some(test) => {
                        let known = self.earned.take().map_or(Faces::NONE, |(known, _)| known);
                        self.earned = Some((known | union(mana), test));
                        self.mana = self.mana.max(1);
                    }
                    None => {
                        self.colours = self.colours | union(mana);
                        self.mana = self.mana.max(gain);
                    }
                }
            }
            Action::Add(mana, Some(only)) if line.when == When::Paid && !is_spent && paid == 0 => {
                self.reserved = Some(Reserved {
                    colours: union(mana),
                    mana: mana.len() as u32,
                    cards: deck.fitting(only),
                });
            }
            Action::Move(found) if is_spent && paid == 0 && found.from == Place::Pile => {
                self.fetches = Some(deck.fitting(found.only.as_ref()?));
                if found.to != Place::Play {
                    self.tapped = Tapped::Always;
                }
            }
            Action::Scry {
                depth: 1,
                away: Place::Bottom,
            } if line.when == When::Enters => {}
            Action::Shuffle | Action::Nothing => {}
            _ => return None,
        }
        Some(())
    }

    /// What it makes for this card and not for every other.
    pub fn reserved_for(&self, card: usize) -> Option<&Reserved> {
        self.reserved.as_ref().filter(|mana| mana.cards[card])
    }

    /// Every colour that it can make by itself.
    pub fn all_colours(&self) -> Faces {
        self.colours
            | self
                .earned
                .as_ref()
                .map_or(Faces::NONE, |(colours, _)| *colours)
    }
}

impl Test {
    fn new(deck: &Deck, condition: &Condition) -> Option<Self> {
        let cards = match &condition.count.only {
            Some(selector) => deck.fitting(selector),
            None => vec![true; deck.cards.len()],
        };
        let in_hand = match condition.count.of {
            Counted::InPlay => false,
            Counted::InHand => true,
            // On each turn but the first, one more land is in play already.
            Counted::Turn => {
                let Bound { low, high, outside } = condition.bound;
                let high = if high == u32::MAX {
                    high
                } else {
                    high.checked_sub(1)?
                };
                let low = low.saturating_sub(1);
                return Some(Self::lands(deck, Bound { low, high, outside }));
            }
            _ => return None,
        };
        Some(Self {
            cards,
            in_hand,
            bound: condition.bound,
        })
    }

    fn lands(deck: &Deck, bound: Bound) -> Self {
        Self {
            cards: vec![true; deck.cards.len()],
            in_hand: false,
            bound,
        }
    }
}

fn union(mana: &[Faces]) -> Faces {
    mana.iter().fold(Faces::NONE, |all, &faces| all | faces)
}

/// Whether nothing suggests that the land is in the deck for more than its mana: not its text, a
/// second type or a tag of the player's. Without a text, only a basic or a coloured land passes.
fn is_only_mana(deck: &Deck, card: &Card) -> bool {
    const COLOURLESS: Faces = Faces::colour(5);
    let is_basic = deck
        .game
        .cards
        .iter()
        .any(|basic| basic.name == card.name());
    let is_about_mana = |line: &str| {
        let is_reminder = line.starts_with('(');
        is_reminder || ABOUT_MANA.iter().any(|words| line.contains(words))
    };
    let is_seen = match &card.entry.text {
        Some(text) => text.lines().all(is_about_mana),
        None => !matches!(union(&card.makes), Faces::NONE | COLOURLESS),
    };
    is_basic
        || (is_seen
            && card
                .tag_keys
                .iter()
                .all(|tag| tag == "land" || tag == "basic"))
}
