//! One solitaire game for someone to watch: its log, and the table at one moment.

mod narrator;
mod table;

use super::event::{Event, Sink};
use super::{Game, Solitaire};
use crate::deck::{Deck, Pays, Seat};
use crate::game::view::{Moment, Step, StepKind, Table, Watched};
use crate::syntax::{Problem, plural};

/// A watched game ends after this many turns if the pile lasts.
pub const USUAL_TURNS: u32 = 30;

/// Plays game `index` of the run that `seed` names, exactly as a batch does, and shows it at `moment`.
pub fn watch(
    deck: &Deck,
    seat: Seat,
    seed: u64,
    index: u64,
    moment: Moment,
) -> Result<Watched, Problem> {
    Ok(watch_until(
        &Solitaire::new(deck, seat)?,
        seed,
        index,
        moment,
        USUAL_TURNS,
    ))
}

/// As [`watch`], for a game that ends with `last_turn` at the latest.
pub fn watch_until(
    setup: &Solitaire,
    seed: u64,
    index: u64,
    moment: Moment,
    last_turn: u32,
) -> Watched {
    // Which step ends a turn is known only afterwards, so the game is played once more for its table.
    let log = Watcher::default()
        .sit_through(setup, seed, index, last_turn)
        .log;
    let shown = match moment {
        Moment::Step(step) => step.min(log.len() - 1),
        Moment::EndOfTurn(turn) => log.iter().rposition(|step| step.turn <= turn).unwrap_or(0),
    };
    let watcher = Watcher {
        wanted: Some(shown),
        ..Watcher::default()
    };
    Watched {
        table: watcher.sit_through(setup, seed, index, last_turn).table,
        log,
        shown,
    }
}

#[derive(Default)]
struct Watcher {
    log: Vec<Step>,
    /// The step after which to take the table.
    wanted: Option<usize>,
    table: Table,
}

impl Watcher {
    fn sit_through(mut self, setup: &Solitaire, seed: u64, index: u64, last_turn: u32) -> Self {
        let mut game = Game::new(setup);
        game.deal(seed, index, &mut self);
        let (rules, mut is_spent) = (game.rules, setup.deck.size() == 0);
        while !is_spent && game.turn < last_turn && self.table.players.is_empty() {
            let held = game.cards.hand.len();
            game.play_turn(&mut self);
            // With the pile gone, play goes on while the hand still shrinks or more mana is coming.
            let [now, next] = [0, 1].map(|ahead| rules.mana_on(game.turn + ahead, setup.seat));
            let may_go_on =
                game.cards.hand.len() != held || (rules.pays == Pays::Mana && next > now);
            is_spent = game.pile() == 0 && (game.cards.hand.is_empty() || !may_go_on);
        }
        let turns = plural(game.turn, rules.turn_word());
        let text = match game.pile() {
            _ if setup.deck.size() == 0 => "The deck is empty: add cards to play a game.".into(),
            0 => format!("The pile has run out: the game ends after {turns}."),
            pile => format!(
                "The game stops after {turns}, with {} in the pile.",
                plural(pile, "card")
            ),
        };
        self.record(&game, None, StepKind::End, text);
        self
    }

    fn record(&mut self, game: &Game, event: Option<Event>, kind: StepKind, text: String) {
        if self.wanted == Some(self.log.len()) {
            self.table = table::table(game, event);
        }
        self.log.push(Step {
            turn: game.turn,
            player: 0,
            kind,
            text,
        });
    }
}

impl Sink for Watcher {
    fn note(&mut self, game: &Game, event: Event) {
        let (kind, text) = narrator::tell(game, event);
        self.record(game, Some(event), kind, text);
    }
}
