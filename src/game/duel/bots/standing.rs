//! How well a player stands, in points of attack and health. It reads the table and knows no effect.
//!
//! The weights were fitted by play against `race` with the bundled decks of two games. Those that
//! are points stand for decks in which a mana buys two, and are scaled for any others.

use crate::deck::Keyword;
use crate::game::cards::Spec;
use crate::game::side::Side;
use crate::game::state::Game;

/// More than any position is worth, in such points.
const WON: f32 = 10_000.0;
/// A minion, beyond its stats and keywords.
const BODY: f32 = 1.3;
/// A card in hand. Its cost does not count: the fit found no use for it.
const MINION_HELD: f32 = 3.9;
const SPELL_HELD: f32 = 4.6;
/// Each card in hand lessens them all, since the last wait long for their mana.
const CROWDING: f32 = 0.05;
const COIN: f32 = 2.3;
/// One more mana on one of the next few turns, and the same where it costs a card of the hand.
const RAMP: f32 = 1.3;
const RESOURCE: f32 = 2.0;
const RAMP_TURNS: u32 = 4;
/// One mana that the turn may yet spend.
const PROMISE: f32 = 0.9;
/// These multiply square roots, so that the last points and cards count most.
const OWN_HEALTH: f32 = 1.15;
const FOE_HEALTH: f32 = 0.85;
const PILE: f32 = 6.5;
/// A pile longer than this is as good as any.
const LONG_PILE: usize = 9;
/// The share of a board's attack that counts as dealt: for whoever moves next, and for the other.
const NEXT_THREAT: f32 = 0.9;
const LATER_THREAT: f32 = 0.3;

#[derive(Debug)]
pub struct Scale {
    /// What one mana buys in these decks, against the usual two points.
    unit: f32,
    /// More mana than this buys nothing.
    enough_mana: u32,
}

#[derive(Default)]
struct Board {
    worth: f32,
    attack: f32,
    /// The health of its taunts.
    guard: f32,
}

impl Scale {
    pub fn new(game: &Game) -> Self {
        const DEAR_ENOUGH: u32 = 8;
        let specs = || game.sides.iter().flat_map(|side| &side.table.specs);
        let (mut points, mut mana) = (2.0, 1.0);
        for spec in specs().filter(|spec| spec.body.is_some()) {
            points += spec.merit.worth as f32 * spec.count as f32;
            mana += (spec.cost as f32 + 0.5) * spec.count as f32;
        }
        let dearest = specs().map(|spec| spec.cost).fold(DEAR_ENOUGH, u32::max);
        Self {
            unit: points / mana / 2.0,
            enough_mana: game.rules.mana_cap.unwrap_or(u32::MAX).min(dearest),
        }
    }

    /// The active player's standing if the turn ended with an attack on the face.
    pub fn in_turn(&self, game: &Game) -> f32 {
        let blow = game.me().face_damage() * u64::from(!game.foe().has_taunt());
        self.standing(game, game.active, blow as f32, [NEXT_THREAT, 0.0])
    }

    /// The standing of the player who moves next.
    pub fn before_turn(&self, game: &Game, player: usize) -> f32 {
        self.standing(game, player, 0.0, [LATER_THREAT, NEXT_THREAT])
    }

    /// What the mana that is left might still buy.
    pub fn promise(&self, game: &Game) -> f32 {
        let me = game.me();
        let mana = me.status.mana + u32::from(me.status.coin);
        let costs = me.hand.iter().map(|&card| me.spec(card).cost);
        let wanted = costs
            .filter(|&cost| cost <= mana)
            .fold(0, u32::saturating_add);
        PROMISE * self.unit * wanted.min(me.status.mana) as f32
    }

    /// `threats` are the shares of the foe's attack and of the player's that count as dealt.
    fn standing(&self, game: &Game, player: usize, blow: f32, threats: [f32; 2]) -> f32 {
        let (me, foe) = (&game.sides[player], &game.sides[1 - player]);
        let full = game.rules.health as f32;
        let won = WON * self.unit + 10.0 * full;
        if game.is_over() {
            return won * (game.finish().points(player) as f32 - 1.0);
        }
        let (ours, theirs) = (self.board(me), self.board(foe));
        let health = |side: &Side, harm: f32| {
            let left = side.status.health as f32 - harm;
            (left.max(0.0) * full).sqrt() + left.min(0.0)
        };
        let threat = |from: &Board, to: &Board| (from.attack - to.guard).max(0.0);
        let healths = OWN_HEALTH * health(me, threats[0] * threat(&theirs, &ours))
            - FOE_HEALTH * health(foe, blow + threats[1] * threat(&ours, &theirs));
        let reserves = self.reserves(game, player) - self.reserves(game, 1 - player);
        let is_lethal = blow >= foe.status.health as f32;
        ours.worth - theirs.worth + healths + reserves + f32::from(is_lethal) * won / 2.0
    }

    fn board(&self, side: &Side) -> Board {
        let mut board = Board::default();
        for (place, minion) in side.board.iter().enumerate() {
            let strikes = 1.0 + f32::from(minion.has(Keyword::Windfury));
            board.worth += side.worth(place) as f32 + BODY * self.unit;
            board.attack += minion.attack as f32 * strikes;
            board.guard += minion.health as f32 * f32::from(minion.guards());
        }
        // Any other card in play is taken to be worth its card and its mana.
        let specs = side.play.iter().map(|held| side.spec(held.card));
        for spec in specs.filter(|spec| spec.body.is_none()) {
            board.worth += self.unit * (SPELL_HELD + 1.0 + spec.cost as f32);
        }
        board
    }

    fn held(&self, spec: &Spec) -> f32 {
        match spec.body {
            None => self.unit * SPELL_HELD,
            Some(_) if spec.merit.has_effects => self.unit * MINION_HELD,
            // However weak, it does more on the board.
            Some(_) => (self.unit * MINION_HELD).min(0.7 * spec.merit.worth as f32),
        }
    }

    /// A player's hand, pile and mana to come.
    fn reserves(&self, game: &Game, player: usize) -> f32 {
        let (side, rules) = (&game.sides[player], game.rules);
        let held: f32 = side
            .hand
            .iter()
            .map(|&card| self.held(side.spec(card)))
            .sum();
        let hand = held / (1.0 + CROWDING * side.hand.len() as f32);
        let pile = PILE * (side.pile.len().min(LONG_PILE) as f32).sqrt();
        let mut mana = -(side.status.mana_lost as f32);
        for ahead in (1..=RAMP_TURNS).filter(|_| side.status.ramp > 0) {
            let by_rule = rules.mana_on(game.turn.div_ceil(2) + ahead, game.seat(player));
            let granted = if rules.resource_from_hand { 0 } else { by_rule };
            mana += side
                .status
                .ramp
                .min(self.enough_mana.saturating_sub(granted)) as f32;
        }
        let ramp = if rules.resource_from_hand {
            RESOURCE
        } else {
            RAMP
        };
        hand + self.unit * (pile + ramp * mana + COIN * f32::from(side.status.coin))
    }
}
