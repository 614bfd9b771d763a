"""Rolls that can be checked afterwards."""

from game.dice.faces import faces, next_roll, pick
from game.dice.seeded import SeededDice
