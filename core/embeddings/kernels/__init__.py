"""One chunk of gradient descent for each model. Threads share the matrices without locks.

The kernels draw no random numbers. Each returns the summed loss of its chunk. Matrices come from
`rows.padded`. Bags in a row share one draw of negatives, weighted to keep the expected gradient.
"""
