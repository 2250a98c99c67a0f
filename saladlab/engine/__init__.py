"""The game contract, random streams and the compiled play loop. It knows no game and no bot."""

from saladlab.engine.numba_check import check_numba

check_numba()
