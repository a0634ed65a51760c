//! Packs what a task needs into a budget of tokens.
