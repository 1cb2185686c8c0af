"""The Flags computer's kernels. Only this package loads NumPy and Numba."""
