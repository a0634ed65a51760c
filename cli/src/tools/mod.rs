//! The tools that the MCP server and the agent offer.
