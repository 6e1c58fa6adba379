import pytest

from tests.review.desk import Desk


@pytest.fixture
def desk(box):
    return Desk(box)
