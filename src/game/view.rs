//! A game as someone watching it sees it, whether solitaire or a duel.

use crate::deck::Keywords;

/// A whole game's log, and the table at one moment of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watched {
    /// Every step from the deal to the end; never empty.
    pub log: Vec<Step>,
    /// The step after which `table` was taken.
    pub shown: usize,
    pub table: Table,
}

/// Which step to take the table at. One past the game's end means its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Step(usize),
    /// The last step of this [`Step::turn`].
    EndOfTurn(u32),
}

/// One thing that happened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// 0 for the deal and mulligans, then player-turns (or rounds) from 1.
    pub turn: u32,
    /// Who acted, as an index into [`Table::players`].
    pub player: usize,
    pub kind: StepKind,
    /// A plain sentence, such as "Aggro plays Wolf (4/4) for 2 mana."
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepKind {
    /// A turn begins.
    Turn,
    /// Dealing, mulligans, drawing, rolling.
    #[default]
    Draw,
    Play,
    Attack,
    /// Something goes wrong or is lost: a death, a dead card, fatigue.
    Loss,
    /// The game is over.
    End,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// One player in solitaire. In a duel deck A and then deck B, whoever goes first.
    pub players: Vec<Player>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub name: String,
    /// Now and at the start.
    pub health: Option<(i64, u32)>,
    /// Left to spend, and this turn's total.
    pub mana: Option<(u32, u32)>,
    pub dice: Vec<Die>,
    pub hand: Vec<CardView>,
    /// Minions, lands, rocks, books and other cards in play.
    pub board: Vec<CardView>,
    pub pile: u32,
    pub discarded: u32,
    pub prizes: u32,
    /// For each card of the deck, the chance that it is the next one drawn, as far as the player
    /// can tell: prizes are unknown, and cards put on the bottom come last.
    pub next_draw: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardView {
    /// Its index in the player's deck; the Coin has none.
    pub card: Option<usize>,
    pub name: String,
    /// The total of its cost.
    pub cost: Option<u32>,
    /// A minion's attack and present health.
    pub stats: Option<(u32, u32)>,
    pub damaged: bool,
    pub keywords: Keywords,
    /// Tapped, used this round, or unable to attack yet.
    pub resting: bool,
    /// In hand and beyond what this round's dice can pay.
    pub dead: bool,
    /// It took part in the step shown: just drawn, played, attacking or hit.
    pub active: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    /// An index into the rules' `dice_types`.
    pub kind: usize,
    pub face: Face,
    pub spent: bool,
    /// Left over at the end of a round in which a card was dead.
    pub stranded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Basic,
    Class,
    Power,
}
