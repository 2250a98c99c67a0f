"""Checks that the installed Numba still has the private parts that `numba_internals` uses.

Some of them are overridden rather than called, so without this check their loss would raise no error, and could let
cached code run on the wrong record type.
"""

from functools import reduce
from pkgutil import resolve_name
from typing import Any

import numba

from saladlab.errors import InstallError

TESTED_VERSIONS = "numba>=0.61,<0.69"  # as in pyproject.toml
PRIVATE_PARTS = {
    "numba.core.caching": ["NullCache.load_overload", "NullCache.save_overload"],
    "numba.core.codegen": [
        "JITCodeLibrary._ensure_finalized",
        "JITCodeLibrary._finalize_dynamic_globals",
        "JITCodeLibrary._finalize_final_module",
        "JITCodeLibrary._optimize_final_module",
        "JITCodeLibrary.enable_object_caching",
        "JITCodeLibrary.get_pointer_to_function",
    ],
    "numba.core.compiler": ["Compiler", "CompileResult._rebuild", "CompileResult._reduce"],
    "numba.core.compiler_lock": ["global_compiler_lock"],
    "numba.core.serialize": ["dumps"],
    "numba.core.sigutils": ["normalize_signature"],
    "numba.core.types": ["Record.mangling_args", "misc.VarArg", "misc.unliteral"],
    "numba.core.typing.templates": ["AbstractTemplate", "infer_global"],
    "numba.core.registry": [
        "cpu_target.target_context.call_conv.call_function",
        "cpu_target.target_context.call_conv.get_function_type",
        "cpu_target.target_context.call_conv.return_status_propagate",
        "cpu_target.target_context.call_internal",
    ],
}


def _has(owner: Any, path: str) -> bool:
    try:
        reduce(getattr, path.split("."), resolve_name(f"{owner}:") if isinstance(owner, str) else owner)
    except (ImportError, AttributeError):
        return False
    return True


def missing_parts() -> list[str]:
    listed = [(module, path) for module, paths in PRIVATE_PARTS.items() for path in paths]
    missing = [f"{module}.{path}" for module, path in listed if not _has(module, path)]
    if missing or numba.config.DISABLE_JIT:
        return missing
    dispatcher: Any = numba.njit(lambda: None)
    library = dispatcher.targetctx.codegen().create_library("check")
    on_instances = [(dispatcher, "_cache"), (library, "_codegen"), (library, "_final_module"), (library, "_finalized")]
    return [f"{type(owner).__name__}.{name}" for owner, name in on_instances if not _has(owner, name)]


def check_numba() -> None:
    if missing := missing_parts():
        raise InstallError(
            f"saladlab cannot run on this Numba ({numba.__version__}), which lacks {', '.join(missing)}. "
            f'Install one that works: pip install "{TESTED_VERSIONS}"'
        )
