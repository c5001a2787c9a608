//! Dealing one class at a time.
//!
//! A state is a pair: the cards that remain to be dealt, and what is left of the question. The two
//! move independently, so each layer lists their moves apart, and one pass from the last layer to
//! the first then weighs every pair. Neither half knows the turn, so all turns share the work.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::classes::{Class, Strata};
use super::residual::{Gain, Item, Residuals, SETTLED, VOID};
use super::{Budget, TooMuch};
use crate::deal::{Query, Tally};
use crate::stats::hypergeometric;
use crate::syntax::question::Time;

/// No weight of something possible falls below this, so that none is rounded to nothing.
pub const TINY: f64 = 1e-150;
const STEPS_A_MOVE: usize = 60;

/// A number for each stretch of cards between two times that the question names; prizes come last.
pub type Segments = SmallVec<[u32; 4]>;
/// The weights of holding and of not holding.
type Weight = [f64; 2];
const SETTLED_WEIGHTS: [Weight; SETTLED] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];

/// An outcome of the mulligans: the cards kept and bottomed of each stratum.
pub struct Opener {
    pub parts: SmallVec<[[u16; 2]; 6]>,
    pub chance: f64,
}

/// An opener, and the cards that follow it from the pile and from the bottom.
pub struct Deal {
    opener: usize,
    kept: u32,
    pile: Segments,
    bottom: Segments,
}

