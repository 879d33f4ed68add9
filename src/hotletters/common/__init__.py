"""What every layer shares. It knows nothing of the games or of grading."""
