"""The program: its start, main window and menus."""
