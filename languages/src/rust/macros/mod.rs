//! Finds the code in macro calls, which the grammar sees only as tokens.
//!
//! Tokens are written out again as a text that the grammar can parse, and the nodes of that text
//! join the file's tree at the positions of the tokens. So an extractor reads `assert!(jar.open())`
//! as it reads any other code.

pub(super) mod reading;
pub(super) mod rules;
pub(super) mod snippet;
pub(super) mod tokens;
