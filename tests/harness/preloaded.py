"""What the fork server loads once for all the bots that it starts. Nothing else imports this."""

import gc
from importlib import import_module

from bot.client import EXTENSIONS
from bot.pictures import warm_up

for name in ("pytest", "bot.cli", "bot.hosting.run", *EXTENSIONS):  # each fork imports the main script, pytest's
    import_module(name)
warm_up()
gc.freeze()
