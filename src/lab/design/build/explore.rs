//! The metagame of a card set: the best reply joins the field until none gains.

use super::best::{
    Brief, Built, MOST_STARTS, confirm, lists_a_step, search, search_games, usual_starts,
};
use super::climb::Arena;
use super::collection::{Collection, copies_in};
use super::nerf::{Nerf, nerfs};
use super::strength::{GAMES_A_PAIR, strengths};
use crate::deck::{Card, Deck};
use crate::lab::design::field::{Field, MatchUp};
use crate::lab::design::meta::{Meta, meta};
use crate::lab::design::series::{Plan, play_all};
use crate::lab::duel::BAND;
use crate::stats::{Figure, Progress, median, stream};
use crate::syntax::{Problem, listed};

pub const USUAL_REPLIES: u8 = 10;
pub const MOST_REPLIES: u8 = 50;
/// Behind each of the many matches, unless told otherwise.
pub const EXPLORING_GAMES: u64 = 4_000;
const MOST_NERFED: usize = 3;
/// A reply that wins no more than this gains nothing that a player would notice.
const SETTLED: f64 = 0.52;
/// Each of many searches gets this part of the effort of one.
const EFFORT_A_REPLY: f64 = 0.4;
/// The pairs of random decks behind the strengths, for each list of a search's step.
const PAIRS_A_LIST: u64 = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Exploration {
    /// The legal decks that were given, and then each reply.
    pub field: Field,
    pub meta: Meta,
    /// The best deck found against the shares of `meta`; `None` while it is being looked for.
    pub reply: Option<Built>,
    /// The strongest first.
    pub cards: Vec<CardRole>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CardRole {
    pub card: Card,
    /// The win rate that a copy adds to a random deck, in place of another card at random.
    pub strength: Option<Figure>,
    /// The best and the worst place in the ranking that the margins allow it.
    pub ranks: Option<[usize; 2]>,
    /// The share of the metagame that plays it, and its mean number of copies over all of that.
    pub played: f64,
    pub copies: f64,
    /// Only for a card that is far stronger than the rest.
    pub nerfs: Vec<Nerf>,
    /// Its place in the collection.
    index: usize,
}

impl CardRole {
    pub fn cost(&self) -> Option<u32> {
        self.card.cost.as_ref().map(|cost| cost.total())
    }
}

impl Exploration {
    /// The decks that have a share, the largest first.
    pub fn played(&self) -> Vec<(&Deck, f64)> {
        let shares = self.meta.standings.iter().map(|deck| deck.share);
        let mut played: Vec<(&Deck, f64)> = self.field.decks.iter().zip(shares).collect();
        played.retain(|(_, share)| *share > 0.0);
        played.sort_by(|one, other| other.1.total_cmp(&one.1));
        played
    }

    /// Whether no reply gains, so that more of them would change little.
    pub fn is_settled(&self) -> bool {
        let wins = self.reply.as_ref().map(|reply| reply.by_seat[0]);
        wins.is_some_and(|wins| {
            wins.value <= SETTLED || (wins.low <= 0.5 && wins.high < *BAND.end())
        })
    }

    /// The cards that are surely far stronger than the set's usual spread allows.
    pub fn outliers(&self) -> impl Iterator<Item = &CardRole> {
        const USUAL_DISTANCES: f64 = 4.0;
        const LEAST: f64 = 0.03;
        let strengths = || {
            self.cards
                .iter()
                .filter_map(|role| Some(role.strength?.value))
        };
        let middle = median(strengths());
        let distance = median(strengths().map(|strength| (strength - middle).abs()));
        let bar = middle + LEAST.max(USUAL_DISTANCES * distance);
        let cards = self.cards.iter();
        cards.take_while(move |role| role.strength.is_some_and(|strength| strength.low > bar))
    }

    /// Adds a deck, plays it against the others, and finds the new equilibrium.
    fn admit(&mut self, deck: Deck, progress: &Progress) -> Result<(), Problem> {
        let (plan, new) = (self.meta.plan, self.field.decks.len());
        self.field.decks.push(deck);
        let pairs: Vec<[usize; 2]> = (0..new).map(|old| [old, new]).collect();
        let duel = |pair: usize| self.field.duel(pairs[pair], plan.bots);
        let rates = play_all(pairs.len(), duel, &plan, progress, |_| {})?;
        let mut matches = [&self.meta.matches[..], &MatchUp::all(&pairs, &rates)].concat();
        matches.sort_by_key(|played| played.decks);
        self.meta = Meta::settled(plan, new + 1, matches, progress)?;
        self.reply = None;
        self.count_roles();
        Ok(())
    }

    fn count_roles(&mut self) {
        for role in &mut self.cards {
            (role.played, role.copies) = (0.0, 0.0);
            for (deck, standing) in self.field.decks.iter().zip(&self.meta.standings) {
                let copies = copies_in(deck, &role.card);
                role.played += standing.share * f64::from(copies.min(1));
                role.copies += standing.share * f64::from(copies);
            }
            // Shares that add up to all but a rounding error are all.
            role.played = (role.played * 1e9).round() / 1e9;
        }
    }
}

/// Adds up to `replies` decks, telling `partial` of the metagame as it grows.
pub fn explore(
    given: &Field,
    brief: &Brief,
    replies: u8,
    plan: &Plan,
    progress: &Progress,
    partial: &mut dyn FnMut(&Exploration),
) -> Result<Exploration, Problem> {
    let collection = &Collection::of(&given.decks, None, &brief.locks)?;
    let effort = brief.effort * EFFORT_A_REPLY;
    let lists = lists_a_step(collection, &given.decks[0], effort, plan)?;
    let pairs = lists * PAIRS_A_LIST;
    progress
        .expect(pairs * GAMES_A_PAIR + (u64::from(replies) + 1) * search_games(lists, MOST_STARTS));

    let field = legal_field(given, collection, plan)?;
    let mut so_far = Exploration {
        meta: meta(&field, plan, progress, &mut |_| {})?,
        cards: ranked_cards(collection, strengths(collection, pairs, plan, progress)?),
        field,
        reply: None,
    };
    so_far.count_roles();
    let outliers = so_far.outliers().count();
    let best_of_the_rest = so_far.cards.get(outliers).and_then(|role| role.strength);
    for place in 0..outliers.min(MOST_NERFED) {
        partial(&so_far);
        let (role, bar) = (
            &mut so_far.cards[place],
            best_of_the_rest.unwrap_or_default().value,
        );
        role.nerfs = nerfs(collection, role.index, bar, pairs / 4, plan, progress)?;
    }
    for number in 1.. {
        partial(&so_far);
        let reply = reply_to(&so_far.field, &so_far.meta, collection, lists, progress)?;
        let mut deck = reply.deck.clone();
        so_far.reply = Some(reply);
        if so_far.is_settled() || number > replies {
            break;
        }
        deck.name = format!("Reply {number}");
        so_far.admit(deck, progress)?;
    }
    Ok(so_far)
}

/// The decks that the search itself could have built, or else one of random cards.
fn legal_field(given: &Field, collection: &Collection, plan: &Plan) -> Result<Field, Problem> {
    let is_legal = |deck: &Deck| collection.allows(&collection.list_of(deck));
    let (mut legal, illegal): (Vec<Deck>, Vec<Deck>) =
        given.decks.iter().cloned().partition(is_legal);
    let mut warnings = collection.warnings.clone();
    // A lone list that is no deck is the card set itself.
    if given.decks.len() > 1 && !illegal.is_empty() {
        let names = listed(illegal.iter().map(|deck| &deck.name));
        warnings.push(format!(
            "left out of the field for its size, its copies or a lock: {names}"
        ));
    }
    if legal.is_empty() {
        let even = vec![0.0; collection.cards.len()];
        let (list, _) = collection.random_list(&even, &mut stream(plan.trial_seed(), 0, 0));
        legal.push(collection.deck(&list, "Random cards"));
    }
    let mut field = Field::of_any(legal)?;
    field.warnings.splice(..0, warnings);
    Ok(field)
}

fn ranked_cards(collection: &Collection, strengths: Vec<Option<Figure>>) -> Vec<CardRole> {
    let mut cards = Vec::new();
    for (index, strength) in strengths.into_iter().enumerate() {
        if *collection.bounds[index].end() > 0 {
            cards.push(CardRole {
                card: collection.cards[index].clone(),
                strength,
                ranks: None,
                played: 0.0,
                copies: 0.0,
                nerfs: Vec::new(),
                index,
            });
        }
    }
    let strength = |role: &CardRole| role.strength.map_or(f64::MIN, |strength| strength.value);
    cards.sort_by(|one, other| strength(other).total_cmp(&strength(one)));
    let all: Vec<Figure> = cards.iter().filter_map(|role| role.strength).collect();
    for role in &mut cards {
        role.ranks = role.strength.map(|own| {
            let stronger = all.iter().filter(|other| other.low > own.high);
            let weaker = all.iter().filter(|other| other.high < own.low);
            [1 + stronger.count(), all.len() - weaker.count()]
        });
    }
    cards
}

fn reply_to(
    field: &Field,
    meta: &Meta,
    collection: &Collection,
    lists: u64,
    progress: &Progress,
) -> Result<Built, Problem> {
    let shares: Vec<f64> = meta.standings.iter().map(|deck| deck.share).collect();
    let arena = Arena {
        collection,
        opponents: &field.decks,
        shares: &shares,
        plan: meta.plan,
        lists,
        progress,
    };
    let list = search(&arena, &usual_starts(&arena), &mut |_| Ok(()))?;
    confirm(&arena, &list, meta.plan.games)
}

/// The first step of [`explore`]: the best deck of the field's cards against its equilibrium.
pub fn best_reply(field: &Field, plan: &Plan, progress: &Progress) -> Result<Built, Problem> {
    let collection = &Collection::of(&field.decks, None, &[])?;
    let lists = lists_a_step(collection, &field.decks[0], EFFORT_A_REPLY, plan)?;
    progress.expect(search_games(
        lists,
        (field.decks.len() + 1).min(MOST_STARTS),
    ));
    let meta = meta(field, plan, progress, &mut |_| {})?;
    reply_to(field, &meta, collection, lists, progress)
}
