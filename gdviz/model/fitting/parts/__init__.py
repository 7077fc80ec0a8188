"""What a fit problem is made of: models, features, losses, penalties and units."""
