//! A deck's cards as the small numbers that a game runs on.

use super::state::Minion;
use crate::deal::Policy;
use crate::deck::{Card, Deck, Keyword, Keywords, Pays};
use crate::game::seat::CardId;
use crate::syntax::Problem;
use crate::syntax::effect::{Action as Said, Move, Place, Target};
use crate::syntax::selector::{Bound, Selector, Stat};

/// One deck, compiled against its opponent.
#[derive(Clone, Debug)]
pub struct Army {
    pub name: String,
    /// One for each of the deck's cards, in any zone.
    pub specs: Vec<Spec>,
    pub policy: Policy,
    /// All that its cards have, so that a deck without a keyword is never searched for it.
    pub keywords: Keywords,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub name: String,
    /// Copies in the main deck.
    pub count: u32,
    pub cost: u32,
    /// The minion as it arrives; a spell has none.
    pub body: Option<Minion>,
    pub keywords: Keywords,
    pub actions: Vec<Action>,
    /// Cards with the same number share one play a turn.
    pub once: Option<CardId>,
    /// [`Minion::worth`] of its body.
    pub worth: u32,
    /// The most damage that it can do to the face on the turn that it is played.
    pub burn: u32,
    pub stage: Stage,
    /// A spell that needs enemy minions to be of use.
    pub is_removal: bool,
}

/// The order in which a bot plays the cards that it has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Before one's own minions come down.
    Wipe,
    /// Early, since what is drawn may change the plan.
    Draw,
    Other,
    /// Once there is something to buff.
    Buff,
}

impl Stage {
    fn of(actions: &[Action]) -> Self {
        let stage = |action: &Action| match action {
            Action::Harm(_, Target::All, _) => Self::Wipe,
            Action::Buff(..) => Self::Buff,
            Action::Draw(_) | Action::Find(..) => Self::Draw,
            _ => Self::Other,
        };
        actions
            .iter()
            .map(stage)
            .filter(|&stage| stage != Self::Other)
            .min()
            .unwrap_or(Self::Other)
    }
}

/// An effect, with its selectors resolved.
#[derive(Clone, Debug)]
pub enum Action {
    Draw(u32),
    /// Searches the top so many cards, or else the whole pile, for one of those marked.
    Find(Option<u32>, Vec<bool>),
    /// Deals so much damage, or else destroys.
    Harm(Option<u32>, Target, Condition),
    Heal(u32),
    Buff(u32, u32, Condition),
    Ramp(u32),
}

impl Action {
    fn removes(&self) -> bool {
        matches!(
            self,
            Self::Harm(_, Target::Minion | Target::Enemies | Target::All, _)
        )
    }
}

/// Which minions an effect can reach. Stats are read as they stand on the board.
#[derive(Clone, Debug)]
pub enum Condition {
    Always,
    /// For each player, for each card.
    Cards([Vec<bool>; 2]),
    Attack(Bound),
    Health(Bound),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// A name that a deck lacks is no mistake here: a hate card is often idle.
    fn new(selector: &Selector, decks: [&Deck; 2]) -> Self {
        let each = |parts: &[Selector]| parts.iter().map(|part| Self::new(part, decks)).collect();
        match selector {
            Selector::Name(name) => Self::Cards(decks.map(|deck| {
                deck.named(name)
                    .unwrap_or_else(|| vec![false; deck.cards.len()])
            })),
            Selector::Stat(Stat::Cost, _) | Selector::Number(..) => {
                Self::Cards(decks.map(|deck| deck.fitting(selector)))
            }
            Selector::Stat(Stat::Attack, bound) => Self::Attack(*bound),
            Selector::Stat(Stat::Health, bound) => Self::Health(*bound),
            Selector::Not(inner) => Self::Not(Box::new(Self::new(inner, decks))),
            Selector::All(parts) => Self::All(each(parts)),
            Selector::Any(parts) => Self::Any(each(parts)),
        }
    }

    #[inline]
    pub fn holds(&self, owner: usize, minion: &Minion) -> bool {
        matches!(self, Self::Always) || self.test(owner, minion)
    }

