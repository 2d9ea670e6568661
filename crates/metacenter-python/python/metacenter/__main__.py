"""The `metacenter` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command never returns to Python to see a signal, so Ctrl-C has to end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["metacenter", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
