"""The coach as the player meets it: what to say and show about plays, dice and progress, with no DOM."""
