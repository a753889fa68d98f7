"""The compiled searches: Python that numba turns into machine code. Start with `runtime`."""
