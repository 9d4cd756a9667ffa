from tests.command.conftest import folder

__all__ = ["folder"]
