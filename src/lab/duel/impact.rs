//! What each card does for its deck.

use std::ops::Range;

use super::Match;
use super::run::{Counts, in_batches};
use crate::game::duel::{Event, Game, Referee, Sink};
use crate::stats::{Cancelled, Figure, Progress};
use crate::syntax::effect::Place;

/// Each game is played once more for every card, so there are fewer of them than behind a win rate.
const USUAL_GAMES: u64 = 10_000;
/// With more different cards than this in the two decks, fewer still.
const USUAL_CARDS: u64 = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Impact {
    pub games: u64,
    /// Each deck's win rate in these games, to read the cards against.
    pub win_rates: [Figure; 2],
    /// For decks A and B, their cards; those that the deck would miss most come first.
    pub cards: [Vec<CardImpact>; 2],
}

/// Every figure is a win rate of the card's own deck.
#[derive(Clone, Debug, PartialEq)]
pub struct CardImpact {
    /// Its index in its deck.
    pub card: usize,
    pub name: String,
    pub copies: u32,
    /// Over the games in which a copy reached the hand; `None` if there were none.
    pub when_drawn: Option<Figure>,
    pub when_played: Option<Figure>,
    /// The change when each copy is replaced with another card of the deck: below 0 for a strong card.
    /// `None` if the deck has no other card.
    pub swapped_out: Option<Figure>,
}

/// Results in half wins, so that they stay whole.
#[derive(Clone, Copy, Default)]
struct Score {
    games: u64,
    points: u64,
}

impl Score {
    fn rate(self) -> Option<Figure> {
        (self.games > 0).then(|| Figure::share(self.points as f64 / 2.0, self.games))
    }
}

impl Counts for Score {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.points += other.points;
    }
}

#[derive(Clone, Copy, Default)]
struct CardSums {
    drawn: Score,
    played: Score,
    /// Over the pairs of games, the differences in half wins and their squares.
    change: i64,
    squares: u64,
}

impl Counts for CardSums {
    fn merge(&mut self, other: Self) {
        self.drawn.merge(other.drawn);
        self.played.merge(other.played);
        self.change += other.change;
        self.squares += other.squares;
    }
}

#[derive(Default)]
struct Sums {
    of_a: Score,
    /// One for each [`Subject`].
    cards: Vec<CardSums>,
}

impl Counts for Sums {
    fn merge(&mut self, other: Self) {
        self.of_a.merge(other.of_a);
        self.cards.merge(other.cards);
    }
}

struct Subject<'a> {
    player: usize,
    card: usize,
    name: &'a str,
    copies: u32,
    has_others: bool,
}

fn subjects(duel: &Match) -> Vec<Subject<'_>> {
    let of = |player: usize| {
        let cards = || {
            duel.cards(player)
                .enumerate()
                .filter(|(_, (_, copies))| *copies > 0)
        };
        let has_others = cards().count() > 1;
        cards()
            .map(move |(card, (name, copies))| Subject {
                player,
                card,
                name,
                copies,
                has_others,
            })
            .collect::<Vec<_>>()
    };
    (0..2).flat_map(of).collect()
}

/// For each player and card, whether it was drawn and whether it was played in one game.
pub(super) struct Sightings {
    drawn: [Vec<bool>; 2],
    pub played: [Vec<bool>; 2],
}

impl Sightings {
    pub fn new(duel: &Match) -> Self {
        let none = [0, 1].map(|player| vec![false; duel.cards(player).len()]);
        Self {
            drawn: none.clone(),
            played: none,
        }
    }
}

impl Sink for Sightings {
    #[inline]
    fn note(&mut self, game: &Game, event: Event) {
        match event {
            Event::Dealt { player, .. } => {
                self.drawn[player].fill(false);
                self.played[player].fill(false);
                game.sides[player]
                    .hand
                    .iter()
                    .for_each(|&card| self.drawn[player][usize::from(card)] = true);
            }
            Event::Drew(card)
            | Event::Moved {
                card,
                from: Place::Pile | Place::Top,
                to: Place::Hand,
            } => mark(&mut self.drawn[game.active], card),
            Event::Played { card, .. } => mark(&mut self.played[game.active], card),
            _ => {}
        }
    }
}

