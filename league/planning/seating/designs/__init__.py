"""Designs: runs of sittings in which no pair meets twice, found by algebra or by symmetry.

A design seats points, which are numbered from 0. `fitting` turns the points into players.
"""
