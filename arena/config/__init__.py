"""What people set: the environment, rule sets, terms, times and the files that hold them."""
