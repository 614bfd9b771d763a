from tests.relay.conftest import relay  # noqa: F401
