"""The DL language of UCINET (Borgatti, Everett and Freeman)."""
