"""Lay out a flow chart. Lengths are in em.

The boxes are put in a reading order, which is cut into *strips* that are printed side by side.
Arrows between strips are planned as lettered connectors, which become lines at the end.
Each strip is laid out in several ways, as a grid or as a tree, and the best is chosen by its height
and a penalty for crossings, bends and the like.

| Step | Modules |
|---|---|
| Measure the boxes and arrows | `box`, `graph`, `sizes` |
| Cut an order of the boxes into strips and parts | `plan` |
| Choose the best layout of each strip | `arrange`; `strip` is the result |
| … as a grid | `place`, `route`, `widths`, `groups`, `grid` |
| … or as a tree | `tree` |
| Replace connectors with lines | `joining`, `maze` |
| Draw the strips | `content`, `draw` |
"""
