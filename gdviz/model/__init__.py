"""The mathematics and the scenes. Nothing here knows Qt."""
