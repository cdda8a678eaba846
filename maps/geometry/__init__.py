"""The working parts under `survey`, `sight`, `cover`, `areas` and `paths`: arrays of panels, and the sums on them."""
