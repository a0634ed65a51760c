//! Ranks the matches of a search.
