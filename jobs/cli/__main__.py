"""`python -m jobs.cli` is the same as `anne`."""

from jobs.cli import main

if __name__ == "__main__":
    main()
