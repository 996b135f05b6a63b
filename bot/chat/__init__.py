"""The conversation: an event in, effects out."""
