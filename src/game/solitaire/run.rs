//! One solitaire game after another, and what each leaves for a question to ask.

use super::round::Round;
use super::setup::Solitaire;
use crate::deal::{Opening, Query, Seen, Tally};
use crate::deck::Pays;
use crate::game::dice::{self, Book, Pool};
use crate::game::event::{Event, Sink};
use crate::game::pile::CardId;
use crate::game::pilot::{Goal, Pilot, counts_as};
use crate::game::script::Script;
use crate::game::seat::Session;
use crate::game::state::Game;
use crate::game::view::{Moment, Watched};
use crate::stats::stream;
use crate::syntax::cost::Cost;
use crate::syntax::effect::Place as Zone;
use crate::syntax::question::{Place, Time};

/// A watched game ends after this many turns if the pile lasts.
pub const USUAL_TURNS: u32 = 30;
/// The places that a question can ask about beside the cards seen.
const PLACES: [Place; 3] = [Place::Hand, Place::Play, Place::Cast];

/// Its buffers serve game after game.
#[derive(Debug)]
pub struct Run<'a> {
    setup: &'a Solitaire<'a>,
    pub(super) game: Game<'a>,
    pub(super) pilot: Pilot<'a>,
    opening: Opening,
    seen: Seen,
    /// The cards in each of [`PLACES`] as each turn ended, one after the other, and where each lot ends.
    held: Vec<CardId>,
    ends: Vec<usize>,
}

