"""The choices that the pseudocode leaves open (Problem 3), one module for each."""
