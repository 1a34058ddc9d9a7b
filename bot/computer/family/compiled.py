"""Let kernels call the plain functions of this package, so that medium and the playouts follow the very same rules."""

import inspect

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from bot.computer.family import calabresella, due, masks, perdere, position, taking

Positions = NDArray[np.int64]  # one position a row
Floats = NDArray[np.float64]

# A function is compiled only if a kernel calls it. None allocates, so none needs reference counts.
for _module in (masks, position, taking, due, perdere, calabresella):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(_nrt=False, error_model="numpy")(_function)
