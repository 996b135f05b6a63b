"""Drawing: a state in, text and buttons out."""
