"""Teach the Twilight Struggle engine, and write its weights."""

from scripts.train.league import main
from scripts.train.twilight_struggle.model import COURSE

main(COURSE, __package__)
