"""From a step to the doing of it. `verbs` has a file for each family of verbs."""
