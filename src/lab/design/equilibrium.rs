//! What a matrix of win rates implies: the shares that no deck can exploit, and the cycles.

use std::collections::VecDeque;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::stats::{Figure, below, stream};

/// `matrix[a][b]` is how often deck `a` beats deck `b`; it and `matrix[b][a]` add up to 1.
pub type Matrix = [Vec<Figure>];

/// Shares of a field against which no deck wins over half: the Nash equilibrium of choosing a deck.
pub(super) fn equilibrium(matrix: &Matrix) -> Option<Vec<f64>> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let worst = problem.add_var(1.0, (0.0, 1.0));
    let shares: Vec<_> = matrix
        .iter()
        .map(|_| problem.add_var(0.0, (0.0, 1.0)))
        .collect();
    problem.add_constraint(
        shares.iter().map(|&share| (share, 1.0)),
        ComparisonOp::Eq,
        1.0,
    );
    for opponent in 0..matrix.len() {
        let wins = shares
            .iter()
            .zip(matrix)
            .map(|(&share, row)| (share, row[opponent].value));
        problem.add_constraint(wins.chain([(worst, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let clean = |share: f64| if share < 1e-9 { 0.0 } else { share.min(1.0) };
    Some(
        shares
            .iter()
            .map(|&share| clean(solution.var_value(share)))
            .collect(),
    )
}

/// The matrix as another run might have measured it: each win rate moved at random, by its margin.
pub(super) fn resample(matrix: &Matrix, seed: u64, index: u64) -> Vec<Vec<Figure>> {
    const GRAIN: usize = 1 << 20;
    let (mut other, generator) = (matrix.to_vec(), &mut stream(seed, index, u64::MAX));
    for (a, b) in pairs(matrix.len()) {
        // Twelve uniform numbers, less six, are close to a standard normal one.
        let normal = (0..12)
            .map(|_| below(generator, GRAIN) as f64 / GRAIN as f64)
            .sum::<f64>()
            - 6.0;
        let value = (matrix[a][b].value + normal * matrix[a][b].margin() / 1.96).clamp(0.0, 1.0);
        (other[a][b].value, other[b][a].value) = (value, 1.0 - value);
    }
    other
}

/// Each pair of decks once, the earlier deck first.
pub(super) fn pairs(decks: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..decks).flat_map(move |a| (a + 1..decks).map(move |b| (a, b)))
}

/// Decks of which each beats the next, and the last the first, by more than the margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Cycle {
    pub decks: Vec<usize>,
    /// The lowest win rate on the way round.
    pub weakest: f64,
}

impl Cycle {
    /// Each winner with the deck that it beats.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        self.decks
            .iter()
            .copied()
            .zip(self.decks.iter().copied().cycle().skip(1))
    }
}

/// Every cycle of three, and for a deck in none of them its shortest longer one. The clearest come first.
pub(super) fn cycles(matrix: &Matrix) -> Vec<Cycle> {
    let beats = |a: usize, b: usize| matrix[a][b].low > 0.5;
    let mut rounds: Vec<Vec<usize>> = Vec::new();
    for (a, b) in pairs(matrix.len()).filter(|&(a, b)| beats(a, b)) {
        rounds.extend(
            (a + 1..matrix.len())
                .filter(|&c| beats(b, c) && beats(c, a))
                .map(|c| vec![a, b, c]),
        );
    }
    for deck in 0..matrix.len() {
        if !rounds.iter().any(|round| round.contains(&deck)) {
            rounds.extend(shortest_round(deck, matrix.len(), beats));
        }
    }
    let measure = |decks| {
        let cycle = Cycle {
            decks,
            weakest: 1.0,
        };
        Cycle {
            weakest: cycle
                .links()
                .map(|(a, b)| matrix[a][b].value)
                .fold(1.0, f64::min),
            ..cycle
        }
    };
    let mut cycles: Vec<Cycle> = rounds.into_iter().map(measure).collect();
    cycles.sort_by(|one, other| other.weakest.total_cmp(&one.weakest));
    cycles
}

fn shortest_round(
    start: usize,
    decks: usize,
    beats: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let (mut paths, mut is_reached) = (VecDeque::from([vec![start]]), vec![false; decks]);
    while let Some(path) = paths.pop_front() {
        let last = *path.last()?;
        if beats(last, start) {
            return Some(path);
        }
        for next in (0..decks).filter(|&next| beats(last, next)) {
            if !std::mem::replace(&mut is_reached[next], true) {
                paths.push_back([&path[..], &[next]].concat());
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(decks: usize, mut rate: impl FnMut(usize, usize) -> f64) -> Vec<Vec<Figure>> {
        let mut matrix = vec![vec![Figure::exact(0.5); decks]; decks];
        for (a, b) in pairs(decks) {
            matrix[a][b] = Figure::around(rate(a, b), 0.01);
            matrix[b][a] = matrix[a][b].complement();
        }
        matrix
    }

    fn random_matrix(decks: usize, seed: u64) -> Vec<Vec<Figure>> {
        // Coarse rates give ties and certain wins, which are what troubles a simplex.
        let (generator, grain) = (&mut stream(seed, 0, 0), [2, 10, 10_000][seed as usize % 3]);
        matrix(decks, |_, _| {
            below(generator, grain + 1) as f64 / grain as f64
        })
    }

    #[test]
    fn in_a_cycle_of_three_a_share_follows_the_edge_between_the_other_two() {
        let matrix = matrix(3, |a, b| [0.6, 0.2, 0.7][a + b - 1]);
        for (share, edge) in equilibrium(&matrix)
            .unwrap()
            .into_iter()
            .zip([0.2, 0.3, 0.1])
        {
            assert!((share - edge / 0.6).abs() < 1e-9, "{share}");
        }
        assert_eq!(
            cycles(&matrix),
            [Cycle {
                decks: vec![0, 1, 2],
                weakest: 0.6
            }]
        );
    }

    #[test]
    fn no_deck_beats_the_equilibrium() {
        for seed in 0..240 {
            let matrix = random_matrix(1 + seed as usize % 40, seed);
            let shares = equilibrium(&matrix).unwrap();
            assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-6);
            for (row, share) in matrix.iter().zip(&shares) {
                let rate: f64 = row
                    .iter()
                    .zip(&shares)
                    .map(|(rate, share)| rate.value * share)
                    .sum();
                assert!(
                    rate < 0.5 + 1e-6 && (*share < 1e-6 || rate > 0.5 - 1e-6),
                    "seed {seed}: {rate}"
                );
            }
        }
    }

    #[test]
    fn players_who_keep_picking_the_best_answer_arrive_at_the_same_shares() {
        const PLAYERS: u32 = 300_000;
        let matrix = random_matrix(6, 5);
        let (mut picks, mut wins) = ([0; 6], [0.0f64; 6]);
        for _ in 0..PLAYERS {
            let best = (0..6).max_by(|&a, &b| wins[a].total_cmp(&wins[b])).unwrap();
            picks[best] += 1;
            wins.iter_mut()
                .zip(&matrix)
                .for_each(|(wins, row)| *wins += row[best].value);
        }
        let shares = equilibrium(&matrix).unwrap();
        assert!(shares.iter().filter(|&&share| share > 0.0).count() >= 3);
        for (share, picks) in shares.into_iter().zip(picks) {
            assert!(
                (share - f64::from(picks) / f64::from(PLAYERS)).abs() < 0.01,
                "{share} {picks}"
            );
        }
    }

    #[test]
    fn a_cycle_needs_wins_beyond_the_margin_and_may_be_long() {
        assert_eq!(cycles(&matrix(3, |a, b| [0.6, 0.495, 0.7][a + b - 1])), []);
        assert_eq!(cycles(&matrix(5, |_, _| 0.8)), []);
        let ring = matrix(4, |a, b| [0.75, 0.5, 0.25][b - a - 1]);
        assert_eq!(
            cycles(&ring),
            [Cycle {
                decks: vec![0, 1, 2, 3],
                weakest: 0.75
            }]
        );
    }
}