impl Deal {
    /// `drawn` counts the cards drawn by the end of each segment.
    pub fn new(
        index: usize,
        opener: &Opener,
        size: u32,
        prizes: u32,
        drawn: &[u32],
        has_prizes: bool,
    ) -> Self {
        let [kept, bottomed] =
            [0, 1].map(|side| opener.parts.iter().map(|part| u32::from(part[side])).sum::<u32>());
        let prizes = prizes.min(size - kept - bottomed);
        let pile = size - kept - bottomed - prizes;
        let between = |from: u32, to: u32, last: u32| -> Segments {
            let starts = [0].iter().chain(drawn);
            let sizes =
                drawn.iter().zip(starts).map(|(&end, &start)| end.clamp(from, to) - start.clamp(from, to));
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
struct Field {
    shift: u32,
    mask: u32,
}

impl Field {
    fn get(self, word: u128) -> u32 {
        (word >> self.shift) as u32 & self.mask
    }

    fn word(self, value: u32) -> u128 {
        u128::from(value) << self.shift
    }
}

/// For each segment, the cards to come from the stratum in hand, and from the pile and the bottom of
/// later strata; and which [`Tail`] of an opener those strata have.
struct Layout {
    own: Vec<Field>,
    pile: Vec<Field>,
    bottom: Vec<Field>,
    tail: Field,
}

impl Layout {
    fn new(deals: &[Deal], segments: usize, openers: usize) -> Result<Self, TooMuch> {
        let mut used = 0;
        let mut field = |most: u32| {
            let bits = u32::BITS - most.leading_zeros();
            used += bits;
            Field { shift: used - bits, mask: (1 << bits) - 1 }
        };
        let mut fields = |size: fn(&Deal, usize) -> u32| -> Vec<Field> {
            (0..segments)
                .map(|at| field(deals.iter().map(|deal| size(deal, at)).max().unwrap_or(0)))
                .collect()
        };
        let own = fields(|deal, at| deal.pile[at] + deal.bottom[at] + if at == 0 { deal.kept } else { 0 });
        let (pile, bottom) = (fields(|deal, at| deal.pile[at]), fields(|deal, at| deal.bottom[at]));
        let layout = Self { own, pile, bottom, tail: field(openers as u32) };
        if used < u128::BITS { Ok(layout) } else { Err(TooMuch) }
    }

    fn start(&self, deal: &Deal, tail: u32) -> u128 {
        let sizes = self.pile.iter().zip(&deal.pile).chain(self.bottom.iter().zip(&deal.bottom));
        sizes.fold(self.tail.word(tail), |word, (field, &size)| word + field.word(size))
    }
}

/// An opener from one stratum on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tail {
    kept: u32,
    bottomed: u32,
    /// The tail from the next stratum on.
    rest: u32,
    /// The cards of this and later strata in the pile, and on the bottom.
    piles: [u32; 2],
}

/// Things numbered in the order in which they were first met.
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbered<T> {
    fn with_room(room: usize) -> Self {
        Self {
            items: Vec::with_capacity(room),
            numbers: FxHashMap::with_capacity_and_hasher(room, <_>::default()),
        }
    }

    fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

struct Move {
    to: u32,
    /// The row of [`Layer::becomes`] that it takes.
    row: u32,
    chance: f64,
}

#[derive(Default)]
struct Layer {
    moves: Vec<Move>,
    /// Where the moves of each remainder end.
    ends: Vec<usize>,
    /// For each way to deal the class, what each open state becomes.
    becomes: Vec<u32>,
    open: usize,
}

/// One way to split the cards of some segments: those that hit, in two sets of fields.
#[derive(Clone, Copy)]
struct Split {
    taken: u128,
    noted: u128,
    chance: f64,
}

/// A fair draw of the cards that `word` has in the `from` fields, from `size` cards of which `hits` count.
#[derive(Clone, Copy)]
struct Draw<'a> {
    word: u128,
    from: &'a [Field],
    /// Hits are noted in these fields, up to `cap` in each.
    into: &'a [Field],
    cap: u32,
    size: u32,
    hits: u32,
}

impl Draw<'_> {
    const NOTHING: Split = Split { taken: 0, noted: 0, chance: 1.0 };

    fn each(
        self,
        so_far: Split,
        visit: &mut impl FnMut(Split) -> Result<(), TooMuch>,
    ) -> Result<(), TooMuch> {
        let Some(at) = self.from.iter().position(|field| field.get(self.word) > 0) else {
            return visit(so_far);
        };
        let (from, into) = (self.from[at], self.into[at]);
        let drawn = from.get(self.word);
        let rest =
            Self { from: &self.from[at + 1..], into: &self.into[at + 1..], size: self.size - drawn, ..self };
        let (fewest, most) = ((drawn + self.hits).saturating_sub(self.size), drawn.min(self.hits));
        let mut go_on = |hits: u32, chance: f64| {
            let split = Split {
                taken: so_far.taken + from.word(hits),
                noted: so_far.noted + into.word(hits.min(self.cap)),
                chance: (so_far.chance * chance).max(TINY),
            };
            if rest.from.is_empty() {
                visit(split)
            } else {
                Self { hits: self.hits - hits, ..rest }.each(split, visit)
            }
        };
        if fewest == most {
            return go_on(most, 1.0);
        }
        let chances = hypergeometric(self.size, self.hits, drawn);
        (fewest..=most).try_for_each(|hits| go_on(hits, chances[hits as usize]))
    }
}

pub struct Plan<'a> {
    pub query: &'a Query,
    pub strata: &'a Strata,
    pub hands: &'a [Opener],
    /// The time at which each segment ends.
    pub times: &'a [Option<Time>],
}

