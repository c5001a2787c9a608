//! The dice on the table, and which of them pay a cost with the fewest turned.

use smallvec::SmallVec;

use super::pile::CardId;
use crate::deal::pay::{Sources, assign, can_pay};
use crate::deck::Rules;
use crate::stats::{Generator, below, stream};
use crate::syntax::cost::{Cost, Faces};

/// Ways to choose the sides of split symbols that are compared: all, for up to six such symbols.
const SIDES_TRIED: usize = 64;

pub type DieIndexes = SmallVec<[usize; 16]>;
type DieSources = SmallVec<[Sources; 16]>;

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

impl Face {
    pub fn name(self) -> &'static str {
        match self {
            Self::Basic => "basic",
            Self::Class => "class",
            Self::Power => "power",
        }
    }
}

/// What became of one round's cards and dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: u32,
    pub dead: u32,
    pub meditated: u32,
    /// Dice left over though a card was dead.
    pub stranded: u32,
    /// The dice that the upkeep asked for.
    pub upkeep: u32,
    pub upkeep_is_short: bool,
}

/// A leader, or the copies of one book on the spellboard.
#[derive(Clone, Copy, Debug)]
pub struct Book {
    pub card: CardId,
    pub copies: u32,
    pub is_used: bool,
}

/// A player's dice, and what they have done in this round.
#[derive(Clone, Debug)]
pub struct Pool {
    /// The leaders and then the spellboard.
    pub books: Vec<Book>,
    /// The cards that this round's dice could not pay for, whether still held or meditated away.
    pub dead: Vec<CardId>,
    pub tally: Tally,
    /// By type, and within a type from the best face to the worst as rolled.
    pub dice: Vec<Die>,
    /// The dice of the latest payment.
    pub paid: DieIndexes,
    /// A stream of their own, so that a change of dice leaves the opening draws alone.
    pub random: Generator,
    /// One entry a type, with dice that show any face.
    whole: DieSources,
}

impl Pool {
    pub fn new(counts: &[u32]) -> Self {
        let held = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let whole = held
            .map(|(kind, &count)| (Faces::of_type(kind), count))
            .collect();
        Self {
            books: Vec::new(),
            dead: Vec::new(),
            tally: Tally::default(),
            dice: Vec::new(),
            paid: DieIndexes::new(),
            random: stream(0, 0, 0),
            whole,
        }
    }

    pub fn roll(&mut self, counts: &[u32], rules: &Rules) {
        let sides = rules.power_faces + rules.class_faces + rules.basic_faces;
        self.dice.clear();
        for (kind, &count) in counts.iter().enumerate() {
            self.dice.extend((0..count).map(|_| {
                let face = match below(&mut self.random, sides as usize) as u32 {
                    side if side < rules.power_faces => Face::Power,
                    side if side < rules.power_faces + rules.class_faces => Face::Class,
                    _ => Face::Basic,
                };
                Die {
                    kind,
                    face,
                    spent: false,
                    stranded: false,
                }
            }));
        }
        self.dice
            .sort_unstable_by_key(|die| (die.kind, std::cmp::Reverse(die.face)));
    }

    pub fn unspent(&self) -> u32 {
        self.dice.iter().filter(|die| !die.spent).count() as u32
    }

    /// Whether all the dice, showing the right faces, could pay.
    pub fn could_ever_pay(&self, cost: &Cost) -> bool {
        can_pay(cost, &self.whole)
    }

    /// Whether the unspent dice can pay with at most `turns` of them turned.
    pub fn pays(&self, cost: &Cost, turns: usize) -> bool {
        match turns {
            _ if cost.total() > self.unspent() => false,
            0 => can_pay(cost, &self.sources(shown)),
            _ if !can_pay(cost, &self.sources(at_will)) => false,
            _ => turns >= cost.symbols.len() || self.best_sides(&cost.symbols).0 <= turns,
        }
    }

    /// A die for each symbol of a cost that the dice can pay by type, and then one for each basic symbol.
    pub fn allot(&self, cost: &Cost) -> DieIndexes {
        let sides = self.best_sides(&cost.symbols).1;
        let payers = assign(&sides, &self.sources(shown));
        let mut spare: DieIndexes = (0..self.dice.len())
            .filter(|&die| !self.dice[die].spent && !payers.contains(&Some(die)))
            .collect();
        spare.sort_by_key(|&die| self.dice[die].face);
        let mut turned = |side: Faces| {
            spare
                .iter()
                .position(|&die| at_will(&self.dice[die]).meets(side))
                .map(|place| spare.remove(place))
        };
        let mut dice: DieIndexes = payers
            .iter()
            .zip(&sides)
            .filter_map(|(payer, &side)| payer.or_else(|| turned(side)))
            .collect();
        dice.extend(spare.into_iter().take(cost.any as usize));
        dice
    }

    /// The fewest dice to turn, and the symbols narrowed to the types that achieve it.
    fn best_sides(&self, symbols: &[Faces]) -> (usize, SmallVec<[Faces; 16]>) {
        let (as_shown, any_face) = (self.sources(shown), self.sources(at_will));
        let unpaid = |sides: &[Faces], dice: &[Sources]| {
            assign(sides, dice)
                .iter()
                .filter(|payer| payer.is_none())
                .count()
        };
        let at_least = unpaid(symbols, &as_shown);
        if at_least == 0 {
            return (0, symbols.into());
        }
        let narrowed = |symbol: Faces, kind: usize| Faces(symbol.0 & Faces::of_type(kind).0);
        let payers = assign(symbols, &any_face).into_iter().flatten();
        let sides: SmallVec<_> = symbols
            .iter()
            .zip(payers)
            .map(|(&s, die)| narrowed(s, self.dice[die].kind))
            .collect();
        let mut best = (unpaid(&sides, &as_shown), sides);
        for mut way in 0..SIDES_TRIED {
            if best.0 == at_least {
                break;
            }
            let side = |&symbol: &Faces| {
                let options = symbol.dice_types().count();
                let kind = symbol.dice_types().nth(way % options).unwrap_or(0);
                way /= options;
                narrowed(symbol, kind)
            };
            let sides: SmallVec<_> = symbols.iter().map(side).collect();
            if way > 0 {
                break;
            }
            let turns = unpaid(&sides, &as_shown);
            if turns < best.0 && unpaid(&sides, &any_face) == 0 {
                best = (turns, sides);
            }
        }
        best
    }

    fn sources(&self, faces: fn(&Die) -> Faces) -> DieSources {
        self.dice
            .iter()
            .map(|die| (faces(die), u32::from(!die.spent)))
            .collect()
    }
}

pub fn shown(die: &Die) -> Faces {
    match die.face {
        Face::Basic => Faces::NONE,
        Face::Class => Faces::class_face(die.kind),
        Face::Power => Faces::power_face(die.kind),
    }
}

fn at_will(die: &Die) -> Faces {
    Faces::of_type(die.kind)
}
