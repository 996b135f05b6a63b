"""The knight's tour and the knight's shortest path."""
