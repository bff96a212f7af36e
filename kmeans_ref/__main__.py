"""python -m kmeans_ref COMMAND"""

from kmeans_ref.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
