//! Reports of the designer's tools.
