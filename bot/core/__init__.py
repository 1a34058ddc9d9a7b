"""What every service stands on: settings, time, background work and personal data."""
