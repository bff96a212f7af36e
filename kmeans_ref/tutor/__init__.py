"""Checking a student's work, and making exercises. The right answers come from the one loop."""
