"""A finished post in another form: text, HTML, without its picture, or with phrases taken out."""
