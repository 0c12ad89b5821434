"""The binary format: NumPy arrays in a zip archive."""
