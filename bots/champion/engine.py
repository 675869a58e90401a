"""Loads the compiled core and the weights, and lets Python call the search."""

import ctypes
from collections.abc import Callable
from pathlib import Path

import llvmlite.binding as llvm
import numpy as np
from network import WIDTH
from patterns import DISC_SHAPES, MOVE_SHAPES, mirror_classes
from state import EXACT, INFINITY, STATE

FOLDER = Path(__file__).parent
WEIGHTS_FILE = FOLDER / "weights.npz"
ERRORS_FILE = FOLDER / "probcut.npy"
START = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36)
_BOARD, _NUMBER = ctypes.c_uint64, ctypes.c_int64
_ALIGNMENT = 64


class OutOfTimeError(Exception):
    pass


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), opt=3, jit=True
    )


class Engine:
    """Positions are two sets of squares, the mover's first. Scores are in eighths of a disc."""

    def __init__(
        self, code: Path = FOLDER / "engine.o", weights: Path | None = WEIGHTS_FILE
    ) -> None:
        self._linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._linker.add_object_file(str(code))
        self._linker.finalize_object()
        self.legal_moves = self._function("legal_moves", _BOARD, _BOARD, _BOARD)
        self.flips = self._function("flips", _BOARD, _BOARD, _BOARD, _NUMBER)
        self.compiled_search = self._function("search", _NUMBER, *[_BOARD] * 3, *[_NUMBER] * 3)

        memory = np.zeros(STATE.itemsize + _ALIGNMENT, np.uint8)
        memory = memory[-memory.ctypes.data % _ALIGNMENT :][: STATE.itemsize]
        self.state, self.address = memory.view(STATE)[0], memory.ctypes.data
        self.state["disc_numbers"] = DISC_SHAPES.numbers()
        self.state["move_numbers"] = MOVE_SHAPES.numbers()
        self.is_time_up: Callable[[], bool] = lambda: False
        self._callback = ctypes.CFUNCTYPE(_NUMBER)(lambda: self.is_time_up())
        self.state["is_time_up"] = ctypes.cast(self._callback, ctypes.c_void_p).value
        if weights:
            with np.load(weights) as trained:
                self.use(**trained)
            self.state["errors"] = np.load(ERRORS_FILE).ravel()

    def use(self, rows: np.ndarray, layers: np.ndarray) -> None:
        """These weights, in which two mirror images share a row."""
        self.state["rows"] = rows.reshape(-1, WIDTH).take(mirror_classes(), axis=0).ravel()
        self.state["layers"] = layers
        self.forget()

    def forget(self) -> None:
        """This also makes the system hand over the table's memory now, and not during a move."""
        for memory in ("table", "guesses", "history"):
            self.state[memory].fill(0)

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"])

    @property
    def best_move(self) -> int:
        """The latest move to score above the bottom of its search's window."""
        return int(self.state["best_move"])

    def squares(self, own: int, other: int) -> list[int]:
        moves = self.legal_moves(own, other)
        return [square for square in range(64) if moves >> square & 1]

    def evaluate(self, own: int, other: int) -> int:
        """The weights' own guess, for any position; the true margin if the game is over."""
        self.state["root"] = 0
        return self.compiled_search(self.address, own, other, 0, -INFINITY, INFINITY)

    def play(self, own: int, other: int, square: int) -> tuple[int, int]:
        flipped = self.flips(own, other, square)
        return other ^ flipped, own | flipped | 1 << square

    def search(
        self,
        own: int,
        other: int,
        depth: int,
        caution: int = EXACT,
        window: tuple[int, int] = (-INFINITY, INFINITY),
    ) -> int:
        """The mover must have a move, and the depth must be at least 1."""
        state = self.state
        state["root"] = _NUMBER(own | other).value
        state["caution"], state["is_stopped"] = caution, 0
        score = self.compiled_search(self.address, own, other, depth, *window)
        if state["is_stopped"]:
            raise OutOfTimeError
        return score

    def _function(self, name: str, *signature: type) -> Callable[..., int]:
        return ctypes.CFUNCTYPE(*signature)(self._linker.get_function_address(name))
