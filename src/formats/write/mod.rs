//! A deck in the formats that other programs read.

mod codes;
mod csv;
mod export;
mod games;
mod losses;
mod rows;
mod text;
mod toml;

pub use self::toml::rewrite;
pub use export::Export;
pub use rows::Written;
