"""The sentences and the call stack beside a board of any size."""
