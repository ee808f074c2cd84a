"""The `askmark` command."""

import signal
import sys

from ._askmark import _run


def main() -> int:
    # Python's own handler would hold Ctrl+C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run(["askmark", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
