"""The Academy's pages, a file each."""
