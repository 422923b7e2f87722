//! Reads a user's own associations, as a table or a 0/1 matrix.

mod bare;
mod matrix;
mod nameless;
mod table;

pub use bare::BARE_PAIRS;
pub use matrix::MATRIX;
pub use nameless::NAMELESS;
pub use table::TABLE;
