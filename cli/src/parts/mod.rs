//! The text of the parts that answers are made of. Most of it extends [`Text`](crate::output::Text).

mod gaps;
mod list;
mod mentions;
mod orientation;
pub mod ready;
mod relatives;
mod requests;
mod sites;
mod symbol;
mod unresolved;

pub use gaps::{write_damaged, write_skipped};
pub use relatives::write_relatives;
pub use requests::write_requests;
pub use sites::{write_by_file, write_by_file_at, write_lines};
pub use symbol::label;
