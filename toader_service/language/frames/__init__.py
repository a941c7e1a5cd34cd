"""From a clause to the steps, orders and traits that it may ask for."""
