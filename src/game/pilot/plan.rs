//! Tries the orders in which a turn's moves could be made, on what the player knows.

use smallvec::SmallVec;

use super::goal::Quarry;
use super::judge::{Judge, Score};
use crate::game::cards::{Action, Price, Step, When};
use crate::game::choice::Move;
use crate::game::state::Game;

/// The most moves that a plan has, and the most positions that it weighs.
const LONGEST: usize = 12;
const MOST_POSITIONS: usize = 120;
/// The same where less hangs on it: with no question, and after the turn that is asked about.
const MOST_AT_EASE: usize = 24;

#[derive(Debug)]
pub struct Planner<'a> {
    /// The position after each move of `line`.
    games: Vec<Game<'a>>,
    line: Vec<Planned>,
    /// The moves still to try, for each of those positions in turn.
    moves: Vec<Move>,
    /// A print of each position reached, since other orders reach it again.
    reached: Vec<u64>,
    most_positions: usize,
    score: Score,
    pub best: Vec<Planned>,
    /// Lands come before draws, so that all the turn's mana is there at one moment.
    pub lands_first: bool,
}

/// A move, and the position that it is expected to lead to.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    pub chosen: Move,
    print: u64,
}

impl Planned {
    /// A random discard, or a pick made with more care, can turn out otherwise.
    pub fn led_to(self, game: &Game) -> bool {
        self.print == print(game)
    }
}

/// The order in which moves are tried. Of equal plans the first stays, so the pilot looks before it
/// chooses a land, and searches once it knows what is still missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    EarlyLand,
    Look,
    Land,
    Other,
}

impl<'a> Planner<'a> {
    pub fn new(blank: impl Fn() -> Game<'a>) -> Self {
        Self {
            games: (0..=LONGEST).map(|_| blank()).collect(),
            line: Vec::new(),
            moves: Vec::new(),
            reached: Vec::new(),
            most_positions: 0,
            score: Score::WORST,
            best: Vec::new(),
            lands_first: false,
        }
    }

    /// Leaves in `best` the best moves to make now. They hold until a hidden card is seen.
    pub fn plan(&mut self, game: &Game, judge: &mut Judge) {
        self.best.clear();
        self.reached.clear();
        self.moves.clear();
        self.list(game, judge);
        if self.moves.is_empty() {
            return;
        }
        let is_pressed = |quarry: &Quarry| game.turn <= quarry.goal.settled_on();
        self.most_positions = match judge.quarry.as_ref().is_some_and(is_pressed) {
            true => MOST_POSITIONS,
            false => MOST_AT_EASE,
        };
        self.score = Score::WORST;
        self.games[0].imagine(game);
        if !judge.owes_a_land(game) {
            judge.improves(&self.games[0], false, 0, &mut self.score);
        }
        self.explore(0, judge);
    }

    /// Tries each move listed from `start` on, in the position that `line` has led to.
    fn explore(&mut self, start: usize, judge: &mut Judge) {
        let (depth, end) = (self.line.len(), self.moves.len());
        for index in start..end {
            if self.reached.len() == self.most_positions {
                break;
            }
            let (before, after) = self.games.split_at_mut(depth + 1);
            let (chosen, next) = (self.moves[index], &mut after[0]);
            next.copy_from(&before[depth]);
            next.make(chosen, judge, &mut ());
            let print = print(next);
            if self.reached.contains(&print) {
                continue;
            }
            self.reached.push(print);
            self.line.push(Planned { chosen, print });
            if judge.improves(next, !next.me().glimpses.is_empty(), 0, &mut self.score) {
                self.best.clone_from(&self.line);
            }
            if self.line.len() < LONGEST {
                list(next, judge, self.lands_first, &mut self.moves);
                self.explore(end, judge);
                self.moves.truncate(end);
            }
            self.line.pop();
        }
    }

    fn list(&mut self, game: &Game, judge: &Judge) {
        list(game, judge, self.lands_first, &mut self.moves);
    }
}

