"""Python runs this just before a bot's script. It logs that moment, and every import that ends.

The log is beside this file, and is named after the process. Each line is a Python tuple: first
(now_ns, the standard library's folder), and then (began_ns, ended_ns, module, its file, the file
that imports it, the line there).

-X importtime does not serve. It omits the module that is passed to import_module, tells neither
who imports a module nor when, and PyPy lacks it.
"""
# The interpreter has these already. To load any other here would hide its cost from the profile.
import _thread
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

FOLDER = os.path.dirname(__file__)
LOG = f"{FOLDER}/{os.getpid()}.log"
IMPORT_SYSTEM = {__name__, "importlib", "importlib._bootstrap", "_frozen_importlib"}


def log(*fields: object, mode: int = os.O_APPEND) -> None:
    # Opened each time, since a bot may close a descriptor and use its number for a file of its own.
    descriptor = os.open(LOG, os.O_WRONLY | os.O_CREAT | mode, 0o600)
    os.write(descriptor, f"{fields!r}\n".encode())
    os.close(descriptor)


def importer() -> "tuple[str, int]":
    frame: "FrameType | None" = sys._getframe()
    while frame and frame.f_globals.get("__name__") in IMPORT_SYSTEM:
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def log_imports() -> None:
    """Both the import statement and import_module load a module by way of _find_and_load."""
    bootstrap = sys.modules["_frozen_importlib"]
    find_and_load = bootstrap._find_and_load
    main_thread = os.getpid(), _thread.get_ident()

    def timed(name: str, *arguments: object) -> object:
        if name in sys.modules or (os.getpid(), _thread.get_ident()) != main_thread:
            return find_and_load(name, *arguments)
        began_ns, module = time.monotonic_ns(), None
        try:
            module = find_and_load(name, *arguments)
            return module
        finally:
            file = str(getattr(module, "__file__", None) or "")
            log(began_ns, time.monotonic_ns(), name, file, *importer())

    setattr(bootstrap, "_find_and_load", timed)
    log(time.monotonic_ns(), os.path.dirname(os.__file__), mode=os.O_TRUNC)


def hide_instruments() -> None:
    """The script sees its own path and environment. What it starts still gets the instruments."""
    sys.path.remove(FOLDER)
    for name in os.environ.keys() & {"PYTHONPATH", "LD_PRELOAD", "NIMBENCH_MARKS"}:
        with_ours = os.environ.pop(name)
        if own := [path for path in with_ours.split(":") if not path.startswith(FOLDER)]:
            os.environ[name] = ":".join(own)
        os.putenv(name, with_ours)


hide_instruments()
try:
    # Gives way to the module that this one hides. Python expects the ImportError if there is none.
    del sys.modules[__name__]
    __import__(__name__)
finally:
    log_imports()
