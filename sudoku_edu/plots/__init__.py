"""Pictures of searches. Each function takes `ax=` and returns the Axes."""
