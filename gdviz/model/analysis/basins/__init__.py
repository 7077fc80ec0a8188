"""Which minimum each start reaches."""
