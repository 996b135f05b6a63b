"""N queens, none attacking another."""
