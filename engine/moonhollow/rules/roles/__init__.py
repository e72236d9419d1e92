"""A file a role. Each declares one `RoleSpec`, and `boards.Role` gives it its name."""
