"""The page that every lab fills, and the slide that presents it."""
