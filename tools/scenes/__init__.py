"""Generated scenes: for correctness and for timing."""
