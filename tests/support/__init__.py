"""Helpers that tests and benchmarks share. No test module imports another."""
