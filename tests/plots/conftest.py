import pytest
from matplotlib.figure import Figure


@pytest.fixture
def ax():
    return Figure((9, 5), layout="constrained").subplots()
