"""Evenings, cups and leagues: their schedules, their standings, and the rounds that open tables."""
