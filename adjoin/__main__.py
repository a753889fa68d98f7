"""`python -m adjoin` runs the `adjoin` program."""

import sys

from adjoin.cli import main

if __name__ == "__main__":
    sys.exit(main())
