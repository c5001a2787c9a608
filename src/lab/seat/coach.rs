//! The chance that each legal move leads to, from only what the player can see.

use super::stage::{Fork, Stage, choices};
use crate::deck::Deck;
use crate::game::kept::Kept;
use crate::game::script::Choice;
use crate::game::view::Moment;
use crate::stats::{Figure, Progress};
use crate::syntax::Problem;

/// The games behind each move's figure: a margin of about 3 points. The first answer comes after few.
const GAMES: u64 = 1_024;
const FIRST_GAMES: u64 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// What the chances are of.
    pub stake: String,
    /// For each option of the game's prompt.
    pub chances: Vec<Figure>,
}

impl Advice {
    /// Whether no option has a higher figure, and some have lower ones.
    pub fn is_best(&self, option: usize) -> bool {
        // To end the game is an option with no figure.
        let known = || self.chances.iter().filter(|chance| !chance.is_too_wide());
        let values = || known().map(|chance| chance.value);
        let own = self.chances[option].value;
        values().all(|other| other <= own) && values().any(|other| other < own)
    }
}

/// Weighs the options of the decision that a game waits at, telling `partial` as the figures settle.
pub fn advise(
    kept: &Kept<impl AsRef<Deck>>,
    progress: &Progress,
    partial: &mut dyn FnMut(&Advice),
) -> Result<Advice, Problem> {
    let stage = Stage::new(kept, progress)?;
    let (watched, stake) = (stage.watch(Moment::NOW), stage.stake()?);
    let (past, turn) = (&choices(&watched), watched.log[watched.shown].turn);
    if turn > stage.settled_on() {
        return Err(Problem::new(format!("`{stake}` is settled")));
    }
    let options = watched.prompt.iter().flat_map(|prompt| &prompt.options);
    // To end the game leads nowhere, and gets a figure of no games.
    let options: Vec<_> = options
        .map(|option| {
            option
                .entry
                .choice
                .filter(|&choice| choice != Choice::Leave)
        })
        .collect();
    progress.expect(GAMES * options.iter().flatten().count() as u64);
    stage.with_trial(progress, |trial| {
        let mut sums = vec![(0.0, 0); options.len()];
        let advice = |sums: &[(f64, u64)]| Advice {
            stake: stake.clone(),
            chances: sums
                .iter()
                .map(|&(hits, games)| Figure::share(hits, games))
                .collect(),
        };
        for game in 1..=GAMES {
            for ((hits, games), option) in sums.iter_mut().zip(&options) {
                if let Some(choice) = *option
                    && let Some(result) = trial(Fork { past, turn }, choice, game)?
                {
                    *hits += result;
                    *games += 1;
                }
            }
            if game >= FIRST_GAMES && game.is_power_of_two() {
                partial(&advice(&sums));
            }
        }
        Ok(advice(&sums))
    })
}
