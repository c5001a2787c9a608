//! What is left of a question once some classes of cards have been dealt.

use rustc_hash::FxHashMap;

use super::{Budget, TooMuch};
use crate::deal::{Node, Query};

/// The states that are settled: `given` failed, the question holds, it does not. Open ones follow.
pub const VOID: u32 = 0;
pub const YES: u32 = 1;
pub const NO: u32 = 2;
pub const SETTLED: usize = 3;

const STEPS_AN_ITEM: usize = 16;

/// A formula in prefix order, with negations pushed down to the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Sure(bool),
    /// Holds if whether the tally gains `need` more is as `wanted`.
    Count {
        tally: u32,
        need: u32,
        wanted: bool,
    },
    Of {
        needed: u32,
        parts: u32,
    },
}

/// What is asked and then what is given, where `due` says which payments have reached their turn.
pub fn write_out(query: &Query, due: &[bool]) -> Result<Vec<Item>, TooMuch> {
    fn write(
        node: &Node,
        wanted: bool,
        query: &Query,
        due: &[bool],
        out: &mut Vec<Item>,
    ) -> Result<(), TooMuch> {
        match node {
            Node::Sure(sure) => out.push(Item::Sure(*sure == wanted)),
            Node::Reach(index) => {
                let threshold = query.thresholds[*index];
                out.push(Item::Count {
                    tally: threshold.tally as u32,
                    need: threshold.least,
                    wanted,
                });
            }
            Node::Not(inner) => write(inner, !wanted, query, due, out)?,
            Node::Of(needed, parts) => {
                let needed = if wanted {
                    *needed
                } else {
                    parts.len() + 1 - needed
                };
                out.push(Item::Of {
                    needed: needed as u32,
                    parts: parts.len() as u32,
                });
                parts
                    .iter()
                    .try_for_each(|part| write(part, wanted, query, due, out))?;
            }
            Node::Pay(index, lands) if due[*index] => write(lands, wanted, query, due, out)?,
            Node::Pay(..) => out.push(Item::Sure(!wanted)),
            Node::Fill(_) => return Err(TooMuch),
        }
        Ok(())
    }
    let mut items = Vec::with_capacity(2 * query.thresholds.len() + 2);
    write(&query.ask, true, query, due, &mut items)?;
    write(&query.given, true, query, due, &mut items)?;
    Ok(items)
}

/// What one class gives each tally, and the most that later classes can still give it.
#[derive(Clone, Copy)]
pub struct Gain<'a> {
    pub now: &'a [u64],
    pub later: &'a [u64],
}

/// The open states after some classes, each written once.
#[derive(Default)]
pub struct Residuals {
    ids: FxHashMap<Box<[Item]>, u32>,
    /// The fewest cards that lead to each.
    cards: Vec<u32>,
    scratch: Vec<Item>,
}

impl Residuals {
    pub fn len(&self) -> usize {
        self.cards.len()
    }

    pub fn clear(&mut self) {
        self.ids.clear();
        self.cards.clear();
    }

    /// Each state's place among the open ones, its formula, and the fewest cards that lead to it.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[Item], u32)> {
        self.ids
            .iter()
            .map(|(items, &place)| (place as usize, &items[..], self.cards[place as usize]))
    }

    /// The state that `before` becomes, reached with so many `cards`.
    pub fn after(
        &mut self,
        before: &[Item],
        gain: Gain,
        cards: u32,
        budget: &mut Budget,
    ) -> Result<u32, TooMuch> {
        budget.spend(STEPS_AN_ITEM * (before.len() + 2))?;
        let (items, out) = (&mut before.iter(), &mut self.scratch);
        out.clear();
        let ask = rewrite(items, gain, out);
        out.extend(ask.map(Item::Sure));
        match (ask, rewrite(items, gain, out)) {
            (_, Some(false)) => return Ok(VOID),
            (Some(holds), Some(true)) => return Ok(if holds { YES } else { NO }),
            (_, given) => out.extend(given.map(Item::Sure)),
        }
        let place = self.ids.get(&out[..]).copied().unwrap_or_else(|| {
            self.ids.insert(out[..].into(), self.cards.len() as u32);
            self.cards.push(cards);
            self.cards.len() as u32 - 1
        });
        self.cards[place as usize] = self.cards[place as usize].min(cards);
        Ok(SETTLED as u32 + place)
    }
}

/// Reads one formula, and gives its truth if that is settled; otherwise writes what is left of it.
fn rewrite(items: &mut std::slice::Iter<Item>, gain: Gain, out: &mut Vec<Item>) -> Option<bool> {
    match *items.next()? {
        Item::Sure(sure) => Some(sure),
        Item::Count {
            tally,
            need,
            wanted,
        } => match u64::from(need).saturating_sub(gain.now[tally as usize]) {
            0 => Some(wanted),
            need if need > gain.later[tally as usize] => Some(!wanted),
            need => {
                out.push(Item::Count {
                    tally,
                    need: need as u32,
                    wanted,
                });
                None
            }
        },
        head @ Item::Of { mut needed, parts } => {
            let (start, mut open) = (out.len(), 0);
            out.push(head);
            for _ in 0..parts {
                match rewrite(items, gain, out) {
                    Some(holds) => needed = needed.saturating_sub(holds.into()),
                    None => open += 1,
                }
            }
            if needed == 0 || needed > open {
                out.truncate(start);
                return Some(needed == 0);
            }
            out[start] = Item::Of {
                needed,
                parts: open,
            };
            if open == 1 {
                out.remove(start);
            }
            None
        }
    }
}
