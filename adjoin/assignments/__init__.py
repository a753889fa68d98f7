"""The interfaces of the courses that the kit grew from, each a thin layer over the engine."""
