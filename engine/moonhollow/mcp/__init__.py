"""Seats for outside agents, over MCP. Only `protocol` and `server` need the `mcp` extra."""