impl<'a> Run<'a> {
    /// Without a goal the pilot gets the most mana into play.
    pub fn new(setup: &'a Solitaire<'a>, goal: Option<Goal<'a>>) -> Self {
        let mut game = setup.blank_game();
        game.pool = Pool::new(&setup.deck.dice);
        Self {
            setup,
            game,
            pilot: Pilot::new(&setup.notes, goal, || setup.blank_game()),
            opening: Opening::default(),
            seen: Seen::default(),
            held: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// Plays game `index` of the run that `seed` names for so many turns, with nobody watching.
    pub fn play(&mut self, seed: u64, index: u64, turns: u32) {
        self.deal(seed, index, &mut ());
        for turn in 1..=turns {
            self.play_turn(turn == turns, &mut ());
        }
    }

    /// The same, but it stops once the goal is met for good or its times have passed, since that settles
    /// every later turn.
    pub fn play_until_met(&mut self, seed: u64, index: u64, turns: u32) {
        let goal = self.pilot.judge.quarry.as_ref().map(|quarry| quarry.goal);
        let lasting = goal
            .map(|goal| goal.query)
            .filter(|query| query.stays_true());
        let timed = goal.filter(|goal| goal.is_timed());
        let turns = timed.map_or(turns, |goal| turns.min(goal.settled_on()));
        self.deal(seed, index, &mut ());
        for turn in 1..=turns {
            if lasting.is_some_and(|query| self.answer(query, turn - 1) == Some(true)) {
                return;
            }
            self.play_turn(turn == turns, &mut ());
        }
    }

    /// Starts a game: the opening hand, mulligans, prizes and leaders.
    pub fn deal(&mut self, seed: u64, index: u64, sink: &mut impl Sink) {
        let (setup, game) = (self.setup, &mut self.game);
        game.reset(game.first);
        game.pool.books.clear();
        game.pool.dice.clear();
        game.pool.tally = dice::Tally::default();
        game.deal(
            0,
            &setup.policy,
            stream(seed, index, 0),
            &mut self.opening,
            sink,
        );
        let mulligans = self.opening.mulligans;
        sink.note(
            game,
            Event::Dealt {
                player: 0,
                mulligans,
            },
        );
        if !self.opening.prizes().is_empty() {
            sink.note(game, Event::PrizesSet);
        }
        if game.rules.pays == Pays::Dice {
            game.pool.random = stream(sink.guess().unwrap_or(seed), index, 1);
            let book = |&card: &CardId| Book {
                card,
                copies: 0,
                is_used: false,
            };
            game.pool.books.extend(setup.standing.iter().map(book));
        } else {
            self.set_out_leaders(sink);
        }
        self.seen.open(self.opening.hand(), self.opening.prizes());
        self.held.clear();
        self.ends.clear();
        self.pilot.offered.iter_mut().for_each(Vec::clear);
        self.note_places();
    }

    /// Where lands pay, a leader waits to be cast. Elsewhere one that does something starts in play,
    /// as does one without a cost where mana pays, since other cards may ask who leads.
    fn set_out_leaders(&mut self, sink: &mut impl Sink) {
        for &leader in &self.setup.leaders {
            if self.game.rules.pays == Pays::Lands && self.setup.card(leader).cost.is_some() {
                self.game.me_mut().leaders.push(leader);
                sink.note(&self.game, Event::LeaderWaits(leader));
            } else if !self.setup.table.spec(leader).abilities.is_empty()
                || self.game.rules.pays == Pays::Mana
                    && !self.game.rules.combat
                    && self.setup.card(leader).cost.is_none()
            {
                self.game.enter(leader, false);
            }
        }
    }

    pub fn play_turn(&mut self, is_last: bool, sink: &mut impl Sink) {
        self.settle_the_past(is_last);
        let game = &mut self.game;
        if game.rules.pays == Pays::Dice {
            let (setup, player) = (self.setup, &mut self.pilot.judge);
            Round {
                setup,
                game,
                player,
            }
            .play(sink);
        } else {
            game.begin_turn(sink);
            game.draw_for_turn(&mut self.pilot.judge, sink);
            if !self.pilot.follow(game, sink) {
                self.pilot.take_turn(game, sink);
            }
        }
        game.pass(sink);
        game.end_turn(&mut self.pilot.judge, sink);
        let (me, known) = (game.me(), self.seen.cards.len());
        let is_listed = |card: &&CardId| usize::from(**card) < me.table.listed;
        self.seen
            .cards
            .extend(me.seen.iter().filter(is_listed).skip(known));
        self.seen.end_turn();
        self.note_places();
        if self.game.rules.discard_hand {
            self.clean_up();
        }
    }

    fn clean_up(&mut self) {
        let me = self.game.me();
        let in_play = me.play.iter().map(|held| (held.card, Zone::Play));
        let cards: Vec<_> = me
            .hand
            .iter()
            .map(|&card| (card, Zone::Hand))
            .chain(in_play)
            .collect();
        for (card, from) in cards {
            if !self.setup.leaders.contains(&card) {
                self.game.transfer(card, from, Zone::Discard);
            }
        }
    }

    fn note_places(&mut self) {
        let me = self.game.me();
        for place in PLACES {
            let card = |card: CardId| counts_as(me.table, card, place);
            match place {
                Place::Hand => self.held.extend(me.hand.iter().copied().filter_map(card)),
                Place::Play => self
                    .held
                    .extend(me.play.iter().filter_map(|held| card(held.card))),
                _ => self.held.extend(me.played.iter().copied().filter_map(card)),
            }
            self.ends.push(self.held.len());
        }
    }

    /// Tells the pilot how the terms whose times have passed came out.
    fn settle_the_past(&mut self, is_last: bool) {
        let Some(mut quarry) = self.pilot.judge.quarry.take() else {
            return;
        };
        let (query, done) = (quarry.goal.query, self.game.turn);
        let past = |time| match time {
            Some(Time::Turn(turn)) if turn <= done => Some(turn),
            _ => None,
        };
        for (threshold, reached) in query.thresholds.iter().zip(&mut quarry.reached) {
            let tally = &query.tallies[threshold.tally];
            *reached = past(tally.time).map(|turn| {
                query.reaches(tally, self.cards(tally, turn), threshold.least as usize)
            });
        }
        for (payment, paid) in query.payments.iter().zip(&mut quarry.paid) {
            *paid =
                past(payment.time).map(|turn| self.could_pay(&payment.cost, payment.purpose, turn));
        }
        quarry.is_last_turn = is_last;
        self.pilot.judge.quarry = Some(quarry);
    }

    /// The cards in a tally's place at its time, when `asked` is the turn being asked about.
    fn cards(&self, tally: &Tally, asked: u32) -> &[CardId] {
        let Some(place) = PLACES.iter().position(|&place| place == tally.place) else {
            return self.seen.at(tally.time, asked);
        };
        let turn = if let Some(Time::Turn(turn)) = tally.time {
            turn
        } else {
            asked
        };
        let lot = turn.min(self.game.turn) as usize * PLACES.len() + place;
        &self.held[lot.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[lot]]
    }

    /// Whether a question held on a turn that was played; `None` if its `given` did not.
    pub fn answer(&self, query: &Query, turn: u32) -> Option<bool> {
        query.decide(
            |tally| self.cards(tally, turn),
            |payment| Some(self.could_pay(&payment.cost, payment.purpose, payment.turn(turn))),
        )
    }

    /// The kept opening hand, every card drawn or found since, and the prizes.
    pub fn seen(&self) -> &Seen {
        &self.seen
    }

    /// Whether the mana at some moment of a turn could have paid this cost, perhaps for a card. A run
    /// can tell for what its goal asks to `pay`, and with no goal for a bare cost.
    pub fn could_pay(&self, cost: &Cost, purpose: Option<CardId>, turn: u32) -> bool {
        debug_assert!(self.pilot.offered.is_some());
        let mut offered = self.pilot.offered.iter().flatten();
        cost.total() == 0
            || offered
                .any(|(when, card, purse)| (*when, *card) == (turn, purpose) && purse.pays(cost))
    }

    /// The costs of all the cards played so far, added up.
    pub fn mana_played(&self) -> u32 {
        self.game.me().status.mana_played
    }

    /// What became of the latest round's cards and dice.
    pub fn tally(&self) -> dice::Tally {
        self.game.pool.tally
    }

    pub fn pile(&self) -> usize {
        self.game.cards_left()
    }
}

/// Plays game `index` of the run that `seed` names by a script, until `last_turn` at the latest, and
/// shows it at `moment`. With an empty script it is the very game of a batch.
pub fn follow(
    setup: &Solitaire,
    goal: Option<Goal>,
    (seed, index): (u64, u64),
    script: &Script,
    moment: Moment,
    last_turn: u32,
) -> Watched {
    let mut session = Session::new(setup.blank_game(), script, moment);
    session.narrator.chosen_cards = setup.policy.first.len();
    let mut run = Run::new(setup, goal);
    run.deal(seed, index, &mut session);
    let (rules, mut is_spent) = (&setup.deck.rules, setup.deck.size() == 0);
    while !is_spent && run.game.turn < last_turn && !session.has_left() {
        let held = run.game.me().hand.len();
        run.play_turn(run.game.turn + 1 == last_turn, &mut session);
        let settled =
            goal.filter(|goal| goal.settled_on().max(1) == run.game.turn && !session.has_left());
        if let Some(is_met) = settled.and_then(|goal| run.answer(goal.query, goal.settled_on())) {
            session.narrator.settle(&run.game, is_met);
        }
        // With the pile gone, play goes on while the hand still shrinks or more mana is coming.
        let [now, next] = [0, 1].map(|ahead| rules.mana_on(run.game.turn + ahead, setup.seat));
        let hand = &run.game.me().hand;
        let may_go_on = hand.len() != held || (rules.pays == Pays::Mana && next > now);
        is_spent = run.pile() == 0 && (hand.is_empty() || !may_go_on);
    }
    session.note(&run.game, Event::Ended);
    session.watched()
}
