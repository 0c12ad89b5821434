"""The propagation engine behind the spreading rules."""
