"""Each module but `common` is one benchmark, which `scripts/bench NAME` runs."""
