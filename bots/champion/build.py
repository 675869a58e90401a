"""Compiles the core for this processor into `engine.o`, which loads in a moment, without numba."""

import os
import sys
from pathlib import Path

os.environ["NUMBA_OPT"] = "0"  # it is optimised once, as a whole, below

import llvmlite.binding as llvm
import numba
from core.board import flips, legal_moves
from core.machine import OPTIONS, RECORD
from core.search import search
from engine import target_machine
from numba import int64

# What engine.py calls, with the types of the arguments.
EXPORTS = {
    "search": (lambda state, a, b, c, d, e: search(state, a, b, c, d, e), [RECORD, *[int64] * 5]),
    "legal_moves": (lambda a, b: legal_moves(a, b), [int64] * 2),
    "flips": (lambda a, b, c: flips(a, b, c), [int64] * 3),
}


def build(path: Path) -> None:
    program, machine = llvm.parse_assembly(""), target_machine()
    for name, (function, arguments) in EXPORTS.items():
        compiled = numba.cfunc(int64(*arguments), **OPTIONS)(function)
        module = llvm.parse_assembly(compiled.inspect_llvm())
        module.get_function(compiled.native_name).name = name
        program.link_in(module)
    for function in program.functions:
        if function.name not in EXPORTS and not function.is_declaration:
            function.linkage = "internal"  # which lets the optimiser drop numba's error handling
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, options)
    for _ in range(2):  # the second time, it knows that no call fails
        passes.getModulePassManager().run(program, passes)
    path.write_bytes(machine.emit_object(program))


if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else "engine.o"))
