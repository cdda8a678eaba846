import pytest


@pytest.fixture
def link():
    def make(path, target):
        try:
            path.symlink_to(target)
        except OSError:
            pytest.skip("This account may not make symbolic links.")

    return make
