//! A game as someone watching it sees it, whether solitaire or a duel.

pub use super::dice::{Die, Face};
use super::script::{Entry, Script};
use crate::deck::Keywords;
use crate::syntax::Problem;

/// A whole game's log, and the table at one moment of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watched {
    /// Every step from the deal to the end; never empty.
    pub log: Vec<Step>,
    /// The step after which `table` was taken.
    pub shown: usize,
    pub table: Table,
    /// Every decision, unless they are too many.
    pub moves: Option<Vec<Made>>,
    /// The log stops at this decision of the person's.
    pub prompt: Option<Prompt>,
    /// The log stops at a move of the script that is not legal, for this cause.
    pub misfit: Option<String>,
}

/// Which step to take the table at. One past the game's end means its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Step(usize),
    /// The last step of this [`Step::turn`].
    EndOfTurn(u32),
}

impl Moment {
    /// As far as the game has come.
    pub const NOW: Self = Self::Step(usize::MAX);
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
    pub facts: Facts,
}

/// What a step's sentence says, for a program to read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub action: &'static str,
    pub cards: Vec<String>,
    /// Cards, or players by their names.
    pub targets: Vec<String>,
    /// Mana or dice paid, damage, healing.
    pub amount: Option<u64>,
    /// From where to where its cards go.
    pub places: Option<[&'static str; 2]>,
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
    /// The number of cards in a hand that is not shown.
    pub hidden: Option<usize>,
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

/// A decision of the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Made {
    pub entry: Entry,
    /// It fell to the person's deck, and there was a choice.
    pub is_persons: bool,
    /// For one made by hand: the others that were offered.
    pub rivals: Vec<Entry>,
    /// The steps of the log before it, and its turn.
    pub step: usize,
    pub turn: u32,
}

/// A decision that waits for the person.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub question: String,
    pub options: Vec<Offered>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offered {
    pub entry: Entry,
    /// Stats and cost, in a few columns.
    pub detail: String,
    /// What its card does.
    pub text: String,
    /// The cards that it is about, and where the table shows them.
    pub(super) subjects: Vec<Subject>,
    pub lit: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Held(u16),
    Book(u16),
    /// A player, and the id of their card.
    InPlay(usize, u16),
}

/// A player, and a place among the cards of their hand and then their board.
pub type Spot = (usize, usize);

impl Watched {
    pub fn moves(&self) -> Result<&[Made], Problem> {
        let cause = || Problem::new("this game has too many moves to be joined or kept");
        self.moves.as_deref().ok_or_else(cause)
    }

    /// The script that plays this game again.
    pub fn script(&self) -> Result<Script, Problem> {
        Ok(Script {
            entries: self
                .moves()?
                .iter()
                .map(|made| made.entry.clone())
                .collect(),
            is_seated: self.prompt.is_some(),
        })
    }

    pub fn shows_the_end(&self) -> bool {
        self.shown + 1 == self.log.len() && self.log[self.shown].kind == StepKind::End
    }
}

impl Table {
    /// Marks these cards, and no others.
    pub fn light(&mut self, spots: &[Spot]) {
        for (index, player) in self.players.iter_mut().enumerate() {
            for (place, card) in player.hand.iter_mut().chain(&mut player.board).enumerate() {
                card.active = spots.contains(&(index, place));
            }
        }
    }
}
