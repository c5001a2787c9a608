//! The policy that a deck follows, which has to be solved where it asks for the best.

use super::goals::Goals;
use super::groups::{Group, groups};
use super::oracle::{Method, Oracle, Setting};
use crate::deal::Policy;
use crate::deck::{Deck, SavedQuestion, Seat};
use crate::odds::{Endings, Solution, TooMuch, Traits};
use crate::stats::Progress;
use crate::syntax::Problem;

/// The best policy for some questions, in one seat.
#[derive(Clone, Debug)]
pub struct Solved {
    pub goals: Goals,
    pub groups: Vec<Group>,
    pub solution: Solution,
    /// It follows the solution's chart.
    pub policy: Policy,
    /// What it was solved under. Unless the method is exact, the solution's worths are rough and a
    /// little too hopeful: report figures from other games.
    pub setting: Setting,
    steps: u64,
}

impl Solved {
    pub fn new(
        deck: &Deck,
        questions: &[SavedQuestion],
        setting: &Setting,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        setting.validate()?;
        if deck.size() == 0 {
            return Err(Problem::new("the deck is empty: add some cards"));
        }
        let goals = Goals::new(deck, questions, setting.seat)?;
        let groups = groups(deck, &goals.queries);
        let mut oracle = Oracle::under(deck, Policy::free_to_mulligan(deck), setting, progress);
        oracle.setting.method = goals.method(setting.method);
        let counted = (oracle.setting.method == Method::Exact).then(|| oracle.count_best(&goals));
        let solution = match counted {
            Some(Ok(solution)) => solution,
            Some(Err(TooMuch)) => {
                oracle.setting.method = Method::Sampled;
                oracle.learn(&goals, &groups)?
            }
            None => oracle.learn(&goals, &groups)?,
        };
        Ok(Self {
            policy: oracle
                .policy
                .following(setting.seat, solution.chart.clone()),
            setting: oracle.setting,
            steps: oracle.steps.get(),
            goals,
            groups,
            solution,
        })
    }

    pub fn is_exact(&self) -> bool {
        self.setting.method == Method::Exact
    }
}

impl<'a> Oracle<'a> {
    /// Asks under the deck's own policy.
    pub fn new(deck: &'a Deck, setting: &Setting, progress: &'a Progress) -> Result<Self, Problem> {
        setting.validate()?;
        let under = |policy| Self::under(deck, policy, setting, progress);
        if let Some(cards) = setting.cards {
            return Ok(under(Policy::top(deck, cards)));
        }
        if !deck.follows_best_policy() {
            return Ok(under(Policy::new(deck)?));
        }
        let (mut policy, mut steps) = (Policy::free_to_mulligan(deck), 0);
        for &seat in Seat::ALL {
            let setting = Setting {
                turn: setting.turn,
                seat,
                ..Setting::default()
            };
            let solved = Solved::new(deck, &deck.questions, &setting, progress)
                .map_err(|problem| problem.at("mulligan policy"))?;
            policy = policy.following(seat, solved.solution.chart);
            steps += solved.steps;
        }
        let oracle = under(policy);
        oracle.steps.set(steps);
        Ok(oracle)
    }

    fn count_best(&self, goals: &Goals) -> Result<Solution, TooMuch> {
        let (deck, Setting { turn, seat, .. }) = (self.deck, self.setting);
        let mut traits = Traits::of(deck, &goals.queries);
        traits.sets.extend(self.policy.must_hold.as_deref());
        let classes = traits.classes(deck);
        let endings =
            self.within_budget(|budget| Endings::list(deck, &self.policy, seat, classes, budget))?;
        let mut worths = vec![0.0; endings.pairs.len()];
        for (query, weight) in goals.queries.iter().zip(&goals.weights) {
            let chances =
                self.within_budget(|budget| endings.chances(deck, query, turn, budget))?;
            for (worth, chance) in worths.iter_mut().zip(chances) {
                *worth += weight * chance;
            }
        }
        self.within_budget(|budget| endings.solve(&worths, budget))
    }
}
