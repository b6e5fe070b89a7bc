"""Where work is done: this machine's threads and processes, or a Dask cluster."""