/// Adds the moves worth trying, in their order. Plain cards are left for when the plan is done.
fn list(game: &Game, judge: &Judge, lands_first: bool, moves: &mut Vec<Move>) {
    let start = moves.len();
    game.list_moves(
        |card| !judge.notes.of(card).is_plain || judge.mentions(card),
        moves,
    );
    let (me, mut kept) = (game.me(), start);
    for index in start..moves.len() {
        let chosen = moves[index];
        let is_asked_for = || {
            game.card_of(chosen)
                .zip(judge.quarry.as_ref())
                .is_some_and(|(card, quarry)| quarry.asks_for(card))
        };
        let is_sane = |price: &Price| match *price {
            Price::Target => is_asked_for(),
            Price::Life(life) => me.status.life_paid.saturating_add(life) < game.rules.health,
            _ => true,
        };
        // What a second look should be depends on what the first one shows.
        let is_second_look = !me.glimpses.is_empty() && kind(game, chosen, false) == Kind::Look;
        if !is_second_look
            && game
                .rule_of(chosen)
                .is_none_or(|(bill, _)| bill.prices.iter().all(is_sane))
        {
            moves[kept] = chosen;
            kept += 1;
        }
    }
    moves.truncate(kept);
    if judge.owes_a_land(game) {
        let is_early = |chosen: &Move| {
            let note = game.card_of(*chosen).map(|card| judge.notes.of(card));
            note.is_none_or(|note| note.is_drop || note.may_precede_land)
        };
        let early: SmallVec<[Move; 16]> = moves.drain(start..).filter(is_early).collect();
        moves.extend(early);
    }
    moves[start..].sort_by_key(|&chosen| kind(game, chosen, lands_first));
}

fn kind(game: &Game, chosen: Move, lands_first: bool) -> Kind {
    let land = if lands_first {
        Kind::EarlyLand
    } else {
        Kind::Land
    };
    let looks = |steps: &[Step]| {
        let mut actions = steps.iter().map(|step| &step.action);
        actions.any(|action| {
            matches!(
                action,
                Action::Draw(_) | Action::DrawUpTo(_) | Action::Dig { .. } | Action::Scry { .. }
            )
        })
    };
    match chosen {
        Move::Bank(_) => land,
        Move::Play { place, way } => {
            let me = game.me();
            let way = &me.spec(me.hand[place]).ways[usize::from(way)];
            let face = me.spec(way.face);
            let mut entering = face
                .abilities
                .iter()
                .filter(|ability| ability.when == When::Enters);
            match face.is_land {
                true => land,
                false if looks(&way.steps) || entering.any(|ability| looks(&ability.steps)) => {
                    Kind::Look
                }
                false => Kind::Other,
            }
        }
        _ if game.rule_of(chosen).is_some_and(|(_, steps)| looks(steps)) => Kind::Look,
        _ => Kind::Other,
    }
}

/// The same for positions that differ only in the order of their cards.
fn print(game: &Game) -> u64 {
    let mix = |zone: u64, value: u64| {
        let mixed = (value << 4 | zone)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let (me, status) = (game.me(), &game.me().status);
    let counts = [
        status.mana,
        status.drops,
        status.ramp.wrapping_sub(status.forfeited),
        status.life_paid,
        me.pile.top.len() as u32,
        me.glimpses.len() as u32,
    ];
    let mut print = (5..).zip(counts).fold(0u64, |print, (zone, count)| {
        print.wrapping_add(mix(zone, count.into()))
    });
    for &card in &me.hand {
        print = print.wrapping_add(mix(0, card.into()));
    }
    for &card in &me.played[me.turn_start..] {
        print = print.wrapping_add(mix(1, card.into()));
    }
    for held in &me.play {
        let state = u64::from(held.is_tapped)
            | u64::from(held.is_used) << 1
            | u64::from(held.boosts) << 2
            | u64::from(held.uses) << 10;
        print = print.wrapping_add(mix(2, u64::from(held.card) | state << 16));
    }
    for mana in &me.floating {
        print = print.wrapping_add(mix(3, mana.faces.0.into()));
    }
    print.wrapping_add(mix(4, me.discard.len() as u64))
}
