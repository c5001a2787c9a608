//! The limit on exact work. It counts steps and not seconds, so that results repeat.

use crate::stats::Progress;

/// The exact answer is out of reach, or no longer wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooMuch;

/// Steps that may still be taken. A step is about one multiplication, or one byte kept.
#[derive(Debug)]
pub struct Budget<'a> {
    left: usize,
    progress: &'a Progress,
}

impl<'a> Budget<'a> {
    const STEPS: usize = 100_000_000;

    pub fn new(progress: &'a Progress) -> Self {
        Self {
            left: Self::STEPS,
            progress,
        }
    }

    pub fn spent(&self) -> usize {
        Self::STEPS - self.left
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), TooMuch> {
        self.left = self.left.checked_sub(steps).ok_or(TooMuch)?;
        self.progress.check().map_err(|_| TooMuch)
    }
}
