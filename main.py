"""Open the studio, or run one of its commands."""

from studio.cli import main

if __name__ == "__main__":
    main()
