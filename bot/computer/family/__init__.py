"""Computer players for two-player Tressette, a perdere and Calabresella. docs/computer-family.md gives the method.

There are two ways in: `rules_of_thumb`, which is plain Python, and `search`, which needs numba.
"""
