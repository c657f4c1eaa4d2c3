#!/usr/bin/env -S /bin/sh -c 'exec "$(python3 -Sc "import sys;print(sys.executable)")" -S "$0" "$@"'
"""The nimbench command. make puts it in one folder with the package and the C tools.

The first line asks python3 where the interpreter is, and starts that. python3 may be a version
manager's shim, which would change PATH and more for nimbench, and so for every bot. -S skips
site-packages, which nimbench never uses, and in whose loading a Ctrl-C could not be caught.
"""
import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030A0000:
        print("nimbench: it needs Python 3.10 or later", file=sys.stderr)
        sys.exit(2)
    sys.dont_write_bytecode = True  # an installed copy stays as it was installed
    try:
        from pathlib import Path

        from nimbench.cli import main
        main(Path(__file__).resolve().parent)
    except KeyboardInterrupt:  # before main has its own handler
        sys.exit(130)
