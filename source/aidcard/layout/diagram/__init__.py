"""Lay out a diagram: its boxes, and the call-outs of its pictures. Lengths are in em."""
