"""Normal magic squares."""
