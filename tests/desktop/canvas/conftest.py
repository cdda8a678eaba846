import pytest

from desktop.canvas.pictures import Pictures


@pytest.fixture
def pictures(qapp):
    return Pictures()