impl Plan<'_> {
    /// The weights of the formula after each deal.
    pub fn solve(
        &self,
        formula: &[Item],
        deals: &[Deal],
        budget: &mut Budget,
    ) -> Result<Vec<Weight>, TooMuch> {
        let layout = Layout::new(deals, self.times.len(), self.hands.len())?;
        let (tails, first_tails) = self.tails();
        let mut remainders = Numbered::with_room(deals.len().min(1024));
        let starts: Vec<u32> = deals
            .iter()
            .map(|deal| remainders.number(layout.start(deal, first_tails[deal.opener])))
            .collect();
        let most = |tally| self.strata.classes.iter().map(|&class| gives(class, tally, class.size)).sum();
        budget.spend(2 * self.query.tallies.len() * self.strata.classes.len())?;
        let cards = |deal: &Deal| deal.kept + deal.pile.iter().chain(&deal.bottom).sum::<u32>();
        let mut walk = Walk {
            plan: self,
            layout: &layout,
            most_cards: deals.iter().map(cards).max().unwrap_or(0),
            later: self.query.tallies.iter().map(most).collect(),
            remainders: remainders.items,
            residuals: Residuals::default(),
            layers: Vec::new(),
        };
        let gain = Gain { now: &vec![0; walk.later.len()], later: &walk.later };
        let first = walk.residuals.after(formula, gain, 0, budget)? as usize;
        'dealing: for (stratum, tails) in self.strata.strata.iter().zip(&tails) {
            let mut left = stratum.size;
            for &class in &self.strata.classes[stratum.classes.clone()] {
                if walk.residuals.len() == 0 {
                    break 'dealing;
                }
                if left == stratum.size {
                    walk.enter(stratum.size, tails, budget)?;
                }
                walk.deal(class, left, budget)?;
                left -= class.size;
            }
        }
        let (weights, width) = walk.weigh(budget)?;
        Ok(starts.iter().map(|&start| weights[start as usize * width + first]).collect())
    }

    /// The tails of each stratum, and each opener's tail in the first.
    fn tails(&self) -> (Vec<Vec<Tail>>, Vec<u32>) {
        let (mut all, mut numbers) = (vec![vec![Tail::default()]], vec![0; self.hands.len()]);
        for (index, stratum) in self.strata.strata.iter().enumerate().rev() {
            let mut tails = Numbered::with_room(1);
            for (hand, number) in self.hands.iter().zip(&mut numbers) {
                let ([kept, bottomed], [pile, bottom]) =
                    (hand.parts[index].map(u32::from), all[0][*number as usize].piles);
                let piles = [pile + stratum.size - kept - bottomed, bottom + bottomed];
                *number = tails.number(Tail { kept, bottomed, rest: *number, piles });
            }
            all.insert(0, tails.items);
        }
        (all, numbers)
    }
}

/// What so many copies of a class add to a tally.
fn gives(class: Class, tally: &Tally, copies: u32) -> u32 {
    match tally.cards[class.card] {
        false => 0,
        true if tally.names && class.is_one_name => copies.min(1),
        true => copies,
    }
}

/// The layers so far, and the two halves of the states that they end in.
struct Walk<'a> {
    plan: &'a Plan<'a>,
    layout: &'a Layout,
    most_cards: u32,
    later: Vec<u32>,
    remainders: Vec<u128>,
    residuals: Residuals,
    layers: Vec<Layer>,
}

