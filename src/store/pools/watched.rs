//! Reading that shows as progress.

use std::io::{self, Read};

use crate::stats::Progress;

/// Counts the bytes read as progress, and stops when the run is cancelled.
pub struct Watched<'a, R> {
    pub inner: R,
    pub progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.progress
            .advance(read as u64)
            .map_err(io::Error::other)?;
        Ok(read)
    }
}
