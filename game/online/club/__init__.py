"""Clubs: members, a ladder and tournaments, folded from a log; and the lobby in which members find each other."""
