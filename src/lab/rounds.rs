//! Many played dice games, for the rounds that no exact figure reaches.

use rayon::prelude::*;

use crate::deal::Policy;
use crate::deck::{Deck, Seat};
use crate::game::solitaire::{Run, Solitaire, Tally};
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;
use crate::syntax::question::MAX_TURNS;

pub const USUAL_GAMES: u64 = 10_000;
/// An Ashes pile is gone by then.
pub const USUAL_ROUNDS: u32 = 5;
const FIRST_BATCH: u64 = 200;
const LARGEST_BATCH: u64 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Rounds {
    pub games: u64,
    pub seed: u64,
    /// From round 1 on.
    pub rounds: Vec<Round>,
}

/// Means over the games, and two shares of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub round: u32,
    pub played: Figure,
    pub dead_cards: Figure,
    pub meditated: Figure,
    pub stranded: Figure,
    /// The dice that the upkeep asks for.
    pub upkeep: Figure,
    /// The share of games in which part of the upkeep goes unpaid.
    pub upkeep_short: Figure,
    /// The share of games in which the pile is empty when the round ends.
    pub pile_out: Figure,
}

/// Sums and sums of squares, as integers, so that they add up alike on any number of threads.
type Sums = [(u128, u128); 7];

/// Plays games 0 to `games` of `seed` up to `last_round`, handing `partial` the figures after each batch.
pub fn rounds(
    deck: &Deck,
    last_round: u32,
    seed: u64,
    games: u64,
    progress: &Progress,
    partial: &mut dyn FnMut(&Rounds),
) -> Result<Rounds, Problem> {
    crate::dice::check_game(deck)?;
    let setup = Solitaire::new(deck, Seat::First, Policy::new(deck)?)?;
    let none = || vec![Sums::default(); last_round.clamp(1, MAX_TURNS) as usize];
    let (mut sums, mut done) = (none(), 0);
    progress.expect(games);
    while done < games {
        let end = games.min(done + done.clamp(FIRST_BATCH, LARGEST_BATCH));
        let batch = (done..end)
            .into_par_iter()
            .try_fold(
                || (Run::new(&setup, None), none()),
                |(mut game, mut sums), index| {
                    play(&mut game, seed, index, &mut sums, progress).map(|()| (game, sums))
                },
            )
            .map(|part| part.map(|(_, sums)| sums))
            .try_reduce(none, |all, part| Ok(merged(all, &part)))?;
        (sums, done) = (merged(sums, &batch), end);
        partial(&figures(&sums, seed, done));
    }
    Ok(figures(&sums, seed, done))
}

fn play(
    game: &mut Run,
    seed: u64,
    index: u64,
    sums: &mut [Sums],
    progress: &Progress,
) -> Result<(), Problem> {
    game.deal(seed, index, &mut ());
    for round in sums {
        progress.check()?;
        game.play_turn(false, &mut ());
        let Tally {
            played,
            dead,
            meditated,
            stranded,
            upkeep,
            upkeep_is_short,
        } = game.tally();
        let counts = [
            played,
            dead,
            meditated,
            stranded,
            upkeep,
            upkeep_is_short.into(),
            (game.pile() == 0).into(),
        ];
        for ((sum, squares), count) in round.iter_mut().zip(counts.map(u128::from)) {
            (*sum, *squares) = (*sum + count, *squares + count * count);
        }
    }
    Ok(progress.advance(1)?)
}

fn merged(mut all: Vec<Sums>, part: &[Sums]) -> Vec<Sums> {
    for (ours, theirs) in all.iter_mut().flatten().zip(part.iter().flatten()) {
        *ours = (ours.0 + theirs.0, ours.1 + theirs.1);
    }
    all
}

fn figures(sums: &[Sums], seed: u64, games: u64) -> Rounds {
    let round = |(round, sums): (u32, &Sums)| {
        let [played, dead_cards, meditated, stranded, upkeep, ..] =
            sums.map(|(sum, squares)| Figure::mean(sum as f64, squares as f64, games));
        let [.., upkeep_short, pile_out] =
            sums.map(|(sum, _)| Figure::share(sum.min(games.into()) as f64, games));
        Round {
            round,
            played,
            dead_cards,
            meditated,
            stranded,
            upkeep,
            upkeep_short,
            pile_out,
        }
    };
    Rounds {
        games,
        seed,
        rounds: (1..).zip(sums).map(round).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No drawn card is a book, so round 2 of a game is just what the exact figures describe.
    const DECK: &str = "game = 'ashes'\ndice = { charm = 4, time = 3, divine = 3 }\ncards = [
        { name = 'Leader', zone = 'leader', repeat = 'time' },
        { name = 'Book', first = true, cost = 'basic', repeat = 'charm:power' },
        { name = 'A', first = true }, { name = 'B', first = true }, { name = 'C', first = true },
        { name = 'D', first = true, count = 4, cost = 'charm + time' },
        { name = 'E', count = 6, cost = 'charm/divine:power + basic' },
        { name = 'F', count = 8, cost = '2 time' }, { name = 'G', count = 8, cost = 'divine' }]";

    fn played(games: u64) -> Rounds {
        rounds(
            &Deck::from_toml(DECK),
            7,
            1,
            games,
            &Progress::default(),
            &mut |_| {},
        )
        .unwrap()
    }

    #[test]
    fn played_rounds_agree_with_the_exact_figures() {
        let exact = crate::dice::exact(&Deck::from_toml(DECK), &Progress::default()).unwrap();
        let rounds = played(6_000).rounds;
        let pairs = [
            (
                rounds[0].meditated,
                exact.round_one.unwrap().meditate.unwrap(),
            ),
            (rounds[1].dead_cards, exact.round_two.dead_cards),
            (rounds[1].stranded, exact.stranded.unwrap()),
        ];
        for (played, exact) in pairs {
            assert!(
                exact.value > 0.3 && (played.value - exact.value).abs() < 2.0 * played.margin(),
                "{played:?} {exact:?}"
            );
        }
        assert_eq!(
            (rounds[1].pile_out.value, rounds[0].played.value),
            (0.0, 5.0)
        );
        assert!(rounds[6].pile_out.value > 0.9);
    }

    #[test]
    fn any_number_of_threads_gives_the_same() {
        let on = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| played(500))
        };
        assert_eq!(on(1), on(3));
    }

    #[test]
    fn cancelling_stops_after_the_batch_in_hand() {
        let (progress, mut batches) = (Progress::default(), Vec::new());
        let outcome = rounds(
            &Deck::from_toml(DECK),
            3,
            1,
            u64::MAX,
            &progress,
            &mut |so_far| {
                batches.push(so_far.games);
                progress.cancel();
            },
        );
        assert!(outcome.is_err() && batches == [FIRST_BATCH]);
    }
}
