//! A deck after sideboarding.

use std::sync::Arc;

use super::Deck;
use super::card::Zone;
use super::plan::{SidePlan, Sided};
use super::rules::Seat;
use crate::syntax::{Problem, fold, unknown};

impl Deck {
    /// The plan of this name, or the only one that has these letters in its name.
    pub fn find_plan(&self, name: &str) -> Result<&SidePlan, Problem> {
        if self.plans.is_empty() {
            return Err(Problem::new("the deck has no [[plans]]"));
        }
        let key = fold(name);
        let mut alike = self
            .plans
            .iter()
            .filter(|plan| fold(&plan.name).contains(&key));
        let only = alike.next().filter(|_| alike.next().is_none());
        let exact = self.plans.iter().find(|plan| fold(&plan.name) == key);
        let names = self.plans.iter().map(|plan| plan.name.as_str());
        exact
            .or(only)
            .ok_or_else(|| unknown("plan", name, names).into())
    }

    /// The deck with the plan's swaps made. Every card keeps its index, and new entries follow.
    pub fn with_plan(&self, plan: &SidePlan) -> Result<Self, Problem> {
        let listed = self.listed();
        let at_plan = |cause| Problem::new(cause).at(format!("the plan {}", plan.name));
        let leaving = plan.leaving(&listed.cards).map_err(at_plan)?;
        let mut deck = listed.clone();
        for (from, moved) in leaving
            .into_iter()
            .enumerate()
            .filter(|(_, moved)| *moved > 0)
        {
            let mut arriving = listed.cards[from].clone();
            arriving.zone = match arriving.zone {
                Zone::Main => Zone::Side,
                _ => Zone::Main,
            };
            (arriving.entry.zone, arriving.entry.count) = (arriving.zone, Some(0));
            let identity = arriving.entry.identity();
            let known = deck
                .cards
                .iter()
                .position(|card| card.entry.identity() == identity);
            let to = known.unwrap_or(deck.cards.len());
            deck.cards.extend(known.is_none().then_some(arriving));
            deck.set_count(from, deck.cards[from].entry.count() - moved);
            deck.set_count(to, deck.cards[to].entry.count() + moved);
        }
        deck.sided = Some(Sided {
            plan: plan.clone(),
            listed: Arc::new(listed.clone()),
        });
        Ok(deck)
    }

    /// The plan that it is seen under.
    pub fn plan(&self) -> Option<&SidePlan> {
        self.sided.as_ref().map(|sided| &sided.plan)
    }

    /// The seat to ask about: the second if that is wanted, or else that of its plan.
    pub fn seat(&self, wants_second: bool) -> Seat {
        let planned = self.plan().and_then(|plan| plan.seat);
        if wants_second {
            Seat::Second
        } else {
            planned.unwrap_or_default()
        }
    }

    /// The deck as its file lists it, under no plan.
    pub fn listed(&self) -> &Self {
        self.sided.as_ref().map_or(self, |sided| &sided.listed)
    }

    /// Its name, with that of any plan that it is seen under.
    pub fn title(&self) -> String {
        match self.plan() {
            Some(plan) => format!("{}: {}", self.name, plan.name),
            None => self.name.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deck(plans: &str) -> Deck {
        Deck::from_toml(&format!(
            "cards = [{{name='Shock', count=4}}, {{name='Opt', count=2}}, {{name='Opt', zone='side', count=2}},
             {{name='Hot // Cold', zone='side', count=3, tags='key'}}]\nplans = [{plans}]"
        ))
    }

    #[test]
    fn a_plan_moves_copies_both_ways_and_leaves_the_list_alone() {
        let listed =
            deck("{name='vs Control', in=['2x hot', 'Opt'], out='3 Shock'}, {name='vs Aggro'}");
        let sided = listed
            .with_plan(listed.find_plan("control").unwrap())
            .unwrap();
        let cards: Vec<String> = (sided.cards.iter())
            .map(|card| format!("{} {} {}", card.zone.name(), card.count, card.name()))
            .collect();
        assert_eq!(
            cards,
            [
                "main 1 Shock",
                "main 3 Opt",
                "side 1 Opt",
                "side 1 Hot // Cold",
                "side 3 Shock",
                "main 2 Hot // Cold"
            ]
        );
        assert!(sided.cards[5].has_tag("key"));
        assert_eq!(
            sided.with_plan(&listed.plans[1]).unwrap().cards,
            listed.cards
        );
        assert!(listed.find_plan("vs").is_err());
    }

    #[test]
    fn a_plan_that_no_longer_fits_is_a_warning_and_cannot_be_used() {
        for (swap, cause) in [
            (
                "in=['2 Opt', '1 Opt']",
                "the sideboard is 1 copy short of 1 Opt",
            ),
            ("in='Shock'", "the sideboard has no Shock"),
            (
                "out='2 Shok'",
                "the main deck has no Shok; did you mean Shock?",
            ),
        ] {
            let deck = deck(&format!("{{name='P', {swap}}}"));
            assert_eq!(deck.warnings(), [format!("the plan P: {cause}")]);
            assert_eq!(deck.with_plan(&deck.plans[0]).unwrap_err().cause, cause);
        }
    }
}
