"""From a ballot to what happened: the draw, the vote and playing the plan."""
