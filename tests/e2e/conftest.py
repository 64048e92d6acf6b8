"""Fixtures that several test files use."""

import pytest
from harness import ENVIRONMENT
from left_out import reason_to_leave_out
from lsp_client import Client
from registry import CROSSREF, MOSS, Registry


def pytest_runtest_setup(item):
    if reason := reason_to_leave_out(item.originalname) or reason_to_leave_out(item.name):
        pytest.skip(reason)


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The stand-in for the registries, which has one work, and an empty cache to go with it."""
    stand_in = Registry()
    stand_in.works[CROSSREF].append(MOSS)
    monkeypatch.setitem(ENVIRONMENT, "CITEVET_REGISTRY_MIRROR", stand_in.base)
    monkeypatch.setitem(ENVIRONMENT, "XDG_CACHE_HOME", str(tmp_path / "cache"))
    yield stand_in
    stand_in.stop()


@pytest.fixture
def serve(tmp_path):
    """Starts language servers in a folder of their own, and requires that none has crashed."""
    clients = []

    def start(*options):
        clients.append(Client(tmp_path.resolve(), *options))
        return clients[-1]

    yield start
    for client in clients:
        try:
            assert client.process.poll() in (0, 1) or client.end() in (0, 1)
        finally:
            client.process.kill()


@pytest.fixture
def client(serve):
    """A language server that has been initialized with no capability but for code actions."""
    return serve().initialize()
