# Compiled for its loops over seats. It needs no C types.
