import pytest

from rules.engine.system_names import NAMES


@pytest.fixture(params=NAMES)
def system(request):
    return request.param
