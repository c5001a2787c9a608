//! Pre-sideboarding: how many copies of a hate card a deck wants against a field.

use super::Field;
use super::change::{swap, swap_out};
use super::series::{Plan, play_all};
use crate::deck::{Deck, Zone};
use crate::lab::duel::{self, Match, WinRate, impact};
use crate::stats::{Figure, Progress};
use crate::syntax::{Problem, plural};

const MAX_COPIES: u32 = 20;

/// The question. What is left out has a default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hate {
    /// The deck of the field that takes the card in.
    pub deck: usize,
    /// A card that it lists, in any zone and with any count.
    pub card: String,
    /// The most copies to try; by default the card's limit, or 4.
    pub copies: Option<u32>,
    /// A weight for each deck of the field, the mirror included; by default equal.
    pub shares: Vec<f64>,
    /// The deck that the card is aimed at; by default the one against which it gains most.
    pub target: Option<usize>,
    /// The cards that make room, one for each copy and the last repeating; by default the least useful.
    pub replace: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sideboarding {
    pub plan: Plan,
    pub deck: usize,
    pub card: String,
    /// They add up to 1.
    pub shares: Vec<f64>,
    pub target: usize,
    /// With 0 copies, with 1, and so on.
    pub lists: Vec<HateList>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HateList {
    /// The deck with this many copies. Its matches are against the decks of the field, as they were given.
    pub deck: Deck,
    /// The card that made room for the last copy.
    pub replaces: Option<String>,
    /// Against each deck of the field.
    pub rates: Vec<WinRate>,
    /// Against the whole field: in all games, going first and going second.
    pub overall: Figure,
    pub first: Figure,
    pub second: Figure,
    /// When the last copy is worth its place.
    pub pays: Option<Pays>,
}

/// The shares of the target at which a copy gains more than it costs. The other decks keep their proportions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pays {
    Always,
    Never,
    Above(Figure),
    Below(Figure),
    /// Neither what it gains nor what it costs is beyond the margin.
    Unclear,
}

impl Pays {
    /// From what the copy gains against the target and against the rest of the field.
    pub(super) fn from_gains(target: Figure, rest: Figure) -> Self {
        let gap = target.value - rest.value;
        let spread = (target.value * rest.margin()).hypot(rest.value * target.margin());
        let even = Figure::around(-rest.value / gap, spread / (gap * gap));
        match (target.value > 0.0, rest.value > 0.0) {
            _ if [target, rest]
                .iter()
                .all(|gain| gain.value.abs() <= gain.margin()) =>
            {
                Self::Unclear
            }
            (true, true) => Self::Always,
            (false, false) => Self::Never,
            (true, false) => Self::Above(even),
            (false, true) => Self::Below(even),
        }
    }
}

impl Sideboarding {
    /// The number of copies that wins most against the field.
    pub fn best(&self) -> usize {
        let wins = |&copies: &usize| self.lists[copies].overall.value;
        (0..self.lists.len())
            .rev()
            .max_by(|one, other| wins(one).total_cmp(&wins(other)))
            .unwrap_or(0)
    }

    /// The match behind a figure, for replay.
    pub fn duel(&self, field: &Field, copies: usize, opponent: usize) -> Result<Match, Problem> {
        duel::pair(
            &self.lists[copies].deck,
            &field.decks[opponent],
            self.plan.bots,
        )
    }

    /// The same with `rates`, which holds a row of the field's decks for each list.
    fn measured(&self, rates: &[WinRate], target: Option<usize>) -> Self {
        let (mut result, decks) = (self.clone(), self.shares.len());
        let rows: Vec<&[WinRate]> = rates.chunks(decks).collect();
        let gain =
            |deck: usize| rows[rows.len() - 1][deck].overall.value - rows[0][deck].overall.value;
        let most_hurt = (0..decks).max_by(|&one, &other| gain(one).total_cmp(&gain(other)));
        result.target = target.or(most_hurt).unwrap_or(0);
        let only_target: Vec<f64> = (0..decks)
            .map(|deck| f64::from(deck == result.target))
            .collect();
        let others = || only_target.iter().map(|is_target| 1.0 - is_target);
        let rest = normalised(
            others()
                .zip(&self.shares)
                .map(|(other, share)| other * share)
                .collect(),
        );
        let rest = rest
            .or_else(|| normalised(others().collect()))
            .unwrap_or_default();
        let against = |copies: usize, shares: &[f64], part: fn(&WinRate) -> Figure| {
            Figure::blend(shares.iter().copied().zip(rows[copies].iter().map(part)))
        };
        for (copies, list) in result.lists.iter_mut().enumerate() {
            list.rates = rows[copies].to_vec();
            list.overall = against(copies, &self.shares, |rate| rate.overall);
            list.first = against(copies, &self.shares, |rate| rate.first);
            list.second = against(copies, &self.shares, |rate| rate.second);
            list.pays = copies.checked_sub(1).map(|fewer| {
                let [target, rest] = [&only_target, &rest].map(|shares| {
                    let [with, without] =
                        [copies, fewer].map(|n| against(n, shares, |rate| rate.overall));
                    Figure::blend([(1.0, with), (-1.0, without)])
                });
                Pays::from_gains(target, rest)
            });
        }
        result
    }
}

