"""Linear systems and eigenvectors of non-negative matrices."""
