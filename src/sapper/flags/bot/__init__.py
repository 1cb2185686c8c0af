"""The computer player of Flags. Import nothing here, because most of these modules load Numba."""
