import pytest

from adjoin.course.declarations import teacher_modules


@pytest.fixture
def temporary_declarations():
    """Remove the exercises and questions that a test declares, when it ends."""
    before = {module: set(vars(module)) for module in teacher_modules()}
    yield
    for module in teacher_modules():
        for name in set(vars(module)) - before.get(module, set()):
            if name.startswith("_adjoin"):
                delattr(module, name)