/// Plays the deck against the field with 0 to n copies of the hate card, at its present size.
pub fn sideboard(
    field: &Field,
    hate: &Hate,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Sideboarding),
) -> Result<Sideboarding, Problem> {
    let decks = field.decks.len();
    if hate.deck.max(hate.target.unwrap_or(0)) >= decks {
        return Err(format!("the field has only {}", plural(decks, "deck")).into());
    }
    let shares = shares(&hate.shares, decks)?;
    let mut deck = field.decks[hate.deck].clone();
    let card = deck
        .find_card(&hate.card)
        .map_err(|cause| Problem::new(cause).at(&deck.name))?;
    if deck.cards[card].zone != Zone::Main {
        (deck.cards[card].zone, deck.cards[card].entry.zone) = (Zone::Main, Zone::Main);
        deck.set_count(card, 0);
    }
    let limit = deck.copy_limit(&deck.cards[card]);
    let copies = hate
        .copies
        .unwrap_or(limit.unwrap_or(4).clamp(1, MAX_COPIES));
    if !(1..=MAX_COPIES).contains(&copies) {
        return Err(format!("try from 1 to {MAX_COPIES} copies, not {copies}").into());
    }
    // The copies that the deck has now are first swapped out, and then take their places back.
    let mut cuts = swap_out(&mut deck.clone(), card);
    cuts.extend(match hate.replace.as_slice() {
        [] => least_useful(&deck, card, field, &shares, plan, progress)?,
        names => named_cuts(&deck, card, names)?,
    });
    swap_out(&mut deck, card);
    if cuts.len() < copies as usize {
        let room = plural(cuts.len(), "copy");
        return Err(
            format!("there is room for {room}, not {copies}: name more cards to replace").into(),
        );
    }
    let name = deck.cards[card].name().to_owned();
    let too_many = limit.filter(|&limit| copies > limit);
    let warnings = Vec::from_iter(
        too_many.map(|limit| format!("the limit for {name} is {}", plural(limit, "copy"))),
    );
    let lists = lists(deck, card, &cuts[..copies as usize]);
    let blank = Sideboarding {
        plan: *plan,
        deck: hate.deck,
        card: name,
        shares,
        target: 0,
        lists,
        warnings,
    };
    let build = |index: usize| blank.duel(field, index / decks, index % decks);
    let show = |rates: &[WinRate]| partial(&blank.measured(rates, hate.target));
    play_all(blank.lists.len() * decks, build, plan, progress, show)
        .map(|rates| blank.measured(&rates, hate.target))
}

fn lists(mut deck: Deck, card: usize, cuts: &[usize]) -> Vec<HateList> {
    let list = |cut: Option<usize>| {
        cut.into_iter().for_each(|cut| swap(&mut deck, cut, card));
        let (replaces, blank) = (
            cut.map(|cut| deck.cards[cut].name().to_owned()),
            Figure::default(),
        );
        HateList {
            deck: deck.clone(),
            replaces,
            rates: Vec::new(),
            overall: blank,
            first: blank,
            second: blank,
            pays: None,
        }
    };
    std::iter::once(None)
        .chain(cuts.iter().copied().map(Some))
        .map(list)
        .collect()
}

fn shares(weights: &[f64], decks: usize) -> Result<Vec<f64>, Problem> {
    if !weights.is_empty() && weights.len() != decks {
        return Err(format!(
            "{} for {decks} decks; give one for each",
            plural(weights.len(), "share")
        )
        .into());
    }
    let weights = if weights.is_empty() {
        vec![1.0; decks]
    } else {
        weights.to_vec()
    };
    let are_sound = weights.iter().all(|weight| (0.0..=1e9).contains(weight));
    let shares = normalised(weights).filter(|_| are_sound);
    shares.ok_or_else(|| {
        Problem::new("shares are numbers from 0 to 1000000000, and one must be above 0")
    })
}

fn normalised(weights: Vec<f64>) -> Option<Vec<f64>> {
    let total: f64 = weights.iter().sum();
    (total > 0.0).then(|| weights.into_iter().map(|weight| weight / total).collect())
}

/// One entry for each copy that may go, in order.
fn named_cuts(deck: &Deck, hate: usize, names: &[String]) -> Result<Vec<usize>, Problem> {
    let mut cuts = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let card = deck
            .find_card(name)
            .map_err(|cause| Problem::new(cause).at(&deck.name))?;
        let taken = cuts.iter().filter(|&&cut| cut == card).count();
        let left = deck.cards[card].entry.count() as usize - taken;
        if card == hate || deck.cards[card].zone != Zone::Main || left == 0 {
            return Err(format!(
                "{} has no copy of {} to give up",
                deck.name,
                deck.cards[card].name()
            )
            .into());
        }
        cuts.extend(std::iter::repeat_n(
            card,
            if place + 1 == names.len() { left } else { 1 },
        ));
    }
    Ok(cuts)
}

/// One entry for each copy of the other cards, those that the deck misses least first.
fn least_useful(
    deck: &Deck,
    hate: usize,
    field: &Field,
    shares: &[f64],
    plan: &Plan,
    progress: &Progress,
) -> Result<Vec<usize>, Problem> {
    const GAMES: u64 = 4_000;
    let mut worths = vec![0.0; deck.cards.len()];
    for (opponent, &share) in field
        .decks
        .iter()
        .zip(shares)
        .filter(|(_, share)| **share > 0.0)
    {
        let duel = duel::pair(deck, opponent, plan.bots)?;
        let games = ((GAMES as f64 * share) as u64 / duel.effort())
            .min(plan.games)
            .max(1)
            .next_multiple_of(2);
        let impact = impact(&duel, plan.trial_seed(), games, progress, &mut |_| {})?;
        for card in &impact.cards[0] {
            let change = card.swapped_out.map_or(0.0, |change| change.value);
            worths[card.card] -= share * change / f64::from(card.copies.max(1));
        }
    }
    let mut cards: Vec<_> = deck.main().filter(|&(index, _)| index != hate).collect();
    cards.sort_by(|one, other| worths[one.0].total_cmp(&worths[other.0]));
    Ok(cards
        .into_iter()
        .flat_map(|(index, card)| std::iter::repeat_n(index, card.entry.count() as usize))
        .collect())
}
