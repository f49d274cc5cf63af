"""The stepper, the race and the playground."""
