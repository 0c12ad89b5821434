"""One parser for each kind of argument that public functions take."""
