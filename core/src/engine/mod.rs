//! Turns facts into a graph. This is the seam between the core and the index, not a stable API.
//!
//! 1. [`link`] finds the module behind each of a file's imports.
//! 2. [`Project::resolve`] gives one file's [`FileGraph`]. It is a pure function of the facts and
//!    links of the project, and lists what it read.
//! 3. [`Project::derive`] joins the [`Outline`]s of all files into packages and structural edges.
//!
//! After an edit, [`changed_keys`] tells which files step 2 must see again.
