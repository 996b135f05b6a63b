"""Alphabets, lexicons and word-list files."""
