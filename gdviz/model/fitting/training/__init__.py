"""What a fit chooses and concludes differently when its model is a network."""
