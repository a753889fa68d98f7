"""`python -m adjoin` is the `adjoin` command."""

import sys

from adjoin.cli import main

if __name__ == "__main__":
    sys.exit(main())
