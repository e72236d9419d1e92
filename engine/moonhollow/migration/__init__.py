"""The migration of stored data: the only code that knows an earlier version of a format.

Each module turns one format's plain JSON into today's. None imports the classes that read it.
"""
