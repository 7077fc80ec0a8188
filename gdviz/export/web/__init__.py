"""Web pages: what gdviz draws is recorded, and a small player in the page replays it."""
