"""Decides between the rules' reading of a reply and the model's."""
