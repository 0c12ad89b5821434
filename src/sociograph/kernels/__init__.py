"""Arrays in, arrays out: the routines that several packages share."""
