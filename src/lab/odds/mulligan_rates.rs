//! How often mulligans are taken.

use super::hold::hold_warning;
use super::oracle::{Method, Oracle, Setting};
use crate::deal::Opening;
use crate::deck::Deck;
use crate::stats::{Figure, Progress, at_least_one, stream};
use crate::syntax::Problem;

/// How the opening hand comes about.
#[derive(Clone, Debug, PartialEq)]
pub struct MulliganRates {
    /// The chance of taking at least one by choice.
    pub taken: Figure,
    /// The chance of taking each number of them, from none up.
    pub by_number: Vec<Figure>,
    /// Each size of hand that can be kept, largest first, with its chance.
    pub by_size: Vec<(u32, Figure)>,
    /// The chance that the rules send a hand back, where they can.
    pub forced: Option<f64>,
    /// What is wrong with the keep rule, if anything is.
    pub warning: Option<String>,
}

pub fn mulligan_rates(
    deck: &Deck,
    setting: &Setting,
    progress: &Progress,
) -> Result<MulliganRates, Problem> {
    let method = if setting.method == Method::Played {
        Method::Exact
    } else {
        setting.method
    };
    let oracle = Oracle::new(deck, &Setting { method, ..*setting }, progress)?;
    let (policy, seat) = (&oracle.policy, setting.seat);
    let exact = oracle
        .openers(seat)
        .map(|openers| openers.by_mulligans.clone());
    let weights = match &exact {
        Some(chances) => chances.clone(),
        None => {
            let counts = oracle.count(
                0,
                policy.limit as usize + 1,
                &mut |_| {},
                |games, counts| {
                    let (random, mut opening) = (
                        &mut stream(setting.seed, games.start, 0),
                        Opening::default(),
                    );
                    for _ in games {
                        policy.deal(seat, random, &mut opening);
                        counts[opening.mulligans as usize] += 1;
                    }
                },
            )?;
            counts.into_iter().map(|count| count as f64).collect()
        }
    };
    let all: f64 = weights.iter().sum();
    let figure = |part: &[f64]| match (part.iter().fold(0.0, |sum, weight| sum + weight), &exact) {
        (sum, Some(_)) => Figure::exact(sum / all),
        (sum, None) => Figure::share(sum, all as u64),
    };
    let size = |taken: u32| {
        policy
            .hand(seat)
            .saturating_sub(policy.bottomed_after(taken))
    };
    let numbers: Vec<u32> = (0..=policy.limit).collect();
    let by_size = numbers.chunk_by(|&one, &other| size(one) == size(other));
    let forced = policy.must_hold.as_ref().map(|spares| {
        let cards = deck
            .main()
            .filter(|(index, _)| spares[*index])
            .map(|(_, card)| card.count)
            .sum();
        1.0 - at_least_one(deck.size(), cards, policy.hand(seat))
    });
    Ok(MulliganRates {
        taken: figure(&weights[1..]),
        by_number: weights.chunks(1).map(figure).collect(),
        by_size: by_size
            .map(|run| {
                (
                    size(run[0]),
                    figure(&weights[run[0] as usize..][..run.len()]),
                )
            })
            .collect(),
        forced,
        warning: hold_warning(deck, setting, progress),
    })
}
