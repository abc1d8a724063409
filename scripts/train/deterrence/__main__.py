"""Teach the Deterrence engine, and write the weights that it ships with."""

from scripts.train.deterrence.model import COURSE
from scripts.train.league import main

main(COURSE, __package__)
