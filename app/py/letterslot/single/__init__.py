"""The route of one short text, which gives what the batch route gives.

The time of a dozen tokens goes on numpy's calls rather than on arithmetic, so this route does in
plain Python whatever takes less that way. A step returns None for a text that it doesn't suit, and
the batch route takes over.
"""
