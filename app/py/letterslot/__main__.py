import sys

from letterslot.cli import main

sys.exit(main())
