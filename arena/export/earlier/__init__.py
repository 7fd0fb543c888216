"""Standings as earlier export formats computed them, kept only so that those exports verify."""
