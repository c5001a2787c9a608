//! Room for what a game writes at every turn.

/// Above the largest block that glibc keeps in a thread's cache.
const LEAST_BYTES: usize = 1088;

/// An empty vector that shares no cache line with another thread's.
///
/// A small block may be one that another thread allocated, beside its own busy data; that costs a run on two
/// threads a tenth of its speed.
pub fn busy_buffer<T>() -> Vec<T> {
    Vec::with_capacity(LEAST_BYTES.div_ceil(size_of::<T>().max(1)))
}
