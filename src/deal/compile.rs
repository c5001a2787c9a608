//! From a question's text to its formula.

use rustc_hash::FxHashMap;

use super::query::{Filling, Node, Payment, Query, Scope, Tally, Threshold};
use crate::deck::{Card, Deck, Pays, Seat, Zone};
use crate::syntax::cost::{Cost, Faces};
use crate::syntax::effect::{Action, Effect};
use crate::syntax::question::{Condition, MAX_TURNS, Place, Question, Term, Test, Time};
use crate::syntax::selector::{Bound, Name};
use crate::syntax::{Mistake, selector::Selector};

/// Every cost in five colours stays below this; past it, slots are matched card by card.
const MAX_UNIONS: usize = 64;

/// The cards that fit a slot, and how many it takes.
type Slot = (Vec<bool>, u32);

impl Query {
    pub fn new(deck: &Deck, text: &str, scope: Scope) -> Result<Self, Mistake> {
        Self::compile(deck, Question::parse(text)?, scope)
    }

    pub fn compile(deck: &Deck, source: Question, scope: Scope) -> Result<Self, Mistake> {
        let mut query = Self {
            source: Question {
                terms: Vec::new(),
                ask: Condition::Term(0),
                given: None,
            },
            tallies: Vec::new(),
            thresholds: Vec::new(),
            payments: Vec::new(),
            fillings: Vec::new(),
            ask: Node::Sure(true),
            given: Node::Sure(true),
            name_of: Vec::new(),
        };
        let mut compiler = Compiler {
            deck,
            scope,
            terms: &source.terms,
            query: &mut query,
        };
        compiler.query.ask = compiler.condition(&source.ask)?;
        if let Some((given, span)) = &source.given {
            if scope == Scope::Keep {
                return Err(Mistake::new(
                    "`keep` cannot use `given`; write `and`",
                    span.clone(),
                ));
            }
            compiler.query.given = compiler.condition(given)?;
        }
        if query.tallies.iter().any(|tally| tally.names) {
            let mut firsts = FxHashMap::default();
            let cards = deck.cards.iter().enumerate();
            query.name_of = cards
                .map(|(index, card)| *firsts.entry(&card.key).or_insert(index as u16))
                .collect();
        }
        query.source = source;
        Ok(query)
    }
}

struct Compiler<'a> {
    deck: &'a Deck,
    scope: Scope,
    terms: &'a [Term],
    query: &'a mut Query,
}