    fn test(&self, owner: usize, minion: &Minion) -> bool {
        match self {
            Self::Always => true,
            Self::Cards(fits) => fits[owner][usize::from(minion.card)],
            Self::Attack(bound) => bound.holds(minion.attack),
            Self::Health(bound) => bound.holds(minion.health),
            Self::Not(inner) => !inner.test(owner, minion),
            Self::All(parts) => parts.iter().all(|part| part.test(owner, minion)),
            Self::Any(parts) => parts.iter().any(|part| part.test(owner, minion)),
        }
    }
}

impl Army {
    /// Both decks must already be under the same rules.
    pub fn new(player: usize, decks: [&Deck; 2]) -> Result<Self, Problem> {
        let deck = decks[player];
        let mut groups = rustc_hash::FxHashMap::default();
        let mut specs = Vec::with_capacity(deck.cards.len());
        let mut counts = vec![0; deck.cards.len()];
        deck.main()
            .for_each(|(index, card)| counts[index] = card.count);
        for (index, (card, count)) in deck.cards.iter().zip(counts).enumerate() {
            let id = index as CardId;
            let once = card
                .once(&deck.rules)
                .map(|group| *groups.entry(group).or_insert(id));
            let actions = if count > 0 {
                actions(card, deck, decks)?
            } else {
                Vec::new()
            };
            let body = card
                .body(&deck.rules)
                .map(|stats| Minion::new(id, stats, card.keywords));
            specs.push(Spec {
                name: card.name().to_owned(),
                count,
                cost: card
                    .stat(Stat::Cost)
                    .filter(|_| deck.rules.pays == Pays::Mana)
                    .unwrap_or(0),
                body,
                keywords: card.keywords,
                once,
                worth: body.map_or(0, |body| body.worth()),
                burn: burn(body, &actions),
                stage: Stage::of(&actions),
                is_removal: body.is_none() && actions.iter().any(Action::removes),
                actions,
            });
        }
        let policy = Policy::new(deck).map_err(|problem| problem.at(&deck.name))?;
        let keywords = Keywords(specs.iter().fold(0, |all, spec| all | spec.keywords.0));
        Ok(Self {
            name: deck.name.clone(),
            specs,
            keywords,
            policy,
        })
    }

    #[inline]
    pub fn spec(&self, card: CardId) -> &Spec {
        &self.specs[usize::from(card)]
    }
}

fn actions(card: &Card, deck: &Deck, decks: [&Deck; 2]) -> Result<Vec<Action>, Problem> {
    let condition = |selector: &Option<Selector>| {
        selector.as_ref().map_or(Condition::Always, |selector| {
            Condition::new(selector, decks)
        })
    };
    let mut actions = Vec::new();
    for (effect, text) in card.effects.iter().zip(card.entry.effects.iter().flatten()) {
        let fitting = |selector| {
            deck.matching(selector)
                .map_err(|mistake| mistake.quoting(text).at(card.name()).at(&deck.name))
        };
        for said in effect.on_play() {
            actions.push(match said {
                Said::Draw(cards) => Action::Draw(*cards),
                Said::Move(Move {
                    from: Place::Pile,
                    only: Some(selector),
                    ..
                }) => Action::Find(None, fitting(selector)?),
                Said::Dig {
                    depth,
                    take:
                        Move {
                            only: Some(selector),
                            ..
                        },
                    ..
                } => Action::Find(Some(*depth), fitting(selector)?),
                Said::Damage(damage, target, only) => {
                    Action::Harm(Some(*damage), *target, condition(only))
                }
                Said::Destroy(target, only) => Action::Harm(None, *target, condition(only)),
                Said::Heal(amount) => Action::Heal(*amount),
                Said::Buff(attack, health, only) => Action::Buff(*attack, *health, condition(only)),
                Said::Ramp(mana) => Action::Ramp(*mana),
                _ => continue,
            });
        }
    }
    Ok(actions)
}

fn burn(body: Option<Minion>, actions: &[Action]) -> u32 {
    let charge = body.filter(|body| body.keywords.has(Keyword::Charge));
    let damage = actions.iter().map(|action| match action {
        Action::Harm(Some(damage), Target::Face | Target::Any, _) => *damage,
        _ => 0,
    });
    damage.sum::<u32>() + charge.map_or(0, |body| body.attack * u32::from(body.attacks))
}
