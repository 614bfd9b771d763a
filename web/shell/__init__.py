"""What every place shares: addresses, storage, settings and dialogs."""
