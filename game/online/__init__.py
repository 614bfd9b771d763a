"""A match with a friend, as one browser sees it. No DOM and no socket."""
