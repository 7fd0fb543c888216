"""A match's record: rules, seed and moves. The engine re-derives everything else."""
