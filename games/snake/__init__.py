"""Snake, a step at a time or live."""