impl Walk<'_> {
    fn new_layer(&self) -> (Layer, Numbered<u128>) {
        let room = self.remainders.len();
        let (moves, ends) = (Vec::with_capacity(8 * room.min(1024)), Vec::with_capacity(room));
        (Layer { moves, ends, becomes: Vec::new(), open: self.residuals.len() }, Numbered::with_room(room))
    }

    /// Decides how many cards of each segment come from a stratum.
    fn enter(&mut self, size: u32, tails: &[Tail], budget: &mut Budget) -> Result<(), TooMuch> {
        let Layout { own, pile, bottom, tail: tail_field } = self.layout;
        let (mut layer, mut next) = self.new_layer();
        for &word in &self.remainders {
            let number = tail_field.get(word);
            let Tail { kept, bottomed, rest, piles } = tails[number as usize];
            let base = word - tail_field.word(number) + tail_field.word(rest) + own[0].word(kept);
            let draw = |from, size, hits| Draw { word, from, into: own, cap: u32::MAX, size, hits };
            draw(pile, piles[0], size - kept - bottomed).each(Draw::NOTHING, &mut |split| {
                draw(bottom, piles[1], bottomed).each(split, &mut |Split { taken, noted, chance }| {
                    layer.moves.push(Move { to: next.number(base - taken + noted), row: 0, chance });
                    budget.spend(STEPS_A_MOVE + layer.open)
                })
            })?;
            layer.ends.push(layer.moves.len());
        }
        layer.becomes.extend((SETTLED..SETTLED + layer.open).map(|state| state as u32));
        self.push(layer, next, budget)
    }

    /// Deals a class from the `left` cards of its stratum.
    fn deal(&mut self, class: Class, left: u32, budget: &mut Budget) -> Result<(), TooMuch> {
        let (query, own) = (self.plan.query, &self.layout.own[..]);
        // More copies than any threshold asks for change nothing.
        let asked =
            query.thresholds.iter().map(|asked| gives(class, &query.tallies[asked.tally], asked.least));
        let (cap, mut rows) = (asked.max().unwrap_or(0), Numbered::with_room(7));
        let (mut layer, mut next) = self.new_layer();
        for &word in &self.remainders {
            let draw = Draw { word, from: own, into: own, cap, size: left, hits: class.size };
            draw.each(Draw::NOTHING, &mut |Split { taken, noted, chance }| {
                layer.moves.push(Move { to: next.number(word - taken), row: rows.number(noted), chance });
                budget.spend(STEPS_A_MOVE + layer.open)
            })?;
            layer.ends.push(layer.moves.len());
        }
        layer.becomes = self.rewrite(class, &rows.items, budget)?;
        self.push(layer, next, budget)
    }

    /// What each open state becomes when the class gives the cards of each row.
    fn rewrite(&mut self, class: Class, rows: &[u128], budget: &mut Budget) -> Result<Vec<u32>, TooMuch> {
        let (Plan { query, times, .. }, own) = (self.plan, &self.layout.own);
        let before = std::mem::take(&mut self.residuals);
        budget.spend(rows.len() * (4 * before.len() + query.tallies.len() * times.len()))?;
        for (later, tally) in self.later.iter_mut().zip(&query.tallies) {
            *later -= gives(class, tally, class.size);
        }
        let (mut becomes, mut now) = (vec![VOID; rows.len() * before.len()], vec![0; self.later.len()]);
        for (&row, becomes) in rows.iter().zip(becomes.chunks_mut(before.len())) {
            for (now, tally) in
                now.iter_mut().zip(&query.tallies).filter(|(_, tally)| tally.cards[class.card])
            {
                let last = times.iter().position(|&time| time == tally.time).unwrap_or(0);
                let first = if tally.time == Some(Time::Prizes) { last } else { 0 };
                *now = gives(class, tally, own[first..=last].iter().map(|field| field.get(row)).sum());
            }
            let cards: u32 = own.iter().map(|field| field.get(row)).sum();
            // A state that needs more cards than are ever dealt is never weighed.
            for (place, items, used) in before.iter().filter(|(.., used)| used + cards <= self.most_cards) {
                let gain = Gain { now: &now, later: &self.later };
                becomes[place] = self.residuals.after(items, gain, used + cards, budget)?;
            }
        }
        Ok(becomes)
    }

    fn push(&mut self, layer: Layer, next: Numbered<u128>, budget: &mut Budget) -> Result<(), TooMuch> {
        budget.spend(layer.ends.len() * (SETTLED + layer.open) * size_of::<Weight>() / 2)?;
        self.layers.push(layer);
        self.remainders = next.items;
        Ok(())
    }

    /// The weight of each state before the first layer, and the number of states for each remainder.
    fn weigh(&self, budget: &mut Budget) -> Result<(Vec<Weight>, usize), TooMuch> {
        let (mut after, mut width) = (SETTLED_WEIGHTS.repeat(self.remainders.len()), SETTLED);
        for layer in self.layers.iter().rev() {
            let mut before = vec![[0.0; 2]; layer.ends.len() * (SETTLED + layer.open)];
            let mut start = 0;
            for (states, &end) in before.chunks_exact_mut(SETTLED + layer.open).zip(&layer.ends) {
                budget.spend(0)?;
                let (settled, open) = states.split_at_mut(SETTLED);
                settled.copy_from_slice(&SETTLED_WEIGHTS);
                for &Move { to, row, chance } in &layer.moves[start..end] {
                    let after = &after[to as usize * width..][..width];
                    for (weight, &state) in open.iter_mut().zip(&layer.becomes[row as usize * layer.open..]) {
                        let [yes, no] = after[state as usize];
                        *weight = [weight[0] + chance * yes, weight[1] + chance * no];
                    }
                }
                for weight in open.as_flattened_mut() {
                    *weight = if *weight > 0.0 { weight.max(TINY) } else { 0.0 };
                }
                start = end;
            }
            (after, width) = (before, SETTLED + layer.open);
        }
        Ok((after, width))
    }
}
