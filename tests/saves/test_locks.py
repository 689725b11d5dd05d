"""A lock is the same one whether it is taken directly or through filelock."""

import pytest
from filelock import FileLock, Timeout

from engine.errors import Refusal
from saves.home import data_folder
from saves.locks import Lock


@pytest.fixture
def path():
    with Lock("The fight"):
        [found] = (data_folder() / "locks").glob("*.lock")
    return found


def test_a_lock_that_is_taken_again_keeps_others_out_until_it_is_released(path):
    with Lock("The fight"):
        with pytest.raises(Refusal, match="The fight is open in another Roundkeeper"):
            Lock("The fight")
        with pytest.raises(Timeout):
            FileLock(path).acquire(timeout=0)
    with FileLock(path, timeout=0) as other:
        assert other.is_locked


def test_a_lock_that_an_older_release_holds_is_refused(path):
    with FileLock(path), pytest.raises(Refusal, match="is open in"):
        Lock("The fight")
