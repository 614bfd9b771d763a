"""Playing other people through the relay: its messages, a seat's client, clocks and links, and clubs."""
