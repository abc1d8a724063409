"""Teach the Deterrence 2X62 engine, and write the weights that it ships with."""

from scripts.train.deterrence_2x62.model import COURSE
from scripts.train.league import main

main(COURSE, __package__)
