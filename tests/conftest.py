import json
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import settings

from generator.cli import gamerunner

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch(tmp_path, tmp_path_factory, monkeypatch):
    """Every test runs in an empty folder, with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMERUNNER_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def run():
    """Runs a command line, and holds it to an exit status. A traceback fails the test."""

    def run(line, status=0):
        result = CliRunner().invoke(gamerunner, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def run_json(run):
    return lambda line: json.loads(run(f"{line} --format json").stdout)


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a path in the test's folder."""

    def write(path, content):
        file = tmp_path / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return write
