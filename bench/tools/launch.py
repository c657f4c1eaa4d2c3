#!/usr/bin/env -S /bin/sh -c 'exec "$(python3 -c "import sys; print(sys.executable)")" "$0" "$@"'
"""The nimbench command. make puts it in one folder with the package and the C tools.

The first line asks python3 where the interpreter is, and starts that. python3 may be a version
manager's shim, which would change PATH and more for nimbench, and so for every bot.
"""
import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.hexversion < 0x030A0000:
        print("nimbench: it needs Python 3.10 or later", file=sys.stderr)
        sys.exit(2)
    sys.dont_write_bytecode = True  # an installed copy stays as it was installed
    from nimbench.cli import main
    main(Path(__file__).resolve().parent)
