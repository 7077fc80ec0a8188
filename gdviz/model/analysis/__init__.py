"""Questions about an objective or a run: its landscape, basins, sweeps and steps."""
