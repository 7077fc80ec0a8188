"""What is drawn: functions from a result to charts. They know no window, control or file."""
