"""The expert of the four-player game."""


def warm_up() -> None:
    """Compile the kernels."""
