"""The computer under CPython: its files come from the package, and its kernel runs in wasmtime."""

from functools import cache
from importlib.resources import files

from wasmtime import Config, Engine, Func, Instance, Memory, Module, Store, WasmtimeError

from game.ai.computer import Computer


def _modest() -> Config:
    """Wasmtime is a third faster if it may reserve 4 GB of addresses, but a limit on memory can forbid that."""
    config = Config()
    config.memory_reservation = config.memory_guard_size = 0
    config.memory_reservation_for_growth = 64 << 20
    return config


class WasmtimeKernel:
    def __init__(self, config: Config | None = None) -> None:
        config = config or Config()
        config.parallel_compilation = False  # Each thread would reserve addresses too.
        engine = Engine(config)
        self._store = Store(engine)
        module = Module(engine, files("game.ai").joinpath("kernel.wat").read_text())
        exports = Instance(self._store, module, []).exports(self._store)
        memory, reserve, answer = exports["memory"], exports["reserve"], exports["answer"]
        assert isinstance(memory, Memory) and isinstance(reserve, Func) and isinstance(answer, Func)
        self._memory, self._reserve, self._answer = memory, reserve, answer

    def reserve(self, pages: int) -> int:
        address = self._reserve(self._store, pages)
        assert isinstance(address, int)
        return address

    def answer(self, net: int, rows: int, count: int, out: int) -> None:
        self._answer(self._store, net, rows, count, out)

    def write(self, address: int, data: bytes) -> None:
        self._memory.write(self._store, data, address)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._memory.read(self._store, address, address + size))


def read_data(name: str) -> bytes:
    return files("game.ai").joinpath("data").joinpath(name).read_bytes()


@cache
def load_computer() -> Computer:
    try:
        return Computer(read_data, WasmtimeKernel())
    except WasmtimeError:
        return Computer(read_data, WasmtimeKernel(_modest()))
