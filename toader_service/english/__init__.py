"""Facts about English that hold in any campaign: inflection, grammar and what words stand for."""