impl Compiler<'_> {
    fn condition(&mut self, condition: &Condition) -> Result<Node, Mistake> {
        Ok(match condition {
            Condition::Term(index) => self.term(&self.terms[*index])?,
            Condition::Not(inner) => Node::Not(Box::new(self.condition(inner)?)),
            Condition::AtLeast(needed, parts) => Node::Of(
                *needed,
                parts
                    .iter()
                    .map(|part| self.condition(part))
                    .collect::<Result<_, _>>()?,
            ),
        })
    }

    fn term(&mut self, term: &Term) -> Result<Node, Mistake> {
        let (time, place) = (self.time(term)?, self.place(term)?);
        match &term.test {
            Test::Count(selector, bound) | Test::Names(selector, bound) => {
                let names = matches!(term.test, Test::Names(..));
                let cards = self.deck.matching(selector)?;
                if place == Place::Cast {
                    self.check_costs(&cards, term)?;
                }
                Ok(self.within(
                    Tally {
                        cards,
                        names,
                        amounts: Vec::new(),
                        place,
                        time,
                    },
                    *bound,
                ))
            }
            Test::Sum(number, cards, bound) => {
                let amounts = self.amounts(number, cards.as_ref())?;
                let tally = Tally {
                    cards: amounts.iter().map(|&amount| amount > 0).collect(),
                    names: false,
                    amounts,
                    place,
                    time,
                };
                Ok(self.within(tally, *bound))
            }
            Test::Combo(slots) => {
                let slot = |(count, selector): &(u32, Selector)| {
                    Ok((self.deck.matching(selector)?, *count))
                };
                Ok(self.slots(
                    slots.iter().map(slot).collect::<Result<_, Mistake>>()?,
                    place,
                    time,
                ))
            }
            _ if self.deck.rules.pays == Pays::Dice => Err(Mistake::new(
                "`pay` is for lands and mana; the Dice pane and `decklab dice` pay with dice",
                term.span.clone(),
            )),
            Test::PayCost(cost) => Ok(self.payment(cost.clone(), None, time)),
            Test::PayCard(name) => {
                let (card, cost) = self.cost_of(name)?;
                Ok(self.payment(cost, Some(card), time))
            }
        }
    }

    /// Cards that no game can play would give a confident 0%.
    fn check_costs(&self, fits: &[bool], term: &Term) -> Result<(), Mistake> {
        let mut cards = (self.deck.cards.iter().zip(fits)).filter(|(_, fits)| **fits);
        let first = cards.clone().next();
        match first.filter(|_| cards.all(|(card, _)| card.lacks_a_cost(&self.deck.rules))) {
            Some((card, _)) => {
                let name = card.name();
                let cause = format!("{name} has no cost; fetch the card pool, or type its cost");
                Err(Mistake::new(cause, term.span.clone()))
            }
            None => Ok(()),
        }
    }

    /// What each card adds to a sum: nothing if it lacks the number or is not among those described.
    fn amounts(&self, number: &Name, cards: Option<&Selector>) -> Result<Vec<u32>, Mistake> {
        let numbers = self.deck.numbers(number)?;
        let fits = cards.map(|cards| self.deck.matching(cards)).transpose()?;
        let amount = |(card, number): (usize, Option<u32>)| {
            number
                .filter(|_| fits.as_ref().is_none_or(|fits| fits[card]))
                .unwrap_or(0)
        };
        Ok(numbers.into_iter().enumerate().map(amount).collect())
    }

    fn time(&self, term: &Term) -> Result<Option<Time>, Mistake> {
        let Some((time, span)) = &term.time else {
            return Ok(None);
        };
        let fault = match (self.scope, time) {
            (Scope::Keep, _) => "`keep` looks at the opening hand, so it cannot name a time",
            (Scope::Cards, _) => {
                "--cards asks about the top cards, so the question cannot name a time"
            }
            (_, Time::Prizes) if self.deck.rules.prizes == 0 => "this game has no prizes",
            (_, Time::Prizes) if term.is_payment() => "prizes cannot pay a cost",
            _ => return Ok(Some(*time)),
        };
        Err(Mistake::new(fault, span.clone()))
    }

    fn place(&self, term: &Term) -> Result<Place, Mistake> {
        let words = match term.place {
            Place::Seen => return Ok(Place::Seen),
            Place::Hand => "in hand",
            Place::Play => "in play",
            Place::Cast => "cast",
        };
        let asker = match self.scope {
            Scope::Game => return Ok(term.place),
            Scope::Keep => "`keep` looks at the opening hand",
            Scope::Cards => "--cards asks about the top cards",
        };
        let message = format!("{asker}, before anything is played, so it cannot use `{words}`");
        Err(Mistake::new(message, term.span.clone()))
    }

    /// The first card of the name, and the cost that they all have.
    fn cost_of(&self, name: &Name) -> Result<(u16, Cost), Mistake> {
        let named = self.deck.matching(&Selector::Name(name.clone()))?;
        let costs: Vec<(u16, &Cost)> = (0..)
            .zip(&self.deck.cards)
            .filter(|&(index, _)| named[usize::from(index)])
            .filter_map(|(index, card)| Some((index, card.cost.as_ref()?)))
            .collect();
        let fault = match costs[..] {
            [] => "has no cost; give it one, or write the cost, as in pay({1}{U})",
            [(card, first), ..] if costs.iter().all(|&(_, cost)| cost == first) => {
                return Ok((card, first.clone()));
            }
            _ => "stands for cards of different costs; name one card",
        };
        Err(Mistake::new(
            format!("`{}` {fault}", name.text),
            name.span.clone(),
        ))
    }

    fn payment(&mut self, cost: Cost, purpose: Option<u16>, time: Option<Time>) -> Node {
        let (deck, total) = (self.deck, cost.total());
        let by_lands = deck.pays_with_lands();
        let earliest = [Seat::First, Seat::Second].map(|seat| match self.scope {
            Scope::Game if by_lands || total == 0 => total,
            Scope::Game => (1..=MAX_TURNS)
                .find(|&turn| deck.rules.mana_on(turn, seat) >= total)
                .unwrap_or(u32::MAX),
            Scope::Keep | Scope::Cards => 0,
        });
        let lands = |wanted: Option<Faces>| -> Vec<bool> {
            let makes =
                |card: &Card| wanted.is_none_or(|wanted| deck.colours_made(card).meets(wanted));
            deck.cards
                .iter()
                .map(|card| card.is_land() && !card.makes_no_mana() && makes(card))
                .collect()
        };
        let slots = cost
            .symbols
            .iter()
            .map(|&symbol| (lands(Some(symbol)), 1))
            .chain([(lands(None), cost.any)]);
        let lands = if by_lands {
            self.slots(slots.collect(), Place::Seen, time)
        } else {
            Node::Sure(true)
        };
        self.query.payments.push(Payment {
            cost,
            purpose,
            time,
            earliest,
        });
        Node::Pay(self.query.payments.len() - 1, Box::new(lands))
    }

    /// Hall's condition: slots can be filled if each union of them has as many cards as they take.
    fn slots(&mut self, mut slots: Vec<Slot>, place: Place, time: Option<Time>) -> Node {
        slots.retain(|(_, count)| *count > 0);
        let tally = |cards| Tally {
            cards,
            names: false,
            amounts: Vec::new(),
            place,
            time,
        };
        let Some(unions) = overlapping_unions(&slots) else {
            let slots = slots.into_iter().map(|(cards, least)| Threshold {
                tally: self.tally(tally(cards)),
                least,
            });
            let filling = Filling(slots.collect());
            self.query.fillings.push(filling);
            return Node::Fill(self.query.fillings.len() - 1);
        };
        let enough = |union: Vec<bool>| {
            let inside = slots
                .iter()
                .filter(|(cards, _)| cards.iter().zip(&union).all(|(card, union)| card <= union));
            let taken = inside.fold(0u32, |sum, (_, count)| sum.saturating_add(*count));
            self.within(tally(union), Bound::at_least(taken))
        };
        Node::Of(unions.len(), unions.into_iter().map(enough).collect())
    }

    fn within(&mut self, tally: Tally, bound: Bound) -> Node {
        let tally = self.tally(tally);
        let mut inside = self.reach(tally, bound.low);
        if bound.high < u32::MAX {
            inside = Node::Of(
                2,
                vec![
                    inside,
                    Node::Not(Box::new(self.reach(tally, bound.high + 1))),
                ],
            );
        }
        if bound.outside {
            Node::Not(Box::new(inside))
        } else {
            inside
        }
    }

    fn tally(&mut self, tally: Tally) -> usize {
        index_in(&mut self.query.tallies, tally)
    }

    fn reach(&mut self, tally: usize, least: u32) -> Node {
        match least {
            0 => Node::Sure(true),
            _ => Node::Reach(index_in(
                &mut self.query.thresholds,
                Threshold { tally, least },
            )),
        }
    }
}

