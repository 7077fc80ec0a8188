"""Following a lesson in the window, and building one."""
