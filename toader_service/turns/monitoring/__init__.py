"""How the service is doing: failures, back-off, quota, alerts and status."""
