"""Reference answers for any loss and penalty, and the test of whether there is one."""
