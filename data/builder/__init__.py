"""Builds the shipped word lists from dictionary packages. See data/README.md."""
