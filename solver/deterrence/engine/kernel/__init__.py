"""The part of the engine that numba compiles: the rules, the marks, and play without search."""
