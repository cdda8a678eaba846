import pytest

from desktop.table_control.commands import TableCommands
from tests.desktop.table.conftest import nothing_swallowed  # noqa: F401
from tests.support.ready.house import house


@pytest.fixture
def commands(gm):
    """The commands of the Table menu, with the house open in Play."""
    gm.load(house())
    gm.key("Ctrl+2")
    return gm.window.findChild(TableCommands)
