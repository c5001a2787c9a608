//! Things numbered in the order in which they were first met.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Numbered<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, u32>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }
}

impl<T: Copy + Eq + Hash> Numbered<T> {
    pub fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() as u32 - 1
        })
    }
}

const SMALL: usize = 64;
const UNMET: u32 = u32::MAX;

/// The same for words. Most questions have only small ones, which a table finds faster than a hash.
pub struct Words {
    all: Numbered<u128>,
    small: [u32; SMALL],
}

impl Words {
    pub fn new() -> Self {
        let mut all = Numbered::default();
        all.items.reserve(SMALL / 2);
        Self {
            all,
            small: [UNMET; SMALL],
        }
    }

    #[inline(always)]
    pub fn number(&mut self, word: u128) -> u32 {
        if word >= SMALL as u128 {
            return self.all.number(word);
        }
        let number = &mut self.small[word as usize];
        if *number == UNMET {
            *number = self.all.items.len() as u32;
            self.all.items.push(word);
        }
        *number
    }

    pub fn len(&self) -> usize {
        self.all.items.len()
    }

    pub fn into_items(self) -> Vec<u128> {
        self.all.items
    }
}