impl Deck {
    /// Whether `pay` counts lands, and not the mana that the rules hand out.
    pub fn pays_with_lands(&self) -> bool {
        self.rules.pays != Pays::Mana || self.cards.iter().any(Card::is_land)
    }

    /// What a card `makes`, less the mana that is only for cards of which the deck has none.
    fn colours_made(&self, card: &Card) -> Faces {
        let union = |mana: &[Faces]| mana.iter().fold(Faces::NONE, |all, &made| all | made);
        let is_idle = |only: &Selector| {
            let fits = self.fitting(only);
            let mut cards = self.zone(Zone::Leader).chain(self.main());
            !cards.any(|(index, card)| fits[index] && card.count > 0 && !card.is_land())
        };
        let (mut idle, mut usable) = (Faces::NONE, Faces::NONE);
        for action in card.effects.iter().flat_map(Effect::actions) {
            match action {
                Action::Add(mana, Some(only)) if is_idle(only) => idle = idle | union(mana),
                Action::Add(mana, _) => usable = usable | union(mana),
                _ => {}
            }
        }
        Faces(union(&card.makes).0 & (usable.0 | !idle.0))
    }
}

/// The index of `item`, which is added if it is new.
fn index_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items
        .iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            items.push(item);
            items.len() - 1
        })
}

/// The unions of slots that share cards; those of slots that share none add nothing.
fn overlapping_unions(slots: &[Slot]) -> Option<Vec<Vec<bool>>> {
    let mut unions = Vec::new();
    for (cards, _) in slots {
        index_in(&mut unions, cards.clone());
    }
    let (singles, mut done) = (unions.len(), 0);
    while done < unions.len() {
        for single in 0..singles {
            let pairs = || unions[done].iter().zip(&unions[single]);
            if pairs().any(|(one, other)| one & other) {
                let union = pairs().map(|(one, other)| one | other).collect();
                if index_in(&mut unions, union) >= singles + MAX_UNIONS {
                    return None;
                }
            }
        }
        done += 1;
    }
    Some(unions)
}
