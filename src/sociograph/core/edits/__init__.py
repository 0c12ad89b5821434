"""The edits that are methods of ``Graph``. Each returns a new graph, and keeps all else that it holds."""
