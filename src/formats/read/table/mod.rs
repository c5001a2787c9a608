//! CSV files and cells pasted from a spreadsheet.

mod cells;
mod header;
mod headless;
mod rows;

pub use header::Header;
pub use headless::without_header;
pub use rows::read;
