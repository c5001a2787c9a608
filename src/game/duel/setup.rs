//! Two decks and two bots, checked and compiled for play.

use std::borrow::Cow;

use super::bots::Bot;
use super::warnings::{idle_conditions, rules_warning, unpayable};
use crate::deal::Policy;
use crate::deck::{Deck, Pays, Rules};
use crate::game::cards::CardTable;
use crate::game::state::Game;
use crate::syntax::Problem;

/// A match between deck A (player 0) and deck B (player 1), under A's rules.
#[derive(Clone, Debug)]
pub struct Match {
    pub rules: Rules,
    pub bots: [Bot; 2],
    /// What undermines the match; the decks' own warnings are not repeated here.
    pub warnings: Vec<String>,
    /// The copies in both decks that are not played as printed.
    pub unplayed: u32,
    pub(super) tables: [CardTable; 2],
    pub(super) policies: [Policy; 2],
    /// A player and a card of theirs, for [`Referee::swap_out`](super::Referee::swap_out).
    pub(super) swapped_out: Option<(usize, usize)>,
}

impl Match {
    #[cfg(test)]
    pub fn new(a: &Deck, b: &Deck, bots: [Bot; 2]) -> Result<Self, Problem> {
        Self::following([a, b], bots, Policy::new)
    }

    /// `policy` gives each deck's mulligans.
    pub fn following(
        [a, b]: [&Deck; 2],
        bots: [Bot; 2],
        policy: impl Fn(&Deck) -> Result<Policy, Problem>,
    ) -> Result<Self, Problem> {
        check_game(a)?;
        check_game(b)?;
        let mut warnings = Vec::from_iter(rules_warning(a, b));
        let b = under_rules_of(a, b)?;
        let decks = [a, &*b];
        let policy = |deck: &Deck| policy(deck).map_err(|problem| problem.at(&deck.name));
        let mut tables = CardTable::pair(decks)?;
        warnings.extend(tables.iter().flat_map(|table| unpayable(table, &a.rules)));
        warnings.extend(decks.iter().flat_map(|deck| idle_conditions(deck, decks)));
        warnings.extend(decks.iter().filter_map(|deck| deck.unplayed_warning()));
        let mut said = rustc_hash::FxHashSet::default();
        warnings.retain(|warning| said.insert(warning.clone()));
        if tables[0].name == tables[1].name {
            tables[0].name += " A";
            tables[1].name += " B";
        }
        Ok(Self {
            rules: a.rules.clone(),
            bots,
            warnings,
            unplayed: a.not_as_printed() + b.not_as_printed(),
            tables,
            policies: [policy(a)?, policy(&b)?],
            swapped_out: None,
        })
    }

    pub(super) fn blank_game(&self) -> Game<'_> {
        Game::duel(&self.rules, self.tables.each_ref())
    }

    /// The players' names: those of their decks, with a letter added if they are the same.
    pub fn names(&self) -> [&str; 2] {
        self.tables.each_ref().map(|table| table.name.as_str())
    }

    /// The name and copies of each of a player's cards, by its index in the deck.
    pub fn cards(&self, player: usize) -> impl ExactSizeIterator<Item = (&str, u32)> {
        self.tables[player].specs[..self.tables[player].listed]
            .iter()
            .map(|spec| (spec.name.as_str(), spec.count))
    }

    #[must_use]
    pub fn with_bots(&self, bots: [Bot; 2]) -> Self {
        Self {
            bots,
            ..self.clone()
        }
    }

    /// The same match with one card swapped out, as by [`Referee::swap_out`](super::Referee::swap_out).
    #[must_use]
    pub fn without(self, player: usize, card: usize) -> Self {
        Self {
            swapped_out: Some((player, card)),
            ..self
        }
    }

    /// A rough cost of one game, where 1 is a game between ordinary decks and fixed bots.
    pub fn effort(&self) -> u64 {
        const ORDINARY_DECK: usize = 60;
        let size = self
            .policies
            .iter()
            .map(|policy| policy.copies.len())
            .max()
            .unwrap_or(0);
        let thought: u64 = self.bots.iter().map(|bot| bot.effort()).sum();
        (size.div_ceil(ORDINARY_DECK).max(1) as u64).pow(2) + thought
    }

    /// How many games to play where `usual` would do for fixed bots and ordinary decks.
    pub fn affordable_games(&self, usual: u64) -> u64 {
        const FEWEST: u64 = 100;
        // Worth a longer wait than the usual run: too few games say nothing.
        const PATIENCE: u64 = 10;
        (usual.saturating_mul(PATIENCE) / self.effort())
            .next_multiple_of(100)
            .max(FEWEST)
            .min(usual)
    }
}

fn check_game(deck: &Deck) -> Result<(), Problem> {
    let cause = match deck.rules.pays {
        _ if !deck.rules.combat => format!(
            "its game, {}, has no combat; a duel needs one that has, such as `vanilla` or `hearthstone`",
            deck.game.id
        ),
        Pays::Nothing | Pays::Mana => return Ok(()),
        pays => format!(
            "a duel cannot be paid for with {}; set `pays` to `mana` or `nothing`",
            pays.name()
        ),
    };
    Err(Problem::new(cause).at(&deck.name))
}

fn under_rules_of<'b>(a: &Deck, b: &'b Deck) -> Result<Cow<'b, Deck>, Problem> {
    if a.rules == b.rules {
        Ok(Cow::Borrowed(b))
    } else {
        b.under_rules(&a.rules).map(Cow::Owned)
    }
}
