"""A shelf gives back what it was given, wherever it has put it."""

import os
import tempfile
import tracemalloc

import pytest

from generator import shelf
from generator.shelf import Shelf
from generator.workers import spread_if_forking

VALUES = {str(number): bytes([number]) * (10_000 + number) for number in range(200)}


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(shelf, "_MOST_IN_MEMORY", 30_000)


def filled():
    made = Shelf()
    for key, value in VALUES.items():
        made[key] = bytes(bytearray(value))
    return made


def test_values_leave_memory_and_come_back_whole():
    filled()
    tracemalloc.start()
    made = filled()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 200_000
    assert dict(made) == VALUES


def test_workers_read_side_by_side_and_add_nothing_to_the_file():
    made = filled()

    def swap(key):
        value, made[key] = made[key], b"the worker's own"
        return value

    assert list(spread_if_forking(swap, [(key,) for key in VALUES], 10)) == list(VALUES.values())


def test_a_system_without_pread_reads_between_writes(monkeypatch):
    monkeypatch.delattr(os, "pread", raising=False)
    made = filled()
    made["more"] = made["100"]
    assert dict(made) == VALUES | {"more": VALUES["100"]}


def test_values_stay_in_memory_if_there_is_nowhere_to_write(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "no such folder")
    assert dict(filled()) == VALUES
