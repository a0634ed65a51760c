"""Takes orders, charges for them, and reserves their stock."""
