from moonhollow.match.session import logger

__all__ = ["logger"]
