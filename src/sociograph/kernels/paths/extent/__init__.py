"""How far paths lead: reach, eccentricities and the mean distance, with less than a search for each node."""
