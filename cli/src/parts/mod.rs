//! The parts that answers are made of, each with its text and its JSON.

mod list;
mod sites;
mod symbol;
mod unresolved;

pub use list::List;
pub use sites::{Site, Tally, write_by_file, write_lines};
pub use symbol::{Subject, Symbol, label, nesting};
pub use unresolved::Unresolved;
