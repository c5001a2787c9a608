//! The commonest case, in which the cards seen are simply so many at random: no keep rule sorts them
//! and the question names one time. The hands can then be counted with no list of moves.
//!
//! Each state has a row: the ways to reach it with 0, 1, 2 and more cards. For `land >= 2 and burn`
//! among 4 lands, 2 burn spells and 4 other cards:
//!
//! | After | `burn` is left | Holds | Fails |
//! |---|---|---|---|
//! | 4 lands | 0, 0, 6, 4 | | 1, 4, 0, 0 |
//! | 2 burn | | 0, 0, 0, 12 | 1, 6, 15, 8 |
//! | 4 others | | 0, 0, 0, 12 | 1, 10, 45, 108 |
//!
//! So it holds in 12 of the 120 hands of three.

use super::classes::Class;
use super::open::Open;
use super::remainder::Deal;
use super::residual::{NO, SETTLED, YES};
use super::{Budget, TooMuch};

/// Even the largest deck has fewer than 1e150 hands of so many, so no chance is rounded to nothing.
pub const MOST_CARDS: u32 = 50;
/// This keeps one table within 32 MiB.
const MOST_ENTRIES: usize = 4 << 20;

/// The chances of holding and of not holding after each deal, from the state `first`.
pub fn count(
    mut open: Open,
    first: usize,
    classes: &[Class],
    deals: &[Deal],
    budget: &mut Budget,
) -> Result<Vec<[f64; 2]>, TooMuch> {
    let width = open.most_cards as usize + 1;
    let size: u32 = classes.iter().map(|class| class.size).sum();
    let mut ways = vec![0.0; (SETTLED + open.len()) * width];
    ways[first * width] = 1.0;
    let mut left = size;
    for &class in classes {
        let states = open.len();
        if states == 0 {
            break;
        }
        let picks = binomials(class.size, width);
        let cap = (open.cap(class) as usize).min(picks.len() - 1);
        let becomes = open.rewrite(class, &Vec::from_iter(0..=cap as u128), budget)?;
        let entries = (SETTLED + open.len()) * width;
        if entries > MOST_ENTRIES {
            return Err(TooMuch);
        }
        budget.spend(ways.len() * picks.len() / 2 + entries * size_of::<f64>())?;
        let mut next = vec![0.0; entries];
        for (state, row) in ways.chunks(width).enumerate().skip(YES as usize) {
            let fewest = row.iter().take_while(|&&ways| ways == 0.0).count();
            for (copies, &pick) in picks.iter().enumerate().take(width - fewest) {
                let to = match state.checked_sub(SETTLED) {
                    Some(place) => becomes[copies.min(cap) * states + place] as usize,
                    None => state,
                };
                let sums = &mut next[to * width..][fewest + copies..width];
                for (sum, ways) in sums.iter_mut().zip(&row[fewest..]) {
                    *sum += pick * ways;
                }
            }
        }
        (ways, left) = (next, left - class.size);
    }
    let (rest, all) = (binomials(left, width), binomials(size, width));
    let chances = |deal: &Deal| {
        let cards = deal.cards() as usize;
        [YES, NO].map(|state| {
            let row = ways[state as usize * width..][..=cards].iter().rev();
            let hands: f64 = row.zip(&rest).map(|(ways, rest)| ways * rest).sum();
            hands / all[cards]
        })
    };
    Ok(deals.iter().map(chances).collect())
}

/// The ways to pick 0, 1, 2 and more of `size` cards: `width` numbers, or as many as are not 0.
fn binomials(size: u32, width: usize) -> Vec<f64> {
    let mut ways = vec![1.0; width.min(size as usize + 1)];
    for picked in 1..ways.len() {
        ways[picked] = ways[picked - 1] * (size as usize + 1 - picked) as f64 / picked as f64;
    }
    ways
}
