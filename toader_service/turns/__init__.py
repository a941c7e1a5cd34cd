"""One turn from end to end. `tick` and `resolve` call the steps, which are in the subpackages."""
