//! The `search` bot: it plays each move out many times, on guesses at the hidden cards.

use rand::Rng;

use super::bot::Bot;
use super::instinct::Instinct;
use super::moves::Plan;
use super::spend::Planner;
use crate::game::state::Game;
use crate::stats::Generator;

/// The playouts of one round, shared among the moves still in the running; each round halves those.
const PLAYOUTS_A_ROUND: usize = 64;
const FEWEST_PLAYOUTS: usize = 3;
/// A playout that lasts so many player-turns is judged as it stands.
const HORIZON: u32 = 40;
/// A player's work in one game, in cards handled, after which it plays as `race`. Only huge games get there.
const WORK_A_GAME: u64 = 40_000_000;
/// A win, against up to [`LEAD`] for the lead in health, which tells moves apart when all win or all lose.
const WIN: i64 = 1000;
const LEAD: i64 = 300;

pub struct Searcher<'a> {
    /// The position, with the hidden cards dealt anew.
    guess: Game<'a>,
    playout: Game<'a>,
    planner: Planner,
    pub(super) scores: Vec<(i64, Plan)>,
    work: [u64; 2],
}

impl<'a> Searcher<'a> {
    pub fn new(blank: impl Fn() -> Game<'a>) -> Self {
        let (guess, playout) = (blank(), blank());
        Self {
            guess,
            playout,
            planner: Planner::default(),
            scores: Vec::new(),
            work: [0; 2],
        }
    }

    pub fn rest(&mut self) {
        self.work = [0; 2];
    }

    /// The best of the legal `moves`, or a fixed bot's way to finish the turn if that does as well.
    pub fn best(&mut self, game: &Game, moves: &[Plan], random: &mut Generator) -> Plan {
        if moves.len() == 1 {
            return moves[0];
        }
        self.scores.clear();
        self.scores
            .extend([Bot::Race, Bot::Trade, Bot::Face].map(|bot| (0, Plan::Finish(bot))));
        let repeats = |plan: &Plan| matches!(*plan, Plan::Make(chosen, _) if game.repeats(chosen));
        for &candidate in moves.iter().filter(|plan| !repeats(plan)) {
            self.scores.push((0, candidate));
        }
        while self.scores.len() > 1 {
            for _ in 0..(PLAYOUTS_A_ROUND / self.scores.len()).max(FEWEST_PLAYOUTS) {
                // Every move meets the same guess, so that luck does not tell them apart.
                self.guess_hidden_cards(game, random.next_u64());
                for candidate in 0..self.scores.len() {
                    if self.work[game.active] > WORK_A_GAME {
                        return Plan::Finish(Bot::Race);
                    }
                    self.scores[candidate].0 += self.play_out(self.scores[candidate].1);
                }
            }
            self.scores.sort_by_key(|&(score, _)| -score);
            self.scores.truncate(self.scores.len().div_ceil(2));
        }
        self.scores[0].1
    }

    fn guess_hidden_cards(&mut self, game: &Game, seed: u64) {
        self.guess.copy_from(game);
        self.guess.redeal_hidden(game.active, seed);
    }

    fn play_out(&mut self, first: Plan) -> i64 {
        let (game, planner, sink) = (&mut self.playout, &mut self.planner, &mut ());
        game.copy_from(&self.guess);
        let (player, last_turn) = (game.active, game.turn + HORIZON);
        let mut work = game.sides.iter().map(|side| side.pile.len()).sum::<usize>();
        if first.make(game, planner, sink) {
            planner.take_turn(Bot::Race, game, sink);
        }
        game.end_turn(&mut Instinct::new(Bot::Race), sink);
        while !game.is_over() && game.turn < last_turn {
            game.begin_turn(sink);
            game.draw_for_turn(&mut Instinct::new(Bot::Race), sink);
            let cards = game.me().hand.len() + game.me().board.len() + game.foe().board.len();
            work += 8 + cards + cards * cards / 16;
            if !game.is_over() {
                planner.take_turn(Bot::Race, game, sink);
            }
            game.end_turn(&mut Instinct::new(Bot::Race), sink);
        }
        self.work[player] += work as u64;
        let health = |player: usize| game.sides[player].status.health.max(0);
        let lead = LEAD * (health(player) - health(1 - player)) / i64::from(game.rules.health);
        WIN * game.finish().points(player) as i64 / 2 + lead
    }
}
