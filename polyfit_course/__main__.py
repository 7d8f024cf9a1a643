"""`python -m polyfit_course` is the `polyfit-course` command."""

from .command import main

if __name__ == "__main__":
    main()
