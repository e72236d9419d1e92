"""A seat at the table for an outside agent. Only `protocol` and `server` need the `mcp` extra."""
