//! The commands that answer from the graph.
