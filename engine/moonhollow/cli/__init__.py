"""The command line: a thin function a command."""
