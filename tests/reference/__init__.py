"""Slow, plain versions of the fast kernels, to check them against."""
