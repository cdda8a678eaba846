import pytest


@pytest.fixture
def link():
    def make(path, target):
        try:
            path.symlink_to(target)
        except OSError:
            pytest.skip("This account may not make symbolic links.")
        if not path.is_symlink():
            pytest.skip("Wine only pretends to make symbolic links.")

    return make
