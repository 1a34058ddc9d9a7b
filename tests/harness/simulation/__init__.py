"""The real bot against the loopback's Discord, in one thread and in virtual time. `tools/simulate.py` runs it."""
