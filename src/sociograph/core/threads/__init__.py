"""Running batches of work on threads or on an executor, with progress."""
