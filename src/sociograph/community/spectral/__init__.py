"""Embeddings and partitions from the eigenvectors of the Laplacian."""
