"""Clustering by Committee (Pantel and Lin, 2003).

text → tokens → features → counts → vectors → similar words → committees → senses
"""
