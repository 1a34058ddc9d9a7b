"""Computer players for two-player Tressette, a perdere and Calabresella. docs/computer-family.md gives the method.

`rules_of_thumb` is plain Python. Only `search`, and the modules that it alone imports, need numba.
"""
