//! A deck made ready for solitaire: all that stays the same from game to game.

use rustc_hash::FxHashMap;

use crate::deal::Policy;
use crate::deck::{Card, Deck, Kind, Pays, Seat};
use crate::game::seat::CardId;
use crate::syntax::Problem;
use crate::syntax::cost::Cost;
use crate::syntax::effect::{Action, Move, Place};

/// Tags of cards that stay on the table once played. Only the view depends on them.
const STAYING: [&str; 9] = [
    "creature",
    "artifact",
    "enchantment",
    "planeswalker",
    "minion",
    "monster",
    "character",
    "basic",
    "ally",
];

#[derive(Clone, Debug)]
pub struct Solitaire<'a> {
    pub deck: &'a Deck,
    pub seat: Seat,
    pub(super) specs: Vec<Spec>,
    pub(super) policy: Policy,
    pub(super) leaders: Vec<CardId>,
    /// Leaders and books that are on the table, or will be, without being drawn.
    pub(super) standing: Vec<CardId>,
    pub(super) spellboard: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Spec {
    /// The same number for every entry of one name.
    pub name: u16,
    pub role: Role,
    /// What playing it takes: with dice, its `repeat` once as well.
    pub cost: Cost,
    /// The same in round 1, when a chosen book may go unused.
    pub opening_cost: Cost,
    pub once: Option<u16>,
    pub acts: Vec<Act>,
    /// What it makes cannot be spent on the turn it is played.
    pub is_slow: bool,
    pub stays: bool,
}

/// After lands, cards are played in falling order of their roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Its cost is not known, so it stays in hand.
    Unpriced,
    Land,
    Plain,
    /// After the other finders, when it is known what is still missing.
    Searcher,
    Finder,
    Ramp,
}

/// The effects that mean something without an opponent. A list says which cards are wanted.
#[derive(Clone, Debug)]
pub(super) enum Act {
    Draw(u32),
    Find {
        depth: Option<u32>,
        wanted: Vec<bool>,
    },
    Ramp(u32),
}

impl<'a> Solitaire<'a> {
    /// Fails if an effect or the mulligan policy names what the deck lacks.
    pub fn new(deck: &'a Deck, seat: Seat) -> Result<Self, Problem> {
        Self::under(deck, seat, Policy::new(deck)?)
    }

    pub fn under(deck: &'a Deck, seat: Seat, policy: Policy) -> Result<Self, Problem> {
        let rules = &deck.rules;
        let ids = |wanted: &dyn Fn(&Card) -> bool| -> Vec<CardId> {
            (0..)
                .zip(&deck.cards)
                .filter(|(_, card)| wanted(card))
                .map(|(id, _)| id)
                .collect()
        };
        let leaders = ids(&Card::is_leader);
        let tutored =
            ids(&|card| !card.is_leader() && !card.is_chosen(rules) && card.uses(rules) > 0);
        let own_room = leaders
            .iter()
            .find_map(|&leader| deck.cards[usize::from(leader)].entry.spellboard);
        Ok(Self {
            deck,
            seat,
            specs: specs(deck)?,
            policy,
            standing: [&leaders[..], &tutored].concat(),
            leaders,
            spellboard: own_room
                .or(rules.spellboard)
                .map_or(usize::MAX, |room| room as usize),
        })
    }

    pub(super) fn card(&self, card: CardId) -> &'a Card {
        &self.deck.cards[usize::from(card)]
    }

    #[inline]
    pub(super) fn spec(&self, card: CardId) -> &Spec {
        &self.specs[usize::from(card)]
    }
}

fn specs(deck: &Deck) -> Result<Vec<Spec>, Problem> {
    let (mut names, mut groups) = (FxHashMap::default(), FxHashMap::default());
    let spec = |(id, card): (u16, &Card)| {
        let name = *names.entry(card.key.clone()).or_insert(id);
        let once = card.once(&deck.rules);
        let acts = acts(deck, card)?;
        let is_minion = card.entry.kind == Some(Kind::Minion)
            || card.entry.attack.or(card.entry.health).is_some()
            || (deck.rules.combat && card.kind() == Kind::Minion);
        Ok(Spec {
            name,
            role: role(deck, card, &acts),
            cost: price(card, deck.rules.pays, true),
            opening_cost: price(
                card,
                deck.rules.pays,
                !card.is_chosen(&deck.rules) || card.is_used_at_start(&deck.rules),
            ),
            once: once.map(|group| *groups.entry(group).or_insert(id)),
            acts,
            is_slow: card.entry.tapped == Some(true) || card.has_tag("creature"),
            stays: is_minion || STAYING.iter().any(|tag| card.has_tag(tag)),
        })
    };
    (0..).zip(&deck.cards).map(spec).collect()
}

fn acts(deck: &Deck, card: &Card) -> Result<Vec<Act>, Problem> {
    let mut acts = Vec::new();
    for (effect, text) in card.effects.iter().zip(card.entry.effects.iter().flatten()) {
        let find = |depth, selector| match deck.matching(selector) {
            Ok(wanted) => Ok(Act::Find { depth, wanted }),
            Err(mistake) => Err(mistake
                .quoting(text)
                .at(format_args!("the effects of {}", card.name()))),
        };
        for action in effect.on_play() {
            acts.push(match action {
                Action::Draw(cards) => Act::Draw(*cards),
                Action::Move(Move {
                    from: Place::Pile,
                    only: Some(selector),
                    ..
                }) => find(None, selector)?,
                Action::Dig {
                    depth,
                    take:
                        Move {
                            only: Some(selector),
                            ..
                        },
                    ..
                } => find(Some(*depth), selector)?,
                Action::Ramp(mana) if matches!(deck.rules.pays, Pays::Mana | Pays::Lands) => {
                    Act::Ramp(*mana)
                }
                _ => continue,
            });
        }
    }
    Ok(acts)
}

fn role(deck: &Deck, card: &Card, acts: &[Act]) -> Role {
    let pays = deck.rules.pays;
    let uses_mana = matches!(pays, Pays::Mana | Pays::Lands);
    if card.is_land() && matches!(pays, Pays::Lands | Pays::Nothing) {
        Role::Land
    } else if (uses_mana && !card.makes.is_empty())
        || acts.iter().any(|act| matches!(act, Act::Ramp(_)))
    {
        Role::Ramp
    } else if acts
        .iter()
        .any(|act| matches!(act, Act::Find { depth: None, .. }))
    {
        Role::Searcher
    } else if !acts.is_empty() {
        Role::Finder
    } else if uses_mana && card.cost.is_none() && !deck.rules.combat {
        Role::Unpriced
    } else {
        Role::Plain
    }
}

fn price(card: &Card, pays: Pays, is_used: bool) -> Cost {
    let mut cost = card.cost.clone().unwrap_or_default();
    match pays {
        Pays::Nothing => return Cost::default(),
        Pays::Mana => return Cost::plain(cost.total()),
        Pays::Lands => {}
        Pays::Dice => card
            .repeat
            .iter()
            .filter(|_| is_used)
            .for_each(|repeat| cost.add(repeat)),
    }
    cost
}
