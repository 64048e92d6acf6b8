"""Fixtures that several test files use."""

import pytest
from lsp_client import Client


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
