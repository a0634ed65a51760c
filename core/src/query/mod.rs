//! Questions about the graph.
