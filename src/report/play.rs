//! One game as a transcript.
