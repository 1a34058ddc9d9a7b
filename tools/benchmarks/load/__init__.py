"""Speed and size of the real program against the loopback Discord, with pictures on and real commits."""
