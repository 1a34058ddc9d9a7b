"""Simulated Discords and simulated people, for tests and benchmarks alike."""
