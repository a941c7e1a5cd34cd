"""What a unit carries: slots, kits and devices, and their upkeep."""
