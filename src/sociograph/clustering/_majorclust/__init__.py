"""MajorClust, its fuzzy form, and the connectivity that it maximises."""
