"""What the English-speaking countries share: a line splitter, spellings and address forms."""
