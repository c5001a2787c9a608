//! The cards that remain to be dealt, as one word, and the ways to split them.

use smallvec::SmallVec;

use super::TooMuch;
use crate::stats::fill_hypergeometric;

/// No weight of something possible falls below this, so that none is rounded to nothing.
pub const TINY: f64 = 1e-150;

/// A number for each stretch of cards between two times that the question names; prizes come last.
pub type Segments = SmallVec<[u32; 4]>;

/// An outcome of the mulligans: the cards kept and bottomed of each stratum.
pub struct Opener {
    pub parts: SmallVec<[[u16; 2]; 6]>,
    pub chance: f64,
}

/// An opener, and the cards that follow it from the pile and from the bottom.
pub struct Deal {
    pub opener: usize,
    pub kept: u32,
    pub pile: Segments,
    pub bottom: Segments,
}

impl Deal {
    pub fn cards(&self) -> u32 {
        self.kept + self.pile.iter().chain(&self.bottom).sum::<u32>()
    }

    /// `drawn` counts the cards drawn by the end of each segment.
    pub fn new(
        index: usize,
        opener: &Opener,
        size: u32,
        prizes: u32,
        drawn: &[u32],
        has_prizes: bool,
    ) -> Self {
        let [kept, bottomed] = [0, 1].map(|side| {
            opener
                .parts
                .iter()
                .map(|part| u32::from(part[side]))
                .sum::<u32>()
        });
        let prizes = prizes.min(size - kept - bottomed);
        let pile = size - kept - bottomed - prizes;
        let between = |from: u32, to: u32, last: u32| -> Segments {
            let starts = [0].iter().chain(drawn);
            let sizes = drawn
                .iter()
                .zip(starts)
                .map(|(&end, &start)| end.clamp(from, to) - start.clamp(from, to));
            sizes.chain(has_prizes.then_some(last)).collect()
        };
        Self {
            opener: index,
            kept,
            pile: between(0, pile, prizes),
            bottom: between(pile, pile + bottomed, 0),
        }
    }
}

/// Where one number lies in the word that says which cards remain to be dealt.
#[derive(Clone, Copy)]
pub struct Field {
    shift: u32,
    mask: u32,
}

impl Field {
    pub fn get(self, word: u128) -> u32 {
        (word >> self.shift) as u32 & self.mask
    }

    pub fn word(self, value: u32) -> u128 {
        u128::from(value) << self.shift
    }
}

/// For each segment, the cards to come from the stratum in hand, and from the pile and the bottom of
/// later strata; and which [`Tail`] of an opener those strata have.
pub struct Layout {
    pub own: Vec<Field>,
    pub pile: Vec<Field>,
    pub bottom: Vec<Field>,
    pub tail: Field,
}

impl Layout {
    pub fn new(deals: &[Deal], segments: usize, openers: usize) -> Result<Self, TooMuch> {
        let mut used = 0;
        let mut field = |most: u32| {
            let bits = u32::BITS - most.leading_zeros();
            used += bits;
            Field {
                shift: used - bits,
                mask: (1 << bits) - 1,
            }
        };
        let mut fields = |size: fn(&Deal, usize) -> u32| -> Vec<Field> {
            (0..segments)
                .map(|at| field(deals.iter().map(|deal| size(deal, at)).max().unwrap_or(0)))
                .collect()
        };
        let own = fields(|deal, at| {
            deal.pile[at] + deal.bottom[at] + if at == 0 { deal.kept } else { 0 }
        });
        let (pile, bottom) = (
            fields(|deal, at| deal.pile[at]),
            fields(|deal, at| deal.bottom[at]),
        );
        let layout = Self {
            own,
            pile,
            bottom,
            tail: field(openers as u32),
        };
        if used < u128::BITS {
            Ok(layout)
        } else {
            Err(TooMuch)
        }
    }

    pub fn start(&self, deal: &Deal, tail: u32) -> u128 {
        let sizes = self
            .pile
            .iter()
            .zip(&deal.pile)
            .chain(self.bottom.iter().zip(&deal.bottom));
        sizes.fold(self.tail.word(tail), |word, (field, &size)| {
            word + field.word(size)
        })
    }
}

/// One way to split the cards of some segments: those that hit, in two sets of fields.
#[derive(Clone, Copy)]
pub struct Split {
    pub taken: u128,
    pub noted: u128,
    pub chance: f64,
}

/// A fair draw of the cards that `word` has in the `from` fields, from `size` cards of which `hits` count.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub word: u128,
    pub from: &'a [Field],
    /// Hits are noted in these fields, up to `cap` in each.
    pub into: &'a [Field],
    pub cap: u32,
    pub size: u32,
    pub hits: u32,
}

impl Draw<'_> {
    pub const NOTHING: Split = Split {
        taken: 0,
        noted: 0,
        chance: 1.0,
    };

    pub fn each(
        self,
        so_far: Split,
        visit: &mut impl FnMut(Split) -> Result<(), TooMuch>,
    ) -> Result<(), TooMuch> {
        let Some(at) = self.from.iter().position(|field| field.get(self.word) > 0) else {
            return visit(so_far);
        };
        let (from, into) = (self.from[at], self.into[at]);
        let drawn = from.get(self.word);
        let fewest = (drawn + self.hits).saturating_sub(self.size);
        let most = drawn.min(self.hits);
        let count = (most - fewest) as usize + 1;
        let (mut few, mut many) = ([0.0; 16], Vec::new());
        let chances = few.get_mut(..count).unwrap_or_else(|| {
            many.resize(count, 0.0);
            &mut many
        });
        fill_hypergeometric(self.size, self.hits, drawn, chances);
        let mut split = Split {
            taken: so_far.taken + from.word(fewest),
            noted: so_far.noted + into.word(fewest.min(self.cap)),
            chance: 0.0,
        };
        let (one_taken, one_noted) = (from.word(1), into.word(1));
        for (hits, &chance) in (fewest..).zip(&chances[..]) {
            split.chance = (so_far.chance * chance).max(TINY);
            if at + 1 == self.from.len() {
                visit(split)?;
            } else {
                let rest = Self {
                    from: &self.from[at + 1..],
                    into: &self.into[at + 1..],
                    size: self.size - drawn,
                    hits: self.hits - hits,
                    ..self
                };
                rest.each(split, visit)?;
            }
            split.taken += one_taken;
            split.noted += if hits < self.cap { one_noted } else { 0 };
        }
        Ok(())
    }
}
