//! Two decks and two bots, checked and compiled for play.

use std::borrow::Cow;

use super::bots::Bot;
use crate::deal::Policy;
use crate::deck::{Deck, Kind, Pays, Rules, Seat};
use crate::game::cards::{CardTable, Spec, Step};
use crate::game::compile::state_named;
use crate::game::state::Game;
use crate::syntax::effect::{Action, Effect};
use crate::syntax::selector::{Form, Name, Selector};
use crate::syntax::{Problem, fold};

/// Rules that say how a deck is built, and nothing of how it is played.
const BUILDING_RULES: [&str; 10] = [
    "size_min",
    "size_max",
    "size_also",
    "side_max",
    "extra_max",
    "copies_by_id",
    "size_counts_leader",
    "copies",
    "unlimited",
    "scale_copies",
];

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

    /// The same match with one card swapped out, as by [`Referee::swap_out`](super::Referee::swap_out);
    /// `None` if the deck has no other card.
    pub fn without(&self, player: usize, card: usize) -> Option<Self> {
        let has_others = self.policies[player]
            .copies
            .iter()
            .any(|&other| usize::from(other) != card);
        has_others.then(|| Self {
            swapped_out: Some((player, card)),
            ..self.clone()
        })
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

fn rules_warning(a: &Deck, b: &Deck) -> Option<String> {
    const MOST_LISTED: usize = 4;
    if a.rules == b.rules {
        return None;
    }
    let pairs = a.rules.values().into_iter().zip(b.rules.values());
    let mut differences: Vec<String> = pairs
        .filter(|(ours, theirs)| ours != theirs && !BUILDING_RULES.contains(&ours.0))
        .map(|((rule, ours), (_, theirs))| format!("{rule} {ours}, not {theirs}"))
        .collect();
    if differences.len() > MOST_LISTED {
        let more = format!("{} more", differences.len() - MOST_LISTED);
        differences.splice(MOST_LISTED.., [more]);
    }
    (!differences.is_empty()).then(|| {
        format!(
            "the rules of {} differ; those of {} apply ({})",
            b.name,
            a.name,
            differences.join("; ")
        )
    })
}

fn under_rules_of<'b>(a: &Deck, b: &'b Deck) -> Result<Cow<'b, Deck>, Problem> {
    if a.rules == b.rules {
        Ok(Cow::Borrowed(b))
    } else {
        b.under_rules(&a.rules).map(Cow::Owned)
    }
}

fn unpayable(table: &CardTable, rules: &Rules) -> Vec<String> {
    let ramp_of = |spec: &Spec| -> u64 {
        let amounts = spec.steps().iter().map(|step| {
            if let Action::Ramp(mana) = step.action {
                mana
            } else {
                0
            }
        });
        u64::from(amounts.sum::<u32>() + spec.yields) * u64::from(spec.count)
    };
    let ramp: u64 = table.specs.iter().map(ramp_of).sum();
    let last = |seat| u64::from(rules.mana_on(rules.turn_limit.div_ceil(2), seat));
    let most = (last(Seat::First).max(last(Seat::Second)) + ramp)
        .min(rules.mana_cap.map_or(u64::MAX, u64::from));
    let is_discount =
        |step: &Step| matches!(step.action, Action::Cheaper(_, Some(_)) | Action::Add(..));
    let has_discounts =
        (table.specs.iter()).any(|spec| spec.statics.iter().chain(spec.steps()).any(is_discount));
    let may_be_cheaper =
        |spec: &Spec| has_discounts || !spec.statics.is_empty() || spec.ways.len() > 1;
    let too_dear = table
        .specs
        .iter()
        .filter(|spec| spec.count > 0 && u64::from(spec.cost) > most && !may_be_cheaper(spec));
    too_dear
        .map(|spec| {
            let with_coin = rules.coin && u64::from(spec.cost) == most + 1;
            let verdict = if with_coin {
                "can be paid for only with the Coin"
            } else {
                "can never be paid for"
            };
            format!(
                "{} in {} {verdict}: it costs {} and mana reaches {most}",
                spec.name, table.name, spec.cost
            )
        })
        .collect()
}

/// Conditions that name something in neither deck: a hate card with no prey, or a slip of the keys.
fn idle_conditions(deck: &Deck, decks: [&Deck; 2]) -> Vec<String> {
    let effects = || {
        decks
            .iter()
            .flat_map(|deck| &deck.cards)
            .flat_map(|card| &card.effects)
    };
    let is_of_a_token = |name: &Name| {
        let tokens = effects().flat_map(|effect| &effect.tokens);
        let mut words = tokens.flat_map(|token| {
            token
                .tags
                .iter()
                .map(String::as_str)
                .chain([&token.name, "token"])
        });
        words.any(|word| fold(word) == fold(&name.text))
    };
    let idle = |name: &Name| {
        let is_known = decks.iter().any(|deck| deck.named(name).is_some());
        let is_kind = Kind::parse(&name.text).is_ok() || name.form == Form::Trait;
        if is_known || is_kind || state_named(name).is_some() || is_of_a_token(name) {
            return None;
        }
        let causes = decks.map(|deck| deck.matching(&Selector::Name(name.clone())).err());
        // The longer message has a suggestion.
        let causes = causes.into_iter().flatten().map(|mistake| mistake.message);
        causes.max_by_key(String::len)
    };
    let played = deck.main().filter(|(_, card)| card.count > 0);
    played
        .filter_map(|(_, card)| {
            let described = card.effects.iter().flat_map(Effect::described_minions);
            let cause = described.flat_map(Selector::names).find_map(idle)?;
            Some(format!("{}: in either deck, {cause}", card.name()))
        })
        .collect()
}
