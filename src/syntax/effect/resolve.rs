//! Turns the selectors of a line into whatever stands for cards once a deck is known.

use super::combat::Deed;
use super::tree::{Action, Condition, Count, Move, Price, Step, When};
use crate::syntax::selector::Selector;

type Resolver<'r, S> = &'r mut dyn FnMut(&Selector) -> S;

impl When {
    pub fn resolve<S>(&self, cards: Resolver<S>) -> When<S> {
        match self {
            Self::Played => When::Played,
            Self::Either => When::Either,
            Self::Instead => When::Instead,
            Self::Paid => When::Paid,
            Self::Enters => When::Enters,
            Self::EachTurn => When::EachTurn,
            Self::YouPlay(only) => When::YouPlay(cards(only)),
            Self::OtherEnters(only) => When::OtherEnters(cards(only)),
            Self::On(what, whom, only) => When::On(*what, *whom, only.as_ref().map(cards)),
            Self::InPlay => When::InPlay,
        }
    }
}

impl Price {
    pub fn resolve<S>(&self, cards: Resolver<S>) -> Price<S> {
        match self {
            Self::Tap => Price::Tap,
            Self::Mana(cost) => Price::Mana(cost.clone()),
            Self::Life(life) => Price::Life(*life),
            Self::SacrificeThis => Price::SacrificeThis,
            Self::DiscardThis => Price::DiscardThis,
            Self::FromDiscard => Price::FromDiscard,
            Self::OnceATurn => Price::OnceATurn,
            Self::Times(times) => Price::Times(*times),
            Self::If(condition) => Price::If(condition.resolve(cards)),
            Self::Evolve(only) => Price::Evolve(cards(only)),
            Self::OnceByName => Price::OnceByName,
            Self::Exert(only) => Price::Exert(cards(only)),
            Self::Forfeit(mana) => Price::Forfeit(*mana),
            Self::Target => Price::Target,
            Self::Lose(moved) => Price::Lose(moved.resolve(cards)),
        }
    }
}

impl Step {
    pub fn resolve<S>(&self, cards: Resolver<S>) -> Step<S> {
        Step {
            action: self.action.resolve(cards),
            each: self.each.as_ref().map(|count| count.resolve(cards)),
            condition: self.condition.as_ref().map(|test| test.resolve(cards)),
            next_turn: self.next_turn,
        }
    }
}

impl Action {
    fn resolve<S>(&self, cards: Resolver<S>) -> Action<S> {
        match *self {
            Self::Nothing => Action::Nothing,
            Self::Draw(count) => Action::Draw(count),
            Self::DrawUpTo(count) => Action::DrawUpTo(count),
            Self::Move(ref moved) => Action::Move(moved.resolve(cards)),
            Self::Dig {
                depth,
                ref take,
                rest,
            } => {
                let take = take.resolve(cards);
                Action::Dig { depth, take, rest }
            }
            Self::Scry { depth, away } => Action::Scry { depth, away },
            Self::Shuffle => Action::Shuffle,
            Self::Add(ref mana, ref only) => Action::Add(mana.clone(), only.as_ref().map(cards)),
            Self::Ramp(mana) => Action::Ramp(mana),
            Self::Boost(ref only, faces) => Action::Boost(cards(only), faces),
            Self::Create(count, ref token, to) => Action::Create(count, cards(token), to),
            Self::Untap(count, ref only) => Action::Untap(count, only.as_ref().map(cards)),
            Self::UntapIt => Action::UntapIt,
            Self::ExtraLand(count) => Action::ExtraLand(count),
            Self::StopDraws => Action::StopDraws,
            Self::Stop(ref only) => Action::Stop(only.as_ref().map(cards)),
            Self::Tapped(life) => Action::Tapped(life),
            Self::Cheaper(mana, ref only) => Action::Cheaper(mana, only.as_ref().map(cards)),
            Self::Let(ref only, faces) => Action::Let(cards(only), faces),
            Self::DiscardRandom(count) => Action::DiscardRandom(count),
            Self::LoseMana(mana) => Action::LoseMana(mana),
            Self::Affect(ref deed, whom, ref only) => {
                Action::Affect(deed.resolve(cards), whom, only.as_ref().map(cards))
            }
            Self::Armor(amount) => Action::Armor(amount),
            Self::SpellDamage(amount) => Action::SpellDamage(amount),
            Self::Dearer(mana, ref only, sides) => {
                Action::Dearer(mana, only.as_ref().map(cards), sides)
            }
            Self::Opponent(ref action) => Action::Opponent(Box::new(action.resolve(cards))),
        }
    }
}

impl Deed<Selector> {
    fn resolve<S>(&self, cards: Resolver<S>) -> Deed<S> {
        match *self {
            Self::Damage(amount) => Deed::Damage(amount),
            Self::Destroy => Deed::Destroy,
            Self::Heal(amount) => Deed::Heal(amount),
            Self::Change {
                change,
                is_for_the_turn,
            } => Deed::Change {
                change,
                is_for_the_turn,
            },
            Self::Silence => Deed::Silence,
            Self::Bounce => Deed::Bounce,
            Self::Transform(ref token) => Deed::Transform(cards(token)),
            Self::Choose => Deed::Choose,
        }
    }
}

impl Move {
    fn resolve<S>(&self, cards: Resolver<S>) -> Move<S> {
        Move {
            count: self.count,
            only: self.only.as_ref().map(cards),
            from: self.from,
            to: self.to,
        }
    }
}

impl Condition {
    fn resolve<S>(&self, cards: Resolver<S>) -> Condition<S> {
        Condition {
            count: self.count.resolve(cards),
            bound: self.bound,
        }
    }
}

impl Count {
    fn resolve<S>(&self, cards: Resolver<S>) -> Count<S> {
        Count {
            only: self.only.as_ref().map(cards),
            of: self.of,
        }
    }
}
