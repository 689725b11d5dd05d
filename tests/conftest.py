import gc
import sys
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest
from hypothesis import settings

from tests import depth

OBJECTS_BETWEEN_COLLECTIONS = 500_000

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="every monster and spell, and more fights")
    parser.addoption("--renew", action="store_true", help="rewrite tests/screens/snapshots")


def pytest_configure(config):
    config.addinivalue_line("markers", "sweep: too slow to run without --sweep")
    depth.sweeping = config.getoption("--sweep")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol():
    """Looks for garbage between tests, and never again among what outlives one, such as modules and books."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_runtest_setup(item):
    if item.get_closest_marker("sweep") and not depth.sweeping:
        pytest.skip("only with --sweep")


@pytest.fixture
def sample(request):
    """`sample(names, 20)` is all of them with `--sweep`, and otherwise the same twenty each time."""

    def some(items, count):
        items = list(items)
        if request.config.getoption("--sweep") or len(items) <= count:
            return items
        return [items[at] for at in sorted(Random(request.node.name).sample(range(len(items)), count))]

    return some


@pytest.fixture(scope="session", autouse=True)
def bytecode_for_subprocesses(tmp_path_factory):
    """Where Python may not write bytecode beside the source, each would spend most of its life compiling."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Pytest's own lists every earlier test's folder to number the next, and `home` gives each test one."""
    return Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ROUNDKEEPER_HOME", str(folder))
    return folder
