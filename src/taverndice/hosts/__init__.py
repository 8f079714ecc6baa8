"""What runs the application. Only these and the commands know where they are."""
