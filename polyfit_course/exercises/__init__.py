"""The exercises, one file a lesson. Each file defines a list called `EXERCISES`."""
