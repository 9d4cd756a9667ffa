"""The developers' tools. Run each from the repository's root, as in `python3 -m tools.compare_devices`."""
