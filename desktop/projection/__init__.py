"""The GM's side of the table display."""

from desktop.desk import Desk
from desktop.feature import Feature


def feature(desk: Desk) -> Feature:
    return Feature()
