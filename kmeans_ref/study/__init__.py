"""Measures of a clustering, and experiments made of many runs."""