/// A token is past the deck's own cards.
#[inline]
fn mark(cards: &mut [bool], card: u16) {
    if let Some(marked) = cards.get_mut(usize::from(card)) {
        *marked = true;
    }
}

fn count(
    duel: &Match,
    subjects: &[Subject],
    seed: u64,
    games: Range<u64>,
    mut progress: &Progress,
) -> Sums {
    let (mut referee, mut seen) = (Referee::new(duel), Sightings::new(duel));
    let mut sums = Sums {
        cards: vec![CardSums::default(); subjects.len()],
        ..Sums::default()
    };
    let mut finishes = Vec::new();
    for index in games.clone() {
        let finish = referee.play(seed, index, &mut (&mut seen, progress));
        finishes.push(finish);
        sums.of_a.merge(Score {
            games: 1,
            points: finish.points(0),
        });
        for (&Subject { player, card, .. }, sums) in subjects.iter().zip(&mut sums.cards) {
            let score = |counts: bool| Score {
                games: counts.into(),
                points: u64::from(counts) * finish.points(player),
            };
            sums.drawn.merge(score(seen.drawn[player][card]));
            sums.played.merge(score(seen.played[player][card]));
        }
    }
    for (&Subject { player, card, .. }, sums) in subjects.iter().zip(&mut sums.cards) {
        if progress.check().is_err() {
            break;
        }
        referee.swap_out(player, card);
        for (index, finish) in games.clone().zip(&finishes) {
            let change = referee.play(seed, index, &mut progress).points(player) as i64
                - finish.points(player) as i64;
            sums.change += change;
            sums.squares += change.pow(2) as u64;
        }
    }
    sums
}

fn summed_up(subjects: &[Subject], sums: &Sums) -> Impact {
    let Score { games, points } = sums.of_a;
    let win_rates =
        [points, 2 * games - points].map(|points| Figure::share(points as f64 / 2.0, games));
    let mut impact = Impact {
        games,
        win_rates,
        ..Impact::default()
    };
    for (subject, sums) in subjects.iter().zip(&sums.cards) {
        let change = Figure::mean(sums.change as f64 / 2.0, sums.squares as f64 / 4.0, games);
        // Pairs that all agree do not prove that no pair would differ.
        let margin = change.margin().max(Figure::share(0.0, games).margin());
        let change = Figure::around(change.value, margin);
        impact.cards[subject.player].push(CardImpact {
            card: subject.card,
            name: subject.name.to_owned(),
            copies: subject.copies,
            when_drawn: sums.drawn.rate(),
            when_played: sums.played.rate(),
            swapped_out: subject.has_others.then_some(change),
        });
    }
    let change = |card: &CardImpact| card.swapped_out.map_or(0.0, |change| change.value);
    impact
        .cards
        .iter_mut()
        .for_each(|cards| cards.sort_by(|one, other| change(one).total_cmp(&change(other))));
    impact
}

/// How many games [`impact`] should play unless told otherwise.
pub fn impact_games(duel: &Match) -> u64 {
    let crowding = (subjects(duel).len() as u64).div_ceil(USUAL_CARDS).max(1);
    (duel.affordable_games(USUAL_GAMES) / crowding).max(2)
}

/// Plays games 0 to `games`, and each of them again without each card of either deck.
pub fn impact(
    duel: &Match,
    seed: u64,
    games: u64,
    progress: &Progress,
    partial: &mut dyn FnMut(&Impact),
) -> Result<Impact, Cancelled> {
    let subjects = &subjects(duel);
    let effort = duel.effort() * (1 + subjects.len() as u64);
    let play = |games| count(duel, subjects, seed, games, progress);
    let sums = in_batches(effort, games, progress, play, |sums| {
        partial(&summed_up(subjects, sums))
    })?;
    Ok(summed_up(subjects, &sums))
}
