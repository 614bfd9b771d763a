"""What a link to the page can carry."""
