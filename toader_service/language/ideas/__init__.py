"""From a chosen command to the idea behind it: its aim, its particulars and its retelling."""
